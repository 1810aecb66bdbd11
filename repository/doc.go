// Package repository holds all of Hansard's SQL, written once for SQLite and
// PostgreSQL. It is not for import by other modules.
//
// A user's data is reached only through a Tx, which is bound to one Scope and
// puts that owner in every WHERE. Where a query has a better index than the
// owner's, it says "+user_id" so that no planner walks all the owner's rows.
package repository
