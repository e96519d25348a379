#!/usr/bin/env bash
# Runs a command beside a single-node cluster, in namespaces and cgroups of their own, and removes all of it afterwards.
set -euo pipefail

# The kubelet makes its cgroups below ours, where they can be found and removed.
cgroups=()
while read -r folder type; do
  for procs in $(find "$folder" -name cgroup.procs -exec grep -lx $$ {} + 2>/dev/null); do
    parent=${procs%/*}
    # In version 2, a group that holds processes cannot hand controllers down.
    [[ $folder == /sys/fs/cgroup && $type == cgroup2 ]] && parent=$folder
    cgroups+=("$parent/latchwork-e2e-$$")
  done
done < <(findmnt --raw --noheadings --types cgroup,cgroup2 --output TARGET,FSTYPE)

clean_up() {
  [[ -z ${node:-} ]] || kill -KILL "$node" 2>/dev/null || true
  for _ in {1..100}; do
    find "${cgroups[@]}" -depth -type d -delete 2>/dev/null || true
    [[ $(ls -d "${cgroups[@]}" 2>/dev/null) ]] || break
    sleep 0.1
  done
  rm -rf "$STATE"
}
STATE=$(mktemp -d "$CACHE/state.XXXXXX")
export STATE
trap clean_up EXIT

for group in "${cgroups[@]}"; do
  mkdir "$group"
  for file in cpuset.cpus cpuset.mems; do
    [[ ! -f $group/../$file ]] || cat "$group/../$file" >"$group/$file"
  done
done

# shellcheck disable=SC2016
join='for group in $CGROUPS; do echo 0 >"$group/cgroup.procs"; done; exec unshare --cgroup "$@"'
CGROUPS=${cgroups[*]} setpriv --pdeathsig KILL \
  unshare --net --mount --propagation private --pid --fork --kill-child --mount-proc --uts --ipc \
  sh -ec "$join" join "$(dirname "$0")/boot.sh" "$@" <&0 &
node=$!
status=0
wait "$node" || status=$?
node=
exit "$status"
