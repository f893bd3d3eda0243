# One server that keeps its maps in a volume, and the console on http://127.0.0.1:8080:
#   docker compose -f docker/compose.yaml up
name: pathfinder

services:
  server:
    image: pathfinder
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - 127.0.0.1:50051:50051
    volumes:
      - maps:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    stop_grace_period: 15s
    restart: unless-stopped

  web:
    image: pathfinder
    pull_policy: never
    entrypoint: [pathfinder, web]
    environment:
      PATHFINDER_SERVER: server:50051
      PATHFINDER_WEB_LISTEN: 0.0.0.0:8080
      # The name by which other containers call it.
      PATHFINDER_WEB_ALLOW_ORIGIN: http://web:8080
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      server:
        condition: service_healthy
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    restart: unless-stopped

volumes:
  maps:
