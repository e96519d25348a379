# Needs an operator started with --watch batch/v1/jobs.
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata: {name: after-migration}
spec:
  steps:
    - waitForResource:
        apiVersion: batch/v1
        kind: Job
        name: migrate
        until: object.status.conditions.exists(c, c.type == 'Complete' && c.status == 'True')
        failWhen: object.status.conditions.exists(c, c.type == 'Failed' && c.status == 'True')
        compute: {migrated_at: object.status.completionTime}
      timeout: 1h
