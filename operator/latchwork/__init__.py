"""Durable workflows that wait for each other, on Kubernetes."""
