// Package chat holds the types that every layer shares: who is calling, what
// is stored, and what can go wrong. It imports nothing else of Hansard.
package chat
