#!/usr/bin/env bash
# Times a student's first wait, from a fresh clone to the output of `./lab run 01`, with the packages
# present: the first release and the last commit, by turns. Usage: first_run.sh [ROUNDS]
set -euo pipefail
cd "$(dirname "$0")/../.."
rounds=${1:-1}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A student has no compiler cache.
unset CMAKE_CXX_COMPILER_LAUNCHER
export CCACHE_DISABLE=1

# first_run LABEL COMMIT: adds its wall and CPU seconds to the file of that label.
first_run() {
  local clone=$scratch/clone TIMEFORMAT='%R %U %S'
  git clone --quiet --no-checkout . "$clone"
  git -C "$clone" checkout --quiet --detach "$2"
  { time "$clone/lab" run 01 --sim >"$scratch/output" 2>&1; } 2>>"$scratch/$1" ||
    { cat "$scratch/output" >&2 && exit 1; }
  rm -rf "$clone"
}

for ((round = 0; round < rounds; ++round)); do
  first_run "first release" 21855a7
  first_run now "$(git rev-parse HEAD)"
done

cd "$scratch"
for label in "first release" now; do
  sort -n "$label" | sed -n "$(((rounds + 1) / 2))s/\$/ $label/p"
done | awk '{
  seconds[NR] = $1
  printf "%-14s median %5.1f s, with %5.1f s of CPU time\n", $4 " " $5, $1, $2 + $3
} END { printf "now takes %.2f of the time of the first release\n", seconds[2] / seconds[1] }'
