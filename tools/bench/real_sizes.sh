#!/usr/bin/env bash
# Work of a real size on the simulator, beside a plain loop at -O2: profiling a product of
# 1024 x 1024 matrices with --fast, and a token of GPT-2 with no checks. Needs GNU time.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

g++ -std=c++17 -O2 -DMATRIX_SIDE=1024 tools/bench/sim/plain.cpp -o "$scratch/loop"
read -r plain _ < <(for _ in 1 2 3; do "$scratch/loop" matmul; done | sort -n)
for work in matmul untiled-matmul; do
  ./lab profile tools/bench/sim/workloads.cu --fast --flag=-DMATRIX_SIDE=1024 -- $work >"$scratch/profile" 2>&1
  read -r profiled _ < <(grep -m1 '^[0-9]' "$scratch/profile")
  echo "$work: $plain ms in a plain loop, and $profiled ms profiled with --fast"
done

steps=()
for source in 16_gpt2/*.cu; do [ "$source" = 16_gpt2/main.cu ] || steps+=("$source"); done
g++ -std=c++17 -O2 tools/bench/sim/gpt2_plain.cpp -o "$scratch/plain"
build/sim/bin/cudasim-compile g++ -O2 tools/bench/sim/gpt2_kernels.cu "${steps[@]}" -o "$scratch/kernels"

plain=$("$scratch/plain")
simulated=$(CUDASIM_CHECKS=0 env time --format=%M --output="$scratch/kib" "$scratch/kernels")
echo "a token of GPT-2: $plain ms in plain loops, and $simulated ms unchecked in $(($(<"$scratch/kib") / 1024)) MiB"
