# A pydantic-ai planner starts researchers, takes a quorum, and asks a person
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowQueue
metadata:
  name: llm
spec:
  # The model server's limits. Every agent in the namespace shares them.
  concurrency: 4
  rate: {count: 120, per: 1m}
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: ferry
spec:
  input:
    topic: Should the town buy an electric ferry?
  # For the planner, the researchers and the writer together.
  budget: {tokens: 200000}
  steps:
    - function: study
