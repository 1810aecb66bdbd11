package repository

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/hansard-db/hansard/internal/chat"
)

// asOutage marks a driver's error that a retry may get past, or that needs an operator.
func asOutage(err error) error {
	trouble := sqliteTrouble(err)
	if trouble == "" {
		trouble = postgresTrouble(err)
	}
	if trouble == "" || chat.TroubleOf(err) != "" {
		return err
	}
	return &chat.Outage{Trouble: trouble, Cause: err}
}

// postgresTroubles goes by the start of an error's SQLSTATE. The first that fits counts.
var postgresTroubles = []struct {
	prefix  string
	trouble chat.Trouble
}{
	{"53100", chat.DiskFull}, {"XX001", chat.Damaged}, {"XX002", chat.Damaged},
	// Too few resources; a statement or a lock that timed out; a deadlock.
	{"53", chat.Overloaded}, {"57014", chat.Overloaded}, {"55P03", chat.Overloaded}, {"40", chat.Overloaded},
	// A broken connection; a shutdown; a standby, which is read-only.
	{"08", chat.Unreachable}, {"57P", chat.Unreachable}, {"25006", chat.Unreachable},
}

func postgresTrouble(err error) chat.Trouble {
	if errors.Is(err, context.Canceled) {
		return ""
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && !connecting {
		for _, known := range postgresTroubles {
			if strings.HasPrefix(refusal.Code, known.prefix) {
				return known.trouble
			}
		}
		return ""
	}
	_, network := errors.AsType[*net.OpError](err)
	for _, broken := range []error{driver.ErrBadConn, sql.ErrConnDone, pgconn.ErrConnClosed, io.ErrUnexpectedEOF} {
		network = network || errors.Is(err, broken)
	}
	if connecting || network {
		return chat.Unreachable
	}
	return ""
}
