# Approves revision 2, and no other.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowSignal
metadata:
  name: notice-approve-2
spec:
  workflowName: notice
  name: approved
  data:
    revision: 2
