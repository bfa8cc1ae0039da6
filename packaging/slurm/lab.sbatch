#!/bin/bash
# Runs a ./lab command on a GPU node. Submit it from the course's folder:
#   sbatch packaging/slurm/lab.sbatch run --gpu 06
# Compute nodes often have no network, so run ./lab doctor once on the login node first.
#SBATCH --job-name=cuda-lab
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=00:20:00
set -e

# Clusters name their modules differently: `module avail cuda` lists yours.
if ! command -v nvcc >/dev/null && command -v module >/dev/null; then module load cuda; fi

cd "${SLURM_SUBMIT_DIR:-.}"
if [ $# -eq 0 ]; then set -- run --gpu; fi
exec ./lab "$@"
