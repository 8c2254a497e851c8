#!/usr/bin/env bash
# One job of a sharded run, started in the repository's folder: `shard.sh I N`, or `shard.sh merge N` after all of them.
set -euo pipefail
index=${1:?give the shard or merge} count=${2:?give the number of shards}
semipure=${SEMIPURE:-semipure}

if [[ $index == merge ]]; then
  folders=()
  for ((shard = 1; shard <= count; shard++)); do folders+=("shards/$shard"); done
  exec "$semipure" merge "${folders[@]}" --source . --out semipure-out
fi

# A shard starts from the existing suite, so that it keeps its tests. A job that is started again resumes.
mkdir -p shards
if [[ -d semipure-out && ! -d shards/$index ]]; then cp -R semipure-out "shards/$index"; fi
# Status 1 means that a test fails, which the merge reports.
"$semipure" run --shard "$index/$count" --out "shards/$index" --jobs "${CORES:-1}" || (($? == 1))
