# Lets v2 go beyond the first region.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowSignal
metadata:
  name: release-2-promote
spec:
  workflowName: release-2
  name: promote
  data:
    note: Canada looks healthy.
