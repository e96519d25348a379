"""Starts, steers and follows runs on a cluster."""
