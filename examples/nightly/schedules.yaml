# One time zone and nameFormat for all, so that the report can compute the names of today's runs.
---
apiVersion: latchwork.dev/v1alpha1
kind: CronWorkflow
metadata: {name: nightly, namespace: sales}
spec:
  schedule: "0 1 * * *"
  timeZone: Europe/Oslo
  nameFormat: "%Y-%m-%d"
  workflow:
    spec: {templateName: nightly, visibleTo: [reports]}
---
apiVersion: latchwork.dev/v1alpha1
kind: CronWorkflow
metadata: {name: nightly, namespace: refunds}
spec:
  schedule: "0 4 * * *"
  timeZone: Europe/Oslo
  nameFormat: "%Y-%m-%d"
  workflow:
    spec: {templateName: nightly, visibleTo: [reports]}
---
apiVersion: latchwork.dev/v1alpha1
kind: CronWorkflow
metadata: {name: nightly, namespace: fuel}
spec:
  schedule: "0 5 * * *"
  timeZone: Europe/Oslo
  nameFormat: "%Y-%m-%d"
  workflow:
    spec: {templateName: nightly, visibleTo: [reports]}
---
apiVersion: latchwork.dev/v1alpha1
kind: CronWorkflow
metadata: {name: report, namespace: reports}
spec:
  schedule: "0 4 * * *"
  timeZone: Europe/Oslo
  nameFormat: "%Y-%m-%d"
  workflow:
    spec: {templateName: report}
