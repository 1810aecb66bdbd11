#!/usr/bin/env bash
# Compares two keys for messages on PostgreSQL, by reading the latest 50 in a range of seqs.
# Its argument is the URL of a database, in which it makes and drops two tables.
set -euo pipefail
psql -q -v ON_ERROR_STOP=1 "$1" <<'SQL'
CREATE TABLE bench_one (id BIGINT PRIMARY KEY, body BYTEA);
CREATE TABLE bench_two (conversation BIGINT, seq BIGINT, body BYTEA, PRIMARY KEY (conversation, seq));
INSERT INTO bench_two SELECT c, s, convert_to(repeat('x', 400), 'UTF8') FROM generate_series(1, 1000) s, generate_series(1, 200) c ORDER BY s;
INSERT INTO bench_one SELECT conversation << 32 | seq, body FROM bench_two;
VACUUM ANALYZE bench_one, bench_two;
SQL
trap 'psql -q "$1" -c "DROP TABLE bench_one, bench_two"' EXIT

measure() {
  printf '\\set c random(1, 200)\n\\set first :c << 32\n\\set oldest 0\n\\set newest 4294967295\n\\set last :first + :newest\n%s\n' "$2" |
    pgbench -n -M prepared -c 2 -T 5 -f - "$1" | awk '/^tps/ {printf "%d", $3}'
}
for _ in 1 2 3; do
  echo "one column: $(measure "$1" 'SELECT * FROM bench_one WHERE id BETWEEN :first AND :last ORDER BY id DESC LIMIT 50')/s," \
    "two columns: $(measure "$1" 'SELECT * FROM bench_two WHERE conversation = :c AND seq BETWEEN :oldest AND :newest ORDER BY seq DESC LIMIT 50')/s"
done
