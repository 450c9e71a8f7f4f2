#!/usr/bin/env bash
# The job that follows the array: merge.sbatch FOLDER
#SBATCH --job-name=nqsat-merge
#SBATCH --mem=1G
#SBATCH --time=00:30:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

cd -- "$1"
rm -f total
total=$(nqsat merge shard-*.ckpt)
# The file appears whole, and only if the count is.
echo "$total" >total.new
mv total.new total
