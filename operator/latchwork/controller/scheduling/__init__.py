"""When work is done: the queue, timers, and the limits on what is in flight."""
