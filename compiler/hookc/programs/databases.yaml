# Databases' clients.
# docs/programs.md explains the keys.

psql:
  values: -c --command -d --dbname -h --host -p --port -U --username -v
  options: {-f|--file: statements, -o: writes}
  effects: [runs-sql]
  starts: statements
  examples:
    stops: ["psql -c 'drop table a'"]

pgcli, mycli, litecli, mongo:
  effects: [runs-sql]
  starts: statements

mysql:
  values: -e --execute -h --host -P -u --user -D --database
  attached_values: -p
  effects: [runs-sql]
  starts: statements

sqlite3:
  operands: [edits, value...]
  values: -cmd
  options: {-init: statements}
  traits: [single-dash-options]
  effects: [runs-sql]
  starts: statements

duckdb:
  options: {-init|-f: statements}
  traits: [single-dash-options]
  effects: [runs-sql]
  starts: statements

mongosh, cqlsh, cockroach:
  options: {-f|--file: statements}
  effects: [runs-sql]
  starts: statements

sqlcmd:
  options: {-i|--input-file: statements}
  effects: [runs-sql]
  starts: statements

clickhouse, clickhouse-client, clickhouse-local:
  options: {--queries-file: statements}
  effects: [runs-sql]
  starts: statements

mariadb:
  like: mysql
  examples:
    stops: ["mariadb -e 'drop table a'"]

redis-cli:
  values: -h -p -a -n -u
  starts: statements

valkey-cli: {like: redis-cli}

prisma db execute:
  options: {--file: statements}
  starts: statements
