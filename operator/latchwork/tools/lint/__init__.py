"""Checks manifests without a cluster."""
