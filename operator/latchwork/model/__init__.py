"""The stored format and read-only views of it, shared by the operator and its clients. No I/O."""
