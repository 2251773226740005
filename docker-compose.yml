# Put RONDA_SECRET_KEY and MYSQL_PASSWORD in .env first. docs/operations.md has the steps and the profiles.
name: ronda

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-settings: &settings
  RONDA_SECRET_KEY: ${RONDA_SECRET_KEY:?put the output of "openssl rand -hex 32" in .env}
  # By MySQL's socket, because a password is sent over a network only inside TLS.
  DATABASE_URL: mysql://ronda:${MYSQL_PASSWORD:?put the output of "openssl rand -hex 32" in .env}@localhost/ronda?socket=/run/mysqld/mysqld.sock
  PUBLIC_URL: ${PUBLIC_URL:-http://localhost}
  RONDA_TRUST_PROXY: "1"
  HOST: 0.0.0.0
  PORT: "4321"
  RONDA_DATA_DIR: /data

x-ronda: &ronda
  <<: *service
  build: .
  init: true
  read_only: true
  cap_drop: [ALL]
  tmpfs: [/tmp]
  volumes: ["mysql-socket:/run/mysqld:ro"]
  stop_grace_period: 15s
  # Any other setting goes in .env too.
  env_file:
    - path: .env
      required: false
  environment: *settings
  networks: [default, storage]
  depends_on:
    mysql:
      condition: service_healthy

x-ready: &ready
  interval: 15s
  timeout: 10s
  retries: 4
  # An upgrade's migrations run before anything listens.
  start_period: 10m

x-probe: &probe "fetch(process.argv[1]).then(({ ok }) => process.exit(ok ? 0 : 1))"

services:
  proxy:
    <<: *service
    image: caddy:2.11-alpine
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ports:
      - ${RONDA_BIND:-127.0.0.1}:80:80
      - ${RONDA_BIND:-127.0.0.1}:443:443
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes: ["certificates:/data"]
    depends_on:
      site:
        condition: service_healthy
      api:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/"]

  site:
    <<: *ronda
    command: [serve, --only, site]
    healthcheck:
      <<: *ready
      test: [CMD, node, -e, *probe, "http://127.0.0.1:4321/"]

  api:
    <<: *ronda
    command: [serve, --only, api]
    deploy:
      replicas: ${RONDA_APIS:-2}
    healthcheck:
      <<: *ready
      test: [CMD, node, -e, *probe, "http://127.0.0.1:4321/cti-api/api/ready"]

  worker:
    <<: *ronda
    command: [serve, --only, worker]
    environment:
      <<: *settings
      RONDA_WORKER_PORT: "4321"
    deploy:
      replicas: ${RONDA_WORKERS:-2}
    healthcheck:
      <<: *ready
      test: [CMD, node, -e, *probe, "http://127.0.0.1:4321/cti-api/api/ready"]

  mysql:
    <<: *service
    image: mysql:8.4
    # A binary log would keep what has been erased.
    command: [--skip-log-bin, "--innodb-buffer-pool-size=${MYSQL_BUFFER_POOL:-1G}", --max-connections=500]
    environment:
      MYSQL_DATABASE: ronda
      MYSQL_USER: ronda
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?put the output of "openssl rand -hex 32" in .env}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      MYSQL_ROOT_HOST: localhost
    stop_grace_period: 2m
    networks: [storage]
    volumes: ["mysql:/var/lib/mysql", "mysql-socket:/var/run/mysqld"]
    healthcheck:
      <<: *ready
      # Over TCP, on which the server that runs during the first set-up does not listen.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]

  # With OPENSEARCH_URL=http://opensearch:9200. It has no sign-in, so only the storage network reaches it.
  opensearch:
    <<: *service
    profiles: [opensearch]
    image: opensearchproject/opensearch:3.5.0
    environment:
      discovery.type: single-node
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      DISABLE_SECURITY_PLUGIN: "true"
      OPENSEARCH_JAVA_OPTS: -Xms${OPENSEARCH_HEAP:-1g} -Xmx${OPENSEARCH_HEAP:-1g}
    ulimits:
      nofile: 65536
    networks: [storage]
    volumes: ["opensearch:/usr/share/opensearch/data"]
    healthcheck:
      <<: *ready
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s"]

  # With TOR_PROXY_URL=socks5h://tor:9050.
  tor:
    <<: *service
    profiles: [tor]
    build:
      dockerfile_inline: |
        FROM debian:bookworm-slim
        RUN apt-get update && apt-get install -y --no-install-recommends tor && rm -rf /var/lib/apt/lists/*
        USER debian-tor
    command: [tor, --SocksPort, "0.0.0.0:9050", --DataDirectory, /var/lib/tor, --ClientOnly, "1"]
    cap_drop: [ALL]
    volumes: ["tor:/var/lib/tor"]
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9050"]

  # With SMTP_URL=smtp://mail:1025. It delivers nothing, and shows reset links to whoever opens it.
  mail:
    <<: *service
    profiles: [mail]
    image: axllent/mailpit:v1.27
    cap_drop: [ALL]
    ports: ["127.0.0.1:8025:8025"]
    healthcheck:
      test: [CMD, /mailpit, readyz]

configs:
  caddyfile:
    content: |
      {
        admin off
      }

      # Docker's DNS gives the address of every replica.
      (replicas) {
        reverse_proxy {
          dynamic a {args[0]} 4321 {
            refresh 5s
            versions ipv4
          }
          lb_policy round_robin
          lb_try_duration 10s
          # Shorter than the five seconds after which Node closes an idle connection.
          transport http {
            keepalive 4s
          }
        }
      }

      ${PUBLIC_URL:-http://localhost} {
        @inside path /metrics /metrics/*
        @api path /cti-api /cti-api/* /api/v3 /api/v3/* /taxii2 /taxii2/* /feeds /feeds/* /single-sign-on/*
        handle @inside {
          respond 404
        }
        handle @api {
          import replicas api
        }
        handle {
          import replicas site
        }
      }

      # For the health check.
      http://127.0.0.1:2020 {
        bind 127.0.0.1
        respond 200
      }

networks:
  storage:
    internal: true

volumes:
  certificates:
  mysql:
  mysql-socket:
  opensearch:
  tor:
