# A planner starts agents and waits for a quorum of them
#
# The planner starts one agent for each of four sources, and goes on once three have reported.
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata:
  name: agent
spec:
  steps:
    - handler: read-source
      args: {words_per_second: 35}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: planner-run
spec:
  input:
    question: Is an electric ferry worth it?
  steps:
    - handler: plan-research
    - startAgents:
        itemsFrom: _tasks
        templateName: agent
        inherit: [question]
        resultKey: _agents
    - waitForAgentGroup:
        mode: Quorum
        quorum: 3
        keys: [source, quote]
        resultKey: _reports
    - handler: synthesise
