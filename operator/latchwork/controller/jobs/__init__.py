"""Runs `job` actions as Kubernetes Jobs."""
