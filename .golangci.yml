version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      # The layering in docs/architecture.md.
      rules:
        http:
          files: ["!**/handlers/**", "!**/bench/**"]
          deny:
            - {pkg: github.com/labstack/echo, desc: only handlers knows Echo}
        sql:
          files: ["!**/repository/**", "!**/apptest/**", "!**/bench/**"]
          deny:
            - {pkg: database/sql$, desc: only repository knows SQL}
            - {pkg: github.com/jmoiron/sqlx, desc: only repository knows SQL}
            - {pkg: github.com/jackc/pgx, desc: only repository knows SQL}
            - {pkg: github.com/mattn/go-sqlite3, desc: only repository knows SQL}
        nats:
          files: ["!**/workers/**", "!$test"]
          deny:
            - {pkg: github.com/nats-io, desc: only workers knows NATS}
        handlers:
          files: ["**/handlers/**"]
          deny:
            - {pkg: github.com/hansard-db/hansard/repository, desc: a handler calls a service}
        domain:
          files: ["**/internal/chat/**"]
          deny:
            - {pkg: github.com/hansard-db/hansard, desc: the domain types are a leaf}
        client:
          files: ["**/client/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        examples:
          files: ["**/examples/**", "**/client/*_test.go"]
          list-mode: strict
          allow: [$gostd, github.com/hansard-db/hansard/client]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]
