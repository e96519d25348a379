# Deploy region by region, roll back on failure, and always notify
apiVersion: latchwork.dev/v1alpha1
kind: WorkflowTemplate
metadata:
  name: release
spec:
  # Without this, only a cancellation rolls back.
  compensateOnFailure: true
  deadline: 1d
  steps:
    # The check is a step of its own because an action that fails is not compensated.
    - name: deploy-canada
      handler: deploy
      args: {region: canada}
      compensate: {handler: roll-back, args: {region: canada}}
    - name: check-canada
      handler: check
      args: {region: canada, currency: CAD}

    - name: promote
      waitForSignal: {name: promote}

    - name: deploy-europe
      handler: deploy
      args: {region: europe}
      compensate: {handler: roll-back, args: {region: europe}}
    - name: check-europe
      handler: check
      args: {region: europe, currency: EUR}
    - name: soak
      delay: 1s

    - name: deploy-japan
      handler: deploy
      args: {region: japan}
      compensate: {handler: roll-back, args: {region: japan}}
    - name: check-japan
      handler: check
      args: {region: japan, currency: JPY}
  finally:
    - handler: notify
