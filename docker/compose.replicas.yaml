# Two replicas over PostgreSQL, behind a proxy that balances each call:
#   POSTGRES_PASSWORD=... docker compose -f docker/compose.replicas.yaml up
name: pathfinder-replicas

x-replica: &replica
  image: pathfinder
  pull_policy: never
  environment:
    PATHFINDER_STORE: postgresql://pathfinder@database/pathfinder
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    # Time for the proxy's checks to see that the replica is stopping.
    PATHFINDER_DRAIN_DELAY: 2s
    # The proxy balances each call, so connections need not be renewed.
    PATHFINDER_MAX_CONNECTION_AGE: "0"
    PATHFINDER_LOG_FORMAT: json
    PATHFINDER_METRICS_LISTEN: 0.0.0.0:9090
  depends_on:
    database:
      condition: service_healthy
  read_only: true
  cap_drop:
    - ALL
  mem_limit: 2g
  stop_grace_period: 15s
  restart: unless-stopped

services:
  database:
    image: postgres:15
    environment:
      POSTGRES_USER: pathfinder
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image opens only when it has finished creating the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pathfinder]
      interval: 2s
      retries: 30
    restart: unless-stopped

  replica1:
    <<: *replica
    build:
      context: ..
      dockerfile: docker/Dockerfile

  replica2: *replica

  proxy:
    image: haproxy:2.6
    environment:
      PROXY_LISTEN: 0.0.0.0:50051
      REPLICA_1: replica1:50051
      REPLICA_2: replica2:50051
    ports:
      - 127.0.0.1:50051:50051
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on:
      replica1:
        condition: service_healthy
      replica2:
        condition: service_healthy
    restart: unless-stopped

volumes:
  database:
