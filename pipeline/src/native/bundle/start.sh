#!/bin/sh
# Written by semipure. Runs the probes and tests of this project, and leaves results.log to bring back.
# Usage: sh start.sh [INSTALLATION], such as /opt/WinCC_OA/3.19. By default, that of the WCCOActrl in PATH.

installation=$1
if [ -z "$installation" ] && manager=$(command -v WCCOActrl); then
  installation=$(dirname "$(dirname "$manager")")
fi
manager=${manager:-$installation/bin/WCCOActrl}
if [ ! -x "$manager" ]; then
  echo "WCCOActrl is not found. Give the folder of WinCC OA, as in: sh start.sh /opt/WinCC_OA/3.19" >&2
  exit 2
fi
installation=$(cd "$installation" && pwd -P)
manager=$(cd "$(dirname "$manager")" && pwd)/WCCOActrl
cd "$(dirname "$0")" || exit 2

PVSS_II=$(pwd)/config/config
export PVSS_II
export LD_LIBRARY_PATH="$installation/bin${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
mkdir -p log
printf '[general]\npvss_path = "%s"\nproj_path = "%s"\nproj_version = "%s"\nlangs = "en_US.utf8"\n' \
  "$installation" "$(pwd)" "$(basename "$installation")" > "$PVSS_II"

# With -n the manager connects to no running system.
ctrl() {
  timeout "${SECONDS_PER_SCRIPT:-600}" "$manager" -config "$PVSS_II" -autoreg -n -log +stderr "$@" < /dev/null 2>&1
}

# After a crash the script starts again, behind the probes or tests that it has begun.
run() {
  echo "running $1"
  skip=0
  while :; do
    ctrl "$1" "$skip" > log/last.txt
    cat log/last.txt >> results.log
    echo >> results.log
    begun=$(grep -a -c '@sp begin ' log/last.txt)
    if grep -a -q '@sp done ' log/last.txt || [ "$begun" -eq 0 ]; then
      return
    fi
    skip=$((skip + begun))
  done
}

echo '@sp bundle 0 0  @bundle' > results.log
echo "checking the syntax"
for script in "$(pwd)"/scripts/native/*.ctl; do
  ctrl -syntax "$script" >> results.log
done
grep -a -i 'syntax error' results.log
# The first script asks whether each built-in exists.
for script in "$(pwd)"/scripts/native/*.ctl; do
  run "$script"
done
echo "Bring back $(pwd)/results.log, and run: semipure check --native --import results.log"
