# One server that keeps its maps in a volume: docker compose -f docker/compose.yaml up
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

volumes:
  maps:
