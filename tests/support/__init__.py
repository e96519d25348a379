"""What the tests share: waiting, a scriptable worker, and a namespace on the embedded cluster."""
