"""Workflow functions under the simulator's faults: `python -m sim --functions`."""
