"""Talking to a Kubernetes API server, for the operator and for clients."""
