#!/usr/bin/env bash
# Process 1 of the namespaces that isolate.sh makes: starts the cluster, then runs the command. All ends with it.
set -euo pipefail
[[ $$ == 1 ]] || { echo "boot.sh changes mounts and the network, so only isolate.sh may run it" >&2 && exit 1; }

CONFIG=$(cd "$(dirname "$0")" && pwd)
LOGS=$CACHE/logs
PKI=$STATE/pki
NODE_IP=10.200.0.1 # also in kubelet.yaml and Corefile
SERVICES=10.96.0.0/16

start() { "$@" >"$LOGS/$1.log" 2>&1 </dev/null & }

wait_for() {
  local deadline=$((SECONDS + 180))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { echo "gave up waiting for \`$*\`: see $LOGS" >&2 && exit 1; }
    sleep 0.3
  done
}

mount_cgroups() {
  local hierarchies folder type options
  hierarchies=$(findmnt --raw --noheadings --types cgroup,cgroup2 --output TARGET,FSTYPE,FS-OPTIONS)
  umount --recursive --lazy /sys
  mount -t sysfs sysfs /sys
  [[ $hierarchies == "/sys/fs/cgroup cgroup2"* ]] || mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r folder type options; do
    mkdir -p "$folder"
    mount -t "$type" -o "$options" "$type" "$folder"
  done <<<"$hierarchies"
  # In version 2, a group that holds processes cannot hand controllers down.
  if [[ -f /sys/fs/cgroup/cgroup.controllers ]]; then
    mkdir /sys/fs/cgroup/init
    echo 1 >/sys/fs/cgroup/init/cgroup.procs
    sed 's/[^ ]*/+&/g' /sys/fs/cgroup/cgroup.controllers >/sys/fs/cgroup/cgroup.subtree_control
  fi
}

hide_the_machine() {
  local folder setting
  mount -t tmpfs tmpfs /run
  for folder in /var/lib /var/log; do
    mkdir -p "$STATE$folder"
    mount --bind "$STATE$folder" "$folder"
  done
  # The kubelet insists on these, and they are not per namespace: it is shown files that already say so.
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    echo "${setting#*=}" >"/run/sysctl-${setting//\//-}"
    mount --bind "/run/sysctl-${setting//\//-}" "/proc/sys/${setting%=*}"
  done
  mount --make-rshared /
  hostname node
}

make_network() {
  ip link set lo up
  ip link add node0 type bridge
  ip address add "$NODE_IP/24" dev node0
  ip link set node0 up
  ip route add "$SERVICES" dev node0
  echo 1 >/proc/sys/net/ipv4/ip_forward
  echo 1 >/proc/sys/net/bridge/bridge-nf-call-iptables
  install -D "$CONFIG/network.conflist" /run/cni/network.conflist
}

make_credentials() {
  local flags=(--cert-dir "$PKI" --apiserver-advertise-address "$NODE_IP")
  flags+=(--kubernetes-version "$(kubeadm version --output short | grep -oE '^v[0-9.]+')")
  kubeadm init phase certs all "${flags[@]}" --service-cidr "$SERVICES"
  kubeadm init phase kubeconfig all "${flags[@]}" --kubeconfig-dir /run/kubernetes
} >"$LOGS/kubeadm.log" 2>&1

start_control_plane() {
  start etcd --data-dir /run/etcd
  start kube-apiserver --etcd-servers http://127.0.0.1:2379 --advertise-address "$NODE_IP" \
    --service-cluster-ip-range "$SERVICES" --authorization-mode Node,RBAC --client-ca-file "$PKI/ca.crt" \
    --enable-admission-plugins NodeRestriction,OwnerReferencesPermissionEnforcement \
    --tls-cert-file "$PKI/apiserver.crt" --tls-private-key-file "$PKI/apiserver.key" \
    --kubelet-client-certificate "$PKI/apiserver-kubelet-client.crt" \
    --kubelet-client-key "$PKI/apiserver-kubelet-client.key" --kubelet-preferred-address-types InternalIP \
    --service-account-issuer https://kubernetes.default.svc.cluster.local \
    --service-account-key-file "$PKI/sa.pub" --service-account-signing-key-file "$PKI/sa.key"
  wait_for kubectl get --raw /readyz
  kubectl create clusterrolebinding pod-logs --clusterrole system:kubelet-api-admin \
    --user kube-apiserver-kubelet-client >/dev/null
  start kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 \
    --root-ca-file "$PKI/ca.crt" --service-account-private-key-file "$PKI/sa.key" \
    --kube-api-qps 200 --kube-api-burst 200 --flex-volume-plugin-dir /run/volume-plugins
  start kube-scheduler --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0
}

start_node() {
  cp "$PKI/ca.crt" /run/kubernetes/
  start kubelet --config "$CONFIG/kubelet.yaml" --kubeconfig /run/kubernetes/kubelet.conf --node-ip "$NODE_IP"
  # Left alone, kube-proxy would resize the machine's own connection table.
  start kube-proxy --kubeconfig "$KUBECONFIG" --conntrack-max-per-core 0 --oom-score-adj 0 --cluster-cidr 10.244.0.0/24
  start coredns -conf "$CONFIG/Corefile"
  wait_for kubectl wait node/node --for condition=Ready
  wait_for kubectl get serviceaccount default
}

# Stands in for a provisioner. Like a new disk, each volume is empty and only root may write to it. None is reused.
make_volumes() {
  local number
  for number in {1..32}; do
    install -d -m 755 "/var/lib/volumes/$number"
    cat <<VOLUME
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: volume-$number}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /var/lib/volumes/$number}
  nodeAffinity:
    required: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node]}]]}
VOLUME
  done | kubectl create --filename - >/dev/null
}

import_images() {
  wait_for ctr version
  tar -C "$CACHE/images" -c . | ctr --namespace k8s.io images import - >"$LOGS/import.log"
}

echo "Starting a single-node cluster; its logs are in $LOGS"
rm -rf "$LOGS" && mkdir "$LOGS"
export KUBECONFIG=/run/kubernetes/super-admin.conf KUBECACHEDIR=/run/kubectl-cache KUBERC=off
unset "${!ETCD_@}" "${!KUBERNETES_@}" "${!CONTAINERD_@}" {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
mount_cgroups
hide_the_machine
make_network
start containerd --config "$CONFIG/containerd.toml"
import_images &
importing=$!
make_credentials
start_control_plane
make_volumes
wait "$importing"
start_node
echo "The node is ready after $SECONDS s"
E2E_KUBECONFIG=$KUBECONFIG "$@"
