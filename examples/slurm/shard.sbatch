#!/usr/bin/env bash
# One task of the array: shard.sbatch FOLDER SHARDS PROBLEM...
# It may be killed and requeued at any moment, since it resumes its checkpoint.
#SBATCH --job-name=nqsat-shard
#SBATCH --cpus-per-task=1
#SBATCH --mem=4G
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=$1
shards=$2
shift 2

# With exec, Slurm's SIGTERM goes straight to nqsat, which saves and stops.
exec nqsat "$@" --count --threads "${SLURM_CPUS_PER_TASK:-1}" \
	--shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$folder/shard-$SLURM_ARRAY_TASK_ID.ckpt"
