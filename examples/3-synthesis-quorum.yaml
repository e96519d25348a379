# A synthesis goes on with two checks of three, though one fails
#
# The corpus has no legal source, so legal-check fails. Two can still complete, so the wait goes on.
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: quorum-run
spec:
  steps:
    - waitForWorkflows:
        names: [fuel-check, legal-check, noise-check]
        mode: Quorum
        quorum: 2
        keys: [source, quote]
        resultKey: _reports
    - handler: synthesise
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata:
  name: check
spec:
  steps:
    - handler: read-source
      args: {words_per_second: 35}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: fuel-check
spec:
  templateName: check
  input: {source: costs, question: "What do fuel and repairs come to?"}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: legal-check
  annotations:
    latchwork.dev/demo-expect: Failed
spec:
  templateName: check
  input: {source: legal, question: "Is a new licence needed?"}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: noise-check
spec:
  templateName: check
  input: {source: environment, question: "Will noise disturb the seals?"}
