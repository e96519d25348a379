"""The same workloads on Latchwork, on its peers, and as bare writes to the API server."""
