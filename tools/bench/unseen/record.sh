#!/bin/sh
# Records what ../estimates.sh holds the profiler to. Needs an otherwise idle H100, nvcc and ncu.
#
#   record.sh > h100.tsv                  the times and flops of this folder's kernels
#   record.sh rungs > h100_rungs.tsv      the flops of the launches of the course's rungs
#   record.sh FILE.cu > FILE.tsv          the flops of a program's launches; FILE is from the root
#
# If a program fails, the rest is still printed, and the exit status is 1.
set -eu
cd "$(dirname "$0")/../../.."
here=tools/bench/unseen
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

metrics=
for operation in fadd fmul ffma dadd dmul dfma; do
  metrics=$metrics${metrics:+,}smsp__sass_thread_inst_executed_op_${operation}_pred_on.sum
done

failed() {
  echo "error: could not $*" >&2
  touch "$scratch/failed"
}

# build PROGRAM NVCC_ARGUMENT...
build() {
  program=$1
  shift
  nvcc -std=c++17 -O2 -arch=native -o "$scratch/$program" "$@" >&2 || failed "build $program"
}

# count PROGRAM KERNEL_PATTERN ARGUMENT...
count() {
  program=$1
  kernels=$2
  shift 2
  ncu --clock-control none --cache-control none --metrics "$metrics" --csv --print-units base \
    --print-kernel-base function --kernel-name "regex:$kernels" --log-file "$scratch/$program.csv" \
    "$scratch/$program" "$@" </dev/null >/dev/null && touch "$scratch/$program.counted"
}

# count_all KERNEL_PATTERN: reads a program and its arguments from each line of $scratch/programs.
# Most of a run is spent on the CPU, so all start at once. One that fails gets the card to itself.
# shellcheck disable=SC2086  # the arguments are words
count_all() {
  while read -r name arguments; do
    count "$name" "$1" $arguments &
  done <"$scratch/programs"
  wait
  while read -r name arguments; do
    [ -e "$scratch/$name.counted" ] || count "$name" "$1" $arguments ||
      { failed "count $name" && sed -n '/^==/p' "$scratch/$name.csv" >&2; } || true
  done <"$scratch/programs"
}

# Prints KERNEL#N and the flops of each launch. ncu writes one row per launch and metric: the
# kernel in the fifth field, and last the metric's name, unit and value.
flops() {
  cat "$scratch"/*.csv | awk -F '","' -v metrics="$metrics" '
    BEGIN { count = split(metrics, metric, ",") }
    /^"[0-9]/ {
      gsub(/[",]/, "", $NF)
      if ($NF !~ /^[0-9]/) unknown = 1
      sum += $NF * ($(NF - 2) ~ /fma/ ? 2 : 1)
      if (++rows % count != 0) next
      sub(/[<(].*/, "", $5)
      printf "%s#%d\t%s\n", $5, launches[$5]++, unknown ? "" : sprintf("%.0f", sum)
      sum = unknown = 0
    }'
}

record_unseen() {
  for source in "$here"/*.cu; do
    name=$(basename "$source" .cu)
    echo "$name --timed 0" >>"$scratch/programs"
    build "$name" "$source" &
  done
  wait
  while read -r name _; do
    "$scratch/$name" >>"$scratch/times" || failed "time $name"
  done <"$scratch/programs"
  count_all '.*'
  flops >"$scratch/flops"
  printf 'job\tkernel\tmicroseconds\tflops\n'
  awk -F '\t' 'FILENAME == ARGV[1] { flops[$1] = $2; next } { print $0 "\t" flops[$2 "#0"] }' \
    "$scratch/flops" "$scratch/times"
}

record_rungs() {
  cp tools/bench/estimates_sizes.txt "$scratch/programs"
  while read -r stage _; do
    build "$stage" -w -include "$PWD/$here/untimed.cuh" "$stage"_*/main.cu &
  done <"$scratch/programs"
  wait
  # Only the kernels that are compared, as the sorts alone make hundreds of launches.
  names=$(grep -o '[a-z0-9_]*#' tools/bench/estimates.tsv | tr -d '#' | sort -u | paste -sd '|' -)
  count_all "^($names)\$"
  printf 'launch\tflops\n'
  flops
}

record_file() {
  build file "$1"
  count file '.*' || failed "count $1"
  printf 'launch\tflops\n'
  flops
}

case ${1:-unseen} in
  unseen) record_unseen ;;
  rungs) record_rungs ;;
  *.cu) record_file "$1" ;;
  *) echo "usage: record.sh [unseen|rungs|FILE.cu]" >&2 && exit 2 ;;
esac
[ ! -e "$scratch/failed" ]
