"""What a builder needs to know of the code that a worker serves."""

import re

_MAX_STEM = 56


class ServedHandler:
    """A `@worker.handler`, which manifests call by `name`."""

    name: str


class ServedFunction:
    """A `@worker.function`, which manifests call by `name`."""

    name: str

    @property
    def object_name(self) -> str:
        """The name as Kubernetes allows it, with room for a generated suffix."""
        return re.sub("[^a-z0-9]+", "-", self.name.lower())[:_MAX_STEM].strip("-")
