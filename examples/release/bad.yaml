# A price list with no price in yen: the last check fails, and all three regions roll back.
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: release-2
spec:
  templateName: release
  input:
    version: v2
    prices: {CAD: 14, EUR: 9}
