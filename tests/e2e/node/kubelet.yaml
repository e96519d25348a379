apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: /run/kubernetes/ca.crt}}
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
clusterDNS: [10.200.0.1]
clusterDomain: cluster.local
resolvConf: ""
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
oomScoreAdj: 0
protectKernelDefaults: true
volumePluginDir: /run/volume-plugins
# The disk is the machine's, and an image that was collected could not be pulled again.
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 100Mi}
