#!/bin/sh
# Checks the example's style, and its types against stubs made from the .proto files.
set -eu

cd "$(dirname "$0")"
stubs=$(mktemp -d)
trap 'rm -rf "$stubs"' EXIT
./generate.sh "$stubs" --mypy_out="quiet:$stubs" --mypy_grpc_out="quiet:$stubs"
/usr/bin/python3 -m flake8 --max-line-length 100 find_path.py
MYPYPATH=$stubs /usr/bin/python3 -m mypy --cache-dir "$stubs/cache" find_path.py
