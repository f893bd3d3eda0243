#!/usr/bin/env bash
# Every static check, quickest first. `./dev lint` installs the tools and runs this.
set -euo pipefail
cd "$(dirname "$0")/.."

sources() { git ls-files -z --cached --others --exclude-standard "$@"; }

echo "includes and CMake's lookups"
python3 -B .ci/check_structure_test.py --quiet
.ci/check_structure.py

echo "clang-format"
sources '*.cc' '*.h' | xargs -0 clang-format-19 --dry-run --Werror

echo "shellcheck"
sources dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources

echo "buf"
buf lint proto
buf format --diff --exit-code proto

echo "compatibility with each release"
for release in tests/compatibility/v*/; do
  (cd "$release" && sha256sum --check --quiet SHA256SUMS) # A release's files are never edited.
  # Release 1.0 named no Go package, and left C#'s namespace to protoc, which chose this one.
  status=0
  changes=$(buf breaking proto --against "${release}protos.binpb") || status=$?
  ((status == 0 || status == 100)) # 100: it found changes.
  if grep -vE -e '^$' -e '"go_package" changed from "" to "pathfinder/v1"\.$' \
    -e '"csharp_namespace" changed from "" to "Pathfinder\.V1"\.$' <<<"$changes"; then
    exit 1
  fi
done

echo "tsc and Biome"
tests/client/web/node_modules/.bin/tsc --project client/web/console
tests/client/web/node_modules/.bin/biome ci --error-on-warnings --colors off

echo "mypy and flake8"
/usr/bin/python3 -m flake8 --max-line-length 100 .ci
/usr/bin/python3 -m mypy --strict --cache-dir build/mypy .ci/*.py
client/examples/python/lint.sh

echo "compose and kustomize"
for file in docker/compose*.yaml; do
  POSTGRES_PASSWORD=example docker-compose --file "$file" config --quiet
done
kustomize build docker/kubernetes >/dev/null

echo "clang-tidy"
run-clang-tidy-19 -quiet -p build/release -j "$(nproc)" \
  "^$PWD/(?!.*/generated/)(build/release/)?(server|client|tests)/"
