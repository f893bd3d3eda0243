# shellcheck shell=bash
# Functions that install what a command lacks. Source this from the top of the checkout.

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need JOB... installs the packages that packages.txt lists for those jobs.
need() {
  local job package wanted=() missing=()
  for job; do
    mapfile -t -O "${#wanted[@]}" wanted < <(sed -n "s/^$job //p" .ci/packages.txt | tr ' ' '\n')
  done
  # Other builds of Node bring their own npm, which conflicts with Debian's.
  if [[ " $* " == *" test "* ]] && ! command -v npm >/dev/null; then wanted+=(npm); fi

  if ! grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
    echo "This is not Debian 12. If the next step fails, install your system's form of:" \
      "${wanted[*]}" >&2
    return
  fi
  for package in "${wanted[@]}"; do
    if [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq || true # A broken source may be one that is not needed here.
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# need_from_npm installs what tests and lints the console.
need_from_npm() {
  local folder=tests/client/web
  if [[ $folder/package-lock.json -nt $folder/node_modules/.package-lock.json ]]; then
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel error
  fi
}

# need_from_conda PROGRAM[:PACKAGE]... puts on PATH programs that Debian does not package.
need_from_conda() {
  local wanted program
  for wanted; do
    program=${wanted%%:*}
    PATH=$PWD/build/tools/$program/bin:$PATH
    command -v "$program" >/dev/null && continue
    if ! command -v micromamba >/dev/null; then
      echo "Install $program, or micromamba so that it can come from conda-forge." >&2
      return 1
    fi
    micromamba create --quiet --yes --prefix "$PWD/build/tools/$program" \
      --channel conda-forge "${wanted#*:}"
  done
}
