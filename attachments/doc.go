// Package attachments holds the rules for users' files, and stores their
// bytes. It is not for import by other modules.
//
// A file's bytes are durable before any row refers to them, and a row is gone
// before its bytes are. Whatever a crash leaves in between, the sweeper removes.
package attachments
