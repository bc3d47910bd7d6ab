#!/usr/bin/env bash
# Solves and saves a large game on a cluster: sbatch solve.slurm
# If the time runs out, submit it again. With as many tasks as before, it goes on from the last finished layer.
#SBATCH --job-name=whowins
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=2
#SBATCH --cpus-per-task=16
#SBATCH --mem=32G
#SBATCH --time=12:00:00
set -euo pipefail

# --threads and --memory are those of each task. The folder must outlive the job.
mpirun --map-by "slot:PE=$SLURM_CPUS_PER_TASK" whowins-mpi solve connect-four columns=6 rows=6 \
    --save connect-four-6x6.solution --scratch "$SLURM_SUBMIT_DIR/unfinished" \
    --threads "$SLURM_CPUS_PER_TASK" --memory 12G
