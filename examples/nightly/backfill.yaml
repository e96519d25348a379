# A past day, under the names that the schedules would have given. The order does not matter.
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata: {name: report-2026-03-01, namespace: reports}
spec: {templateName: report, input: {day: "2026-03-01"}}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata: {name: nightly-2026-03-01, namespace: sales}
spec: {templateName: nightly, visibleTo: [reports]}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata: {name: nightly-2026-03-01, namespace: refunds}
spec: {templateName: nightly, visibleTo: [reports]}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata: {name: nightly-2026-03-01, namespace: fuel}
spec: {templateName: nightly, visibleTo: [reports]}
