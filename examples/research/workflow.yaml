# Plan, start 40 agents, take a quorum, and ask a person
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata:
  name: researcher
spec:
  steps:
    - handler: investigate
      # Time spent rate-limited counts towards this, and uses no attempt.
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
  steps:
    - handler: plan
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
      keys: [topic, _findings]
    - name: sign-off
      # A rejection fails the run.
      waitForDecision: {}
