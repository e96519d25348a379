"""A Sandbox with one handler, whose work takes virtual time and fails on demand."""

import random
from contextlib import suppress

import latchwork
from latchwork.testing import Sandbox
from support.namespace import Template, manifest


def act(name, takes=0, output=None, **step):
    """An action that works for `takes` seconds. In a `forEach`, an item may be `{"takes": n}` instead."""
    return {"handler": "act", "args": {"name": name, "takes": takes, "output": output or {}}, **step}


def named(name, output=None, **step):
    return act(name, output=output, **step) | {"name": name}


def noise(size, seed=0):
    """Text that hardly compresses."""
    return random.Random(seed).randbytes(size // 2).hex()


def node(name, needs, takes=0, output=None, **step):
    """A named action of a graph. `needs` is names with spaces between them. By default it writes its own name."""
    return act(name, takes, {name: 1} if output is None else output, **step) | after(name, needs)


def after(name, needs=""):
    return {"name": name, "needs": needs.split()}


def blocks(**steps):
    return {"blocks": [{"name": name, "steps": each} for name, each in steps.items()]}


def each(block, **more):
    return {"forEach": {"itemsFrom": "items", "block": block, **more}}


def undo(name):
    return {"compensate": act(f"undo {name}")}


def start(template, key="g", **more):
    return {"startWorkflows": {"templateName": template, "itemsFrom": "items", "groupKey": key, **more}}


def join(key="g", **more):
    return {"waitForWorkflowGroup": {"groupKey": key, **more}}


def child(template, **step):
    return {"runWorkflow": {"templateName": template}, **step}


class ScriptedSandbox(Sandbox):
    """`done` has the name of each action that has ended well. An action fails for good while it is in `broken`.

    The action of a member or an item is named after the item too, as in `work 2`.
    """

    def __init__(self):
        self.done, self.broken, self._began = [], set(), {}
        worker = latchwork.Worker()
        worker.handler(self._act, name="act")
        super().__init__(worker)

    def _act(self, state, args, context):
        item = context.item
        name = _name(args, state, item)
        began = self._began.setdefault(context.idempotency_key, self.now)
        takes = item.get("takes", 0) if isinstance(item, dict) else args["takes"]
        if (self.now - began).total_seconds() < takes:
            raise latchwork.RetryLater("working", after=max(1, takes // 10))
        if name in self.broken:
            raise latchwork.PermanentError(f"{name} is broken")
        self.done.append(name)
        return args["output"]

    def requests(self, name):
        return [call for call in self.calls if _name(call["args"], call["state"], call.get("item")) == name]

    def keys(self, name):
        return {call["idempotencyKey"] for call in self.requests(name)}

    def run(self, name, *steps, **spec):
        self.apply(manifest(name, {"steps": list(steps), **spec}))

    def template(self, name, *steps, **spec):
        self.apply(manifest(name, {"steps": list(steps), **spec}, Template))

    def ended(self, run):
        """Lets time pass until the run is final, and returns its status."""
        with suppress(latchwork.WorkflowFailed):
            self.result(run, within="3d")
        return self.status(run)

    def restart(self):
        """Replaces the operator with one that knows only what is stored."""
        self._wait(self._controller.stop())
        self._store.watchers.clear()
        self._controller = self._wait(self._make_controller())
        self._loop.run_for(0)

    def labels(self, run):
        return self._body(run)["metadata"].get("labels", {})

    def states(self, name):
        """The state that this action was sent, once for each of its idempotency keys."""
        return list({call["idempotencyKey"]: call["state"] for call in self.requests(name)}.values())

    def others(self, run="w"):
        return [self.status(name) for name in self.names() if name != run]


def _name(args, state, item):
    item = state.get("item") if item is None else item
    item = item["id"] if isinstance(item, dict) else item
    return args["name"] if item is None else f"{args['name']} {item}"
