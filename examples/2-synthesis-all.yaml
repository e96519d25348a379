# A synthesis waits for all of its reviews
#
# All is the default mode: the wait would fail as soon as one review failed.
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: synthesis-run
spec:
  steps:
    - waitForWorkflows:
        names: [costs-review, engineering-review, environment-review]
        keys: [source, quote]
        resultKey: _reports
    - handler: synthesise
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata:
  name: review
spec:
  steps:
    - handler: read-source
      args: {words_per_second: 35}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: costs-review
spec:
  templateName: review
  input: {source: costs, question: "Is there a grant?"}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: engineering-review
spec:
  templateName: review
  input: {source: engineering, question: "How many trips does the battery last?"}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: environment-review
spec:
  templateName: review
  input: {source: environment, question: "What happens to emissions?"}
