FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=""
ARG COMMIT=""
RUN stamp=github.com/hansard-db/hansard/internal/release && \
    CGO_ENABLED=1 go build -trimpath -ldflags "-s -w -X $stamp.version=$VERSION -X $stamp.commit=$COMMIT" -o /hansard ./cmd/hansard

FROM debian:bookworm-slim
RUN apt-get update && \
    apt-get install -y --no-install-recommends ca-certificates curl && \
    rm -rf /var/lib/apt/lists/* && \
    useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin hansard && \
    install -d -o hansard -g hansard -m 0700 /data
COPY --from=build /hansard /usr/local/bin/hansard
USER 10001:10001
ENV HANSARD_DATA=/data HANSARD_ADDR=0.0.0.0:8420
WORKDIR /data
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["curl", "-fsS", "-o", "/dev/null", "http://127.0.0.1:8420/readyz"]
ENTRYPOINT ["hansard"]
CMD ["serve"]
