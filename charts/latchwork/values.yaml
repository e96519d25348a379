# docs/install.md explains these, and values.schema.json checks them.

image:
  # Required: where you pushed the image built from the Dockerfile.
  repository: ""
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One leads, and the others stand by.
replicas: 2

# The namespaces to serve. Empty means all.
namespaces: []

# The kinds that waitForResource may wait on, like batch/v1/jobs. Never Secrets.
watch: []

# How much a namespace's runs and chunks may take in etcd before its new runs wait.
namespaceStorage: 1Gi

crds:
  # The parts that a cluster has once: CRDs, admission policies and the roles for people.
  # Set it to false in every release but one.
  install: true

logFormat: json
# Where workers are, with {worker} and {namespace}. By default their Services.
workerUrl: ""

resources:
  requests:
    cpu: 250m
    memory: 256Mi
  limits:
    # Expressions may take 768 MiB, and a run with the largest state 500 MiB.
    memory: 2Gi

env: []
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""

podDisruptionBudget:
  enabled: true

# These two need the Prometheus Operator. `labels` are those by which your Prometheus selects them.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

networkPolicy:
  # Lets only the operator reach workers, and only `metricsFrom` reach the operator.
  enabled: false
  metricsFrom: []

# Each entry is a worker, under the name that workflows give as `worker`:
#   newsroom:
#     image: REGISTRY/newsroom:1
#     namespace: editorial
workers: {}
