"""The Python worker, which serves handlers to the operator."""
