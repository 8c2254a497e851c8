#!/usr/bin/env bash
# Submits a sharded run to Slurm: `slurm.sh [SHARDS]` in the repository's folder, which the nodes must share.
# sbatch takes the partition and the time limit from SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -euo pipefail
count=${1:-8}
SHARD_SCRIPT=$(realpath "$(dirname "$0")/shard.sh")
export SHARD_SCRIPT CORES=${CORES:-2}
mkdir -p shards

array=$(sbatch --parsable --job-name semipure --array "1-$count" --cpus-per-task "$CORES" --mem 4G \
  --output shards/%a.log --wrap "\"\$SHARD_SCRIPT\" \"\$SLURM_ARRAY_TASK_ID\" $count")
sbatch --job-name semipure-merge --dependency "afterok:${array%%;*}" --kill-on-invalid-dep yes --mem 4G \
  --output shards/merge.log --wrap "\"\$SHARD_SCRIPT\" merge $count"
