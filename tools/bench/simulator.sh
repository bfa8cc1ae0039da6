#!/bin/sh
# The simulator's speed and memory: per thread, from a file to its result, and when profiling.
set -eu
cd "$(dirname "$0")/../.."
program=tools/bench/sim/workloads.cu
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# The middle one of five runs, by the first number that each prints.
median() {
  for _ in 1 2 3 4 5; do "$@"; done >"$scratch/runs"
  sort -n "$scratch/runs" | sed -n 3p
}

quietly() {
  "$@" 2>"$scratch/errors" || { cat "$scratch/errors" >&2 && exit 1; }
}

milliseconds() {
  start=$(date +%s%N)
  quietly "$@" >/dev/null
  echo $((($(date +%s%N) - start) / 1000000))
}

./lab run --sim "$program" -- add 1 >/dev/null # builds the tools

echo "work threads ns-per-thread peak-memory/buffers"
for work in add sum; do
  for threads in 1000000 10000000; do
    echo "$work $threads $(median quietly ./lab run --sim "$program" -- "$work" "$threads")"
  done
done

for work in add sum; do
  echo "$work of a million, with its compile:" \
    "run $(median milliseconds ./lab run --sim "$program" -- "$work" 1000000) ms," \
    "profile $(median milliseconds ./lab profile "$program" --json "$scratch/json" -- "$work" 1000000) ms" \
    "and $(wc -c <"$scratch/json") bytes of JSON"
done
if command -v nvcc >/dev/null; then
  echo "nvcc builds the same file in $(median milliseconds nvcc "$program" -o "$scratch/program") ms"
fi
