#!/bin/sh
# Prints Nsight Compute's counts for every launch of a CUDA program, as the tests read them.
# Needs a GPU, nvcc and ncu.
#
#   record.sh FILE.cu [ARGS...] > FILE.tsv
set -eu

source=${1:?usage: record.sh FILE.cu [ARGS...]}
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

columns='load_requests load_sectors store_requests store_sectors'
columns="$columns shared_load_conflicts shared_store_conflicts"
metrics=l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
metrics=$metrics,l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
metrics=$metrics,l1tex__t_requests_pipe_lsu_mem_global_op_st.sum
metrics=$metrics,l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
metrics=$metrics,l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum
metrics=$metrics,l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum

nvcc -std=c++17 -arch=native -o "$scratch/program" "$source"
ncu --clock-control none --cache-control none --metrics "$metrics" --csv --print-units base \
  --print-kernel-base function --log-file "$scratch/counts.csv" "$scratch/program" "$@" >&2

# ncu writes one row per launch and metric: the launch's number, its kernel in the fifth field, and
# last the metric's name, unit and value.
echo "kernel $columns" | tr ' ' '\t'
awk -F '","' -v metrics="$metrics" '
  BEGIN { count = split(metrics, metric, ",") }
  /^"[0-9]/ {
    gsub(/[",]/, "", $NF)
    value[$(NF - 2)] = $NF
    if (++rows % count != 0) next
    printf "%s", $5
    for (i = 1; i <= count; ++i) printf "\t%s", value[metric[i]]
    print ""
  }' "$scratch/counts.csv"
