apiVersion: v2
name: latchwork
description: A Kubernetes operator for durable workflows that depend on each other
type: application
version: 0.1.0
appVersion: "0.1.0"
# Selectable fields of custom resources are on by default from 1.31.
kubeVersion: ">=1.31.0-0"
