# Exports each night the orders of the day before, and reports every export that fails.
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: export}
spec:
  deadline: 2h
  retry: {attempts: 3, backoff: 5s}
  steps:
    - handler: export-orders
---
apiVersion: latchwork.dev/v1alpha1
kind: CronWorkflow
metadata: {name: export}
spec:
  schedule: "0 2 * * *"
  timeZone: UTC
  nameFormat: "%Y-%m-%d"
  workflow:
    spec: {templateName: export}
---
# It also fires for a run that passed its deadline, and for one that was started by hand or by a backfill.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTrigger
metadata: {name: export-failed}
spec:
  after: {templateName: export, phases: [Failed]}
  workflow:
    spec:
      ttlSecondsAfterFinished: 604800
      steps:
        - handler: report-failure
