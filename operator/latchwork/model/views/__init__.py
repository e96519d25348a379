"""Read-only views of a stored run, for clients."""
