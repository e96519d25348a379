# Lets v1 go beyond the first region.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowSignal
metadata:
  name: release-1-promote
spec:
  workflowName: release-1
  name: promote
  data:
    note: Canada looks healthy.
