// Package namespaces holds the rules of memory: entries and their versions,
// TTLs, quotas, duplicates, and what follows from their sources. It is not for
// import by other modules.
package namespaces
