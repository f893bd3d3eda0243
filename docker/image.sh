#!/usr/bin/env bash
# Builds the image and gets a path from the server inside it. Uses Docker where an engine answers,
# else buildah; IMAGE_TOOL=docker or IMAGE_TOOL=buildah decides instead.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/install.sh

examples=$PWD/client/examples:/examples:ro
# shellcheck disable=SC2016 # The container's shell expands this.
check='set -e
  [ "$(id -u)" != 0 ] || { echo "the image runs as root"; exit 1; }
  ! command -v cc c++ gcc g++ || { echo "the image holds a compiler"; exit 1; }
  ldd /usr/local/bin/pathfinder-server | grep -q /usr/local/lib/pathfinder/libgrpc.so ||
    { echo "the server does not use the gRPC from conda-forge"; exit 1; }
  sh /examples/demo.sh /examples/maps/castle.txt
  [ -s /data/maps.db ] || { echo "the store is not in the volume"; exit 1; }'

with_docker() {
  docker build --file docker/Dockerfile --tag pathfinder .
  docker run --rm --volume "$examples" --entrypoint sh pathfinder -c "$check"
}

# Needs no engine, registry or kernel feature. Its storage lasts only for this run.
buildah() {
  as_root env BUILDAH_ISOLATION=chroot buildah --storage-driver vfs \
    --root "$scratch/storage" --runroot "$scratch/run" "$@"
}

# Stands in for the Dockerfile's base image, from the Debian mirror that this machine uses.
make_base() {
  local mirror container
  # shellcheck disable=SC2016 # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | sed -n 1p)
  container=$(buildah from scratch)
  as_root debootstrap --variant=minbase bookworm "$(buildah mount "$container")" \
    "${mirror:?apt knows no mirror of Debian 12; run apt-get update}" >/dev/null
  buildah run "$container" sh -c 'apt-get clean; echo force-unsafe-io >/etc/dpkg/dpkg.cfg.d/no-sync'
  buildah commit --quiet --rm "$container" docker.io/library/debian:bookworm-slim
}

# Stands in for the image that the Dockerfile takes micromamba from.
make_micromamba() {
  local container
  container=$(buildah from scratch)
  buildah copy --quiet "$container" "$(realpath "$(command -v micromamba)")" /bin/micromamba
  buildah commit --quiet --rm "$container" mambaorg/micromamba:2
}

with_buildah() {
  need image
  command -v micromamba >/dev/null || { echo "Install micromamba, or Docker." >&2 && exit 1; }
  scratch=$(mktemp -d)
  trap 'as_root rm -rf "$scratch"' EXIT
  make_base
  make_micromamba
  local cache
  cache=$(ccache --get-config cache_dir)
  mkdir -p "$cache"
  buildah bud --format docker --pull-never --file docker/Dockerfile --tag pathfinder \
    --build-arg SOURCE_DIR="$PWD" --volume "$cache:/root/.cache/ccache" \
    --build-arg CA_BUNDLE=/run/host-ca.crt \
    --volume "${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}:/run/host-ca.crt:ro" .
  as_root chown -R --reference="$cache" "$cache"
  buildah run --volume "$examples" "$(buildah from --pull-never pathfinder)" sh -c "$check"
  mkdir -p build
  buildah push --quiet pathfinder "docker-archive:$scratch/image.tar:pathfinder:latest"
  cp "$scratch/image.tar" build/pathfinder-image.tar
  echo "Saved the image as build/pathfinder-image.tar, for 'docker load'."
}

if [[ -z ${IMAGE_TOOL:-} ]]; then
  if docker info &>/dev/null; then IMAGE_TOOL=docker; else IMAGE_TOOL=buildah; fi
fi
"with_$IMAGE_TOOL"
echo "The image built with $IMAGE_TOOL, and the server in it found a path."
