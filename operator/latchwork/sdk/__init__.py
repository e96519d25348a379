"""What programs use: the builder and its client, and the worker that serves handlers."""
