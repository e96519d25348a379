"""The embedded control plane behind `latchwork dev`, `latchwork demo` and the tests."""
