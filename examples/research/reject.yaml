# Turns the report down, which fails the run.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowSignal
metadata:
  name: ferry-study-reject
spec:
  workflowName: ferry-study
  name: rejected
  data:
    note: It needs a second source on costs.
