"""The `function` kind of step: a workflow whose code runs on a worker, and whose calls are frames of the run."""
