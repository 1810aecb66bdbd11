// Package client calls a Hansard server. It uses only the standard library.
//
// Each route is a method of [Client], most of them named for an operation in the server's /openapi.yaml. What one sends is
// a draft, a patch or a struct of options, whose zero fields are left out. Later releases add fields to structs, so
// name the fields in literals. A null in a reply is its field's zero value, and fields that this release does not know
// are ignored.
//
// Your own JSON (metadata, parts, feedback, state, tool arguments) is a [encoding/json.RawMessage] both ways, and keeps
// its key order and its digits. Where the server has none, it may hold "null".
//
// # Retries
//
// A request is sent again after a network error, a 429, a 502, a 503 or a 504. A POST that writes keeps one
// Idempotency-Key for all its attempts, so it takes effect once. A DELETE that finds nothing left after a lost reply has
// succeeded. A write that loses a reply and never gets a successful one fails with [ErrUncertain].
package client
