"""The connection between the operator and a worker, and the channels on it. Both sides use this package."""
