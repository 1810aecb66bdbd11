// Package handlers serves Hansard's HTTP API with Echo, and holds its
// reference, openapi.yaml. It is not for import by other modules.
//
// A handler decodes, calls a service and encodes. What every route shares
// (credentials, errors, cursors, preconditions, idempotency keys) is in call.go
// and its neighbours.
package handlers
