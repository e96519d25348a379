# A price list that every region can serve.
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: release-1
spec:
  templateName: release
  input:
    version: v1
    prices: {CAD: 12, EUR: 8, JPY: 1300}
