# Two servers and a worker, on PostgreSQL, three NATS nodes and SeaweedFS.
# docs/releasing.md says how to make the .env file that holds the secrets.
name: hansard

x-hansard: &hansard
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    HANSARD_OPERATOR_KEY: ${HANSARD_OPERATOR_KEY:?put it in .env}
    HANSARD_DATABASE_URL: postgres://hansard:${POSTGRES_PASSWORD:?put it in .env}@postgres/hansard?sslmode=disable
    HANSARD_NATS_URL: nats://hansard:${NATS_PASSWORD:?put it in .env}@nats1:4222,nats://hansard:${NATS_PASSWORD}@nats2:4222,nats://hansard:${NATS_PASSWORD}@nats3:4222
    HANSARD_NATS_REPLICAS: 3
    HANSARD_BLOB_URL: s3://hansard?endpoint=http://seaweedfs:8333&create=true
    AWS_ACCESS_KEY_ID: hansard
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?put it in .env}
  depends_on:
    postgres: {condition: service_healthy}
    seaweedfs: {condition: service_healthy}
    nats1: {condition: service_started}
    nats2: {condition: service_started}
    nats3: {condition: service_started}

x-nats: &nats
  image: nats:2-alpine
  restart: unless-stopped
  environment:
    NATS_PASSWORD: ${NATS_PASSWORD:?put it in .env}
  entrypoint:
    - sh
    - -c
    - >-
      exec nats-server --name "$$HOSTNAME" --jetstream --store_dir /data --user hansard --pass "$$NATS_PASSWORD"
      --cluster_name hansard --cluster nats://0.0.0.0:6222 --routes nats://nats1:6222,nats://nats2:6222,nats://nats3:6222

services:
  server1:
    <<: *hansard
    command: [serve, --workers=false]
    ports: ["127.0.0.1:8420:8420"]
  server2:
    <<: *hansard
    command: [serve, --workers=false]
    ports: ["127.0.0.1:8421:8420"]
  worker:
    <<: *hansard
    command: [worker, --monitor-addr=0.0.0.0:8420]

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: hansard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hansard]
      interval: 5s
      retries: 20

  nats1: {<<: *nats, hostname: nats1, volumes: ["nats1:/data"]}
  nats2: {<<: *nats, hostname: nats2, volumes: ["nats2:/data"]}
  nats3: {<<: *nats, hostname: nats3, volumes: ["nats3:/data"]}

  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 gateway asks for credentials, so only it listens beyond the container.
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.peers=none
      - -master.telemetry=false
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: hansard
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?put it in .env}
    volumes: ["seaweedfs:/data"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      retries: 20

volumes: {postgres: {}, nats1: {}, nats2: {}, nats3: {}, seaweedfs: {}}
