"""Effects for the tests that call a worker without an engine."""

from latchwork.api.steps.actions import Action
from latchwork.engine.effects import Perform
from latchwork.model.values import EMPTY


def attempt_at(handler, key="key", state=EMPTY, namespace="default", **args):
    request = {"workflow": {"namespace": namespace, "uid": "uid"}, "idempotencyKey": key, "args": args}
    return Perform(Action(handler=handler), "w", request, state, state, "1.0.0.1")
