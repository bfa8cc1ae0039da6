# What the scripts in this folder share. They run from the root of the repository.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CI=true

# shellcheck source=tools/lab/bootstrap/packages.sh
. tools/lab/bootstrap/packages.sh

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT

step() { printf '\n== %s (at %d:%02d)\n' "$*" $((SECONDS / 60)) $((SECONDS % 60)); }

fail() {
  echo "error: $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >"$scratch/output" 2>&1 || { cat "$scratch/output" && fail "failed: $*"; }
}

# need PROGRAM[:PACKAGE]...
need() {
  local wanted missing=()
  for wanted in "$@"; do has "${wanted%:*}" || missing+=("${wanted#*:}"); done
  [ ${#missing[@]} -eq 0 ] || install_packages "${missing[@]}" || fail "install ${missing[*]}"
}

# conda_environment NAME ARGUMENTS...: makes it once for each list of packages, and sets
# $environment to its folder.
conda_environment() {
  environment=${XDG_CACHE_HOME:-$HOME/.cache}/cuda-lab/$1
  shift
  local recipe
  recipe=$(echo "$@" && if [ "$1" = --file ]; then cat "$2"; fi)
  [ "$(cat "$environment/.complete" 2>/dev/null)" != "$recipe" ] || return 0
  has micromamba || fail "this needs micromamba, to install from conda-forge: $*"
  rm -rf "$environment"
  quietly micromamba create --yes --prefix "$environment" --channel conda-forge "$@"
  echo "$recipe" >"$environment/.complete"
}

need_nvcc() {
  if ! has nvcc && [ ! -x /usr/local/cuda/bin/nvcc ]; then
    conda_environment nvcc cuda-nvcc-impl=13.0 cuda-cudart-static cuda-cudart-dev cuda-cccl \
      libcublas-dev libcurand-dev libnpp-dev cuda-nvrtc-dev cuda-nvtx-dev cuda-profiler-api
    export CUDACXX=$environment/bin/nvcc
  fi
  export CUDACXX=${CUDACXX:-$(command -v nvcc || echo /usr/local/cuda/bin/nvcc)}
}

# Every file of the project that matches a pattern, committed or not.
files() { git ls-files --cached --others --exclude-standard -- "$@"; }

# Runs a command once for each line of input, several at a time.
for_each() { xargs --no-run-if-empty --delimiter='\n' --max-args=1 --max-procs="$jobs" "$@"; }

# build_tree FOLDER TARGETS CMAKE_OPTIONS...
build_tree() {
  local targets
  read -ra targets <<<"$2"
  quietly cmake -S . -B "$1" "${@:3}"
  quietly cmake --build "$1" --parallel "$jobs" --target "${targets[@]}"
}

run_tests() { ctest --test-dir "$@" --parallel "$jobs" --no-tests=error --output-on-failure; }
