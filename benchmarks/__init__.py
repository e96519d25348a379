"""Timings: `make bench` runs `compare`, and `make bench-features` runs `features`."""
