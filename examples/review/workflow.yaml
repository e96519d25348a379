# Draft, review and revise until approved
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: notice
spec:
  input:
    title: Winter timetable
    points:
      - From 1 November the last boat leaves at 21:30.
      - The 15:30 school sailing becomes permanent.
      - "Internal: the crew rota is not agreed yet."
  steps:
    - handler: write-draft
    - name: review
      # A decision counts only if its data names the revision that is in the state.
      waitForDecision: {correlationKey: revision}
      timeout: 7d
    - name: revise
      when: state.decision.outcome == "rejected"
      handler: revise-draft
      keys: [draft, revision, decision]
    - repeat:
        backTo: review
        until: state.decision.outcome == "approved"
        maxIterations: 5
    - name: publish
      compute:
        published: state.draft
