# What each team does in a night, and the report on all three.
---
apiVersion: v1
kind: Namespace
metadata: {name: sales}
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: nightly, namespace: sales}
spec:
  steps:
    - set: {total: 1200}  # the team's own handlers or jobs go here
---
apiVersion: v1
kind: Namespace
metadata: {name: refunds}
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: nightly, namespace: refunds}
spec:
  steps:
    - set: {total: 150}  # the team's own handlers or jobs go here
---
apiVersion: v1
kind: Namespace
metadata: {name: fuel}
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: nightly, namespace: fuel}
spec:
  steps:
    - set: {total: 400}  # the team's own handlers or jobs go here
---
apiVersion: v1
kind: Namespace
metadata: {name: reports}
---
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata: {name: report, namespace: reports}
spec:
  steps:
    - compute:
        day: "has(state.day) ? state.day : state._scheduled_at.substring(0, 10)"
    - compute:
        runs: "['sales', 'refunds', 'fuel'].map(team, team + '/nightly-' + state.day)"
    - waitForWorkflows: {namesFrom: runs, keys: [total], resultKey: teams}
      timeout: 12h
    - compute:
        margin: state.teams[state.runs[0]].total - state.teams[state.runs[1]].total - state.teams[state.runs[2]].total
