"""What a builder needs to know of the code that a worker serves."""


class ServedHandler:
    """A `@worker.handler`, which manifests call by `name`."""

    name: str


class ServedFunction:
    """A `@worker.function`, which manifests call by `name`."""

    name: str
