# Plan, start 40 agents, take a quorum, and ask a person
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowQueue
metadata:
  name: model
spec:
  # The provider's limits. Every study in the namespace shares them.
  concurrency: 10
  rate: {count: 500, per: 1m}
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata:
  name: researcher
spec:
  steps:
    - handler: investigate
      queue: {name: model}
      # Time in the queue does not count towards this.
      timeout: 15m
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: ferry-study
spec:
  input:
    topic: Should the town buy an electric ferry?
  deadline: 7d
  # For the study and all its agents together.
  budget: {tokens: 200000}
  steps:
    - handler: plan
      queue: {name: model}
    - startAgents: {itemsFrom: _tasks, templateName: researcher, inherit: [], resultKey: _agents}
    # Hear all 40 if they are quick, but 30 will do.
    - waitForAgentGroup:
        mode: Quorum
        quorum: 30
        gracePeriod: 10s
        cancelRemaining: true
        keys: [question, source, answer]
        resultKey: _findings
    - handler: write-report
      # A study that is nearly done goes ahead of other studies' agents.
      queue: {name: model, priority: 1}
      keys: [topic, _findings]
    - name: sign-off
      # A rejection fails the run.
      waitForDecision: {}
