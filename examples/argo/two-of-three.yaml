# Needs an operator started with --watch argoproj.io/v1alpha1/workflows.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowGroup
metadata: {name: trainings}
spec:
  items: [train-a, train-b, train-c]  # names of Argo Workflows in this namespace
  mode: Quorum
  quorum: 2
  cancelRemaining: true  # ends the member that still waits, never the Argo Workflow
  steps:
    - waitForResource:
        apiVersion: argoproj.io/v1alpha1
        kind: Workflow
        nameFrom: item
        until: object.status.phase == 'Succeeded'
        failWhen: object.status.phase in ['Failed', 'Error']
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata: {name: ensemble}
spec:
  steps:
    - waitForWorkflowGroup: {name: trainings, resultKey: members}
    - compute:
        trained: state.members.map(name, state.members[name].item)
