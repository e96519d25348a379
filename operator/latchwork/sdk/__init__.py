"""What programs use: the worker that serves handlers."""
