"""Faults, outages and churn on the real embedded control plane: see docs/testing.md."""
