# Sends revision 1 back, with the changes to make.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowSignal
metadata:
  name: notice-reject-1
spec:
  workflowName: notice
  name: rejected
  data:
    revision: 1
    remove: [internal]
    replace: {boat: ferry}
