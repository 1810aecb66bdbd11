package repository

import "context"

// Identity tells a database from those restored from its backups, which have the same secrets.
// A block-for-block copy of a PostgreSQL server has the same identity.
func (s *Store) Identity(ctx context.Context) (identity string, err error) {
	err = s.query(ctx, func(q querier) error {
		if s.Exclusive() {
			return q.get(ctx, &identity, `SELECT file FROM pragma_database_list WHERE name = 'main'`)
		}
		var permitted bool
		if err := q.get(ctx, &permitted, `SELECT has_function_privilege('pg_control_system()', 'EXECUTE')`); err != nil {
			return err
		}
		server := `''`
		if permitted {
			server = `(SELECT system_identifier FROM pg_control_system())`
		}
		return q.get(ctx, &identity, `SELECT concat(`+server+`, ' ', oid) FROM pg_database WHERE datname = current_database()`)
	})
	return identity, err
}
