# Accepts the report.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowSignal
metadata:
  name: ferry-study-approve
spec:
  workflowName: ferry-study
  name: approved
  data:
    note: Send it to the council.
