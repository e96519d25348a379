# The first answer wins, among runs named in state
#
# Without a resultKey, the winner's keys are merged into the state. The other run is left to finish.
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: first-answer-run
spec:
  input:
    desks: [features-desk, news-desk]
  steps:
    - waitForWorkflows:
        namesFrom: desks
        mode: Any
        keys: [source, quote]
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata:
  name: desk
spec:
  steps:
    - handler: read-source
      args: {words_per_second: 35}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: features-desk
spec:
  templateName: desk
  input: {source: passengers, question: "How many minutes does it take to get across?"}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: news-desk
spec:
  templateName: desk
  input: {source: engineering, question: "How many minutes does it take to get across?"}
