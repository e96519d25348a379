"""The local page: a server on loopback, and the static files that it serves."""
