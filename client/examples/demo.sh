#!/bin/sh
# Starts a server on a free port, uploads the castle, finds a path, makes a burst of calls, stops.
# Usage: demo.sh maps/castle.txt, with pathfinder-server and pathfinder on PATH.
set -eu

log=$(mktemp)
pathfinder-server --listen 127.0.0.1:0 2>"$log" &
server=$!
trap 'kill "$server" 2>/dev/null; wait; rm -f "$log"' EXIT
trap 'exit 130' INT TERM

for _ in $(seq 300); do
  PATHFINDER_SERVER=$(sed -n 's/.*listening on \([0-9.:]*\).*/\1/p' "$log" | head -n 1)
  if [ -n "$PATHFINDER_SERVER" ] || ! kill -0 "$server" 2>/dev/null; then break; fi
  sleep 0.1
done
if [ -z "$PATHFINDER_SERVER" ]; then
  cat "$log" >&2
  exit 1
fi
export PATHFINDER_SERVER

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}
show pathfinder health
show pathfinder upload "$1" --id castle
show pathfinder find castle 1,1 58,18
show pathfinder bench castle --calls 20000 --callers 4
