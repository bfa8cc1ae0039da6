#!/bin/sh
# The slow path of ./lab: gets a toolchain and the libraries, and builds ROOT/build/sim/bin/PROGRAM.
# Usage: build.sh ROOT [cuda-lab|cuda-lab-run]. With no program, it only gets the packages.
set -eu

root=$1
program=${2-}
tree=$root/build/sim
stamp=$tree/$program.built-from
log=$root/build/log.txt
missing=$tree/missing-packages.txt
given_up=$tree/not-installed.txt # what we have already failed to get, and do not ask for again
unfinished=$tree/unfinished      # is there only after a build that was cut short

# shellcheck source=tools/lab/bootstrap/packages.sh
. "$root/tools/lab/bootstrap/packages.sh"

fail() {
  echo "error: $*"
  exit 2
}

fail_for_want_of() {
  echo "error: CUDA Lab needs packages that are missing. To get them:"
  explain_how_to_install "$@"
  exit 2
}

# The lock lasts as long as this script or anything that it starts, however they end.
take_lock() {
  { mkdir -p "$root/build" && touch "$root/build/lock"; } 2>/dev/null ||
    fail "cannot write to $root/build. Copy the course to a folder of your own."
  exec 9>>"$root/build/lock"
  flock -n 9 || { echo "Waiting for another build to finish..." && flock 9; }
}

missing_tools() {
  [ -n "${CXX-}" ] || has c++ || has g++ || has clang++ || printf 'g++ '
  has cmake || printf 'cmake '
  has ninja || has make || printf 'ninja-build '
}

# shellcheck disable=SC2046 # the list is meant to split into words
get_toolchain() {
  set -- $(missing_tools)
  [ $# -eq 0 ] || install_packages "$@" || true
  [ -z "$(missing_tools)" ] || fail_for_want_of "$@"
}

# CMake cannot follow a checkout that has moved, nor a change of compiler or conda environment.
discard_foreign_tree() {
  origin="$root ${CXX-} ${CONDA_PREFIX-}"
  [ "$(cat "$tree/origin" 2>/dev/null)" = "$origin" ] || rm -rf "$tree"
  mkdir -p "$tree"
  printf '%s\n' "$origin" >"$tree/origin"
}

# A zip from another time zone has files from the future, which would never count as built.
mend_timestamps() {
  touch "$tree/origin"
  find "$root" \( -path "$root/build" -o -name .git \) -prune -o \
    -newer "$tree/origin" -exec touch -c -r "$tree/origin" {} + 2>/dev/null || true
}

configure() {
  if [ ! -f "$tree/CMakeCache.txt" ]; then
    if has ninja; then set -- "$@" -GNinja; fi
    # A newer compiler's new warning must not lock a student out.
    [ -n "${CI-}" ] || set -- "$@" -DLAB_WARNINGS_AS_ERRORS=OFF
  fi
  cmake -S "$root" -B "$tree" -DLAB_BACKEND=sim -DLAB_BOOTSTRAP=ON -DLAB_QUICK_BUILD=ON "$@" >"$log" 2>&1
}

configure_or_start_afresh() {
  configure && return 0
  rm -rf "$tree/CMakeCache.txt" "$tree/CMakeFiles"
  configure && return 0
  cat "$log"
  fail "CMake could not configure the course. It takes CMake 3.22 and g++ 11 or clang++ 14; see docs/setup.md."
}

is_first_build() { [ ! -f "$tree/cuda-lab.built-from" ] && [ ! -f "$tree/cuda-lab-run.built-from" ]; }

has_package_to_get() { [ -s "$missing" ] && ! cmp -s "$missing" "$given_up"; }

# shellcheck disable=SC2046 # the list is meant to split into words
get_libraries() {
  # What one library needs may show only when another is there.
  while has_package_to_get; do
    cp "$missing" "$given_up"
    # Even if none was offered: with apt's lists now fresh, CMake may choose another LLVM.
    install_packages $(cat "$missing") || may_install || break
    configure_or_start_afresh
  done
  if [ -s "$missing" ] && is_first_build; then download_unpackaged; fi
  for essential in libcli11-dev libfmt-dev nlohmann-json3-dev; do
    if grep -q "$essential" "$missing"; then rm -f "$given_up" && fail_for_want_of $(cat "$missing"); fi
  done
  if [ -s "$missing" ] && is_first_build; then
    echo "Some parts are left out until you run:"
    explain_how_to_install $(cat "$missing")
  fi
}

download_unpackaged() {
  grep -q libtomlplusplus-dev "$missing" && ! is_offered libtomlplusplus-dev || return 0
  has git || install_packages git ca-certificates || return 0
  configure -DLAB_DOWNLOAD=ON || configure -DLAB_DOWNLOAD=OFF
  cp "$missing" "$given_up"
}

# Ninja starts its lines with "[3/40]" and Make with "[ 7%]". A terminal gets one line that changes.
show_progress() {
  while IFS= read -r line; do
    case $line in
      '['*'] Building '* | '['*'] Linking '*)
        if [ -t 2 ]; then printf '\r  %s\033[K' "${line%%]*}]"; else printf .; fi
        ;;
    esac
  done
  if [ -t 2 ]; then printf '\r\033[K'; else echo; fi
}

# The simulator's optional libraries are built when a program first needs them, and then kept current.
run_build() {
  set -- "$program"
  [ ! -f "$tree/lib/libcudasim-libraries.so" ] || set -- "$@" cudasim
  cmake --build "$tree" --target "$@" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" 2>&1
}

# Only a first build is long enough to show its progress. A pipe would lose the build's status.
compile() {
  if [ -f "$stamp" ]; then
    run_build >"$log"
    return
  fi
  rm -f "$tree/succeeded"
  { run_build && touch "$tree/succeeded"; } | tee "$log" | show_progress
  [ -f "$tree/succeeded" ]
}

announce() {
  if [ "$program" = cuda-lab-run ]; then
    echo "Building what runs a kernel. This takes about a minute, once."
  elif is_first_build; then
    echo "Building CUDA Lab. This takes a minute or two, once."
  else
    echo "Building the checker, the profiler and the grader. This takes about a minute, once."
  fi
}

build() {
  touch "$tree/started"
  [ -f "$stamp" ] || announce
  if [ -f "$unfinished" ] && ! compile; then
    echo "The last build was interrupted; starting again."
    cmake --build "$tree" --target clean >"$log" 2>&1 || true
  fi
  touch "$unfinished"
  : >"$log"
  compile || { rm "$unfinished" && cat "$log" && fail "CUDA Lab did not build; the compiler's messages are above."; }
  rm "$unfinished"
  printf '%s\n' "$root" >"$stamp"
  touch -r "$tree/started" "$stamp"
}

trap 'exit 130' INT
[ "$(uname -s)" = Linux ] ||
  fail "CUDA Lab runs on Linux. On macOS use the dev container or Colab, and on Windows use WSL: see docs/setup.md."
take_lock
get_toolchain
discard_foreign_tree
mend_timestamps
configure_or_start_afresh
get_libraries
[ -z "$program" ] || build
