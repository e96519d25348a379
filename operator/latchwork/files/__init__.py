"""Reads manifests and input files."""
