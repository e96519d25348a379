# An editorial run waits for a research run
#
# editorial-run is applied first. It parks until research-run exists and has completed.
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: editorial-run
spec:
  steps:
    - waitForWorkflow: {name: research-run, resultKey: _research}
    - handler: draft-brief
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: research-run
spec:
  input:
    question: What would an electric ferry cost to build and run?
  steps:
    - handler: plan-research
    - forEach:
        itemsFrom: _tasks
        handler: execute-research-task
        args: {words_per_second: 50}
        resultKey: _results
    - handler: collect-findings
