"""From a seed, a small graph of runs that uses every kind of step.

Each step writes under a key of its own. Only `round` and keys that begin with `again` are ever written twice.
"""

from latchwork.api.names import API_VERSION
from sim.focus import NO_FOCUS

NAMESPACE, OTHER_NAMESPACE = "one", "two"
MODES = ({}, {}, {"mode": "Any"}, {"mode": "Quorum", "quorum": 2})
# What a seed is about, and how often. `narrow` is one rare moment: a crash just after a wait, and a change before the
# restart. `family` is a tree of runs that is stopped, compensated and retried. `graph` is steps side by side.
THEMES = {"mixed": 35, "narrow": 12, "family": 20, "graph": 33}


def manifest(kind, name, spec, namespace=NAMESPACE, **metadata):
    metadata |= {"name": name, "namespace": namespace}
    return {"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": spec}


class Scenario:
    def __init__(self, rng, focus=NO_FOCUS):
        self.rng, self._depth, self._blocks = rng, 0, []
        theme = focus.theme or rng.choices(tuple(THEMES), THEMES.values())[0]
        self.is_narrow, self.is_family, self.is_graph = (theme == name for name in ("narrow", "family", "graph"))
        self.names = [f"run{number}" for number in range(rng.randint(2, 5))]
        self.guest = rng.choice(self.names) if rng.random() < 0.15 else None
        self.has_group = False
        # Each seed leaves some kinds out, so that the others meet more often.
        makers = [getattr(self, name) for name in dir(self) if name.startswith("_step_")]
        self._makers = [self._step_action, self._step_wait, self._step_wait, *rng.sample(makers, rng.randint(1, 6))]
        self._makers = [self._step_wait] if self.is_narrow else self._makers
        self._trouble, self._bulk, self._expiry = (
            rng.choice(odds) for odds in ((0, 0.1, 0.3), (0, 0.3, 0.8), (0, 0.7))
        )
        self._order, self._strictness = rng.choice((1, 0.85, 0.4)), rng.choice((0, 0.2, 0.8))
        self._undoing, self._branching = self._trouble, 0 if self.is_narrow else rng.choice((0, 0, 0.6))
        if self.is_graph:
            self.names, self.guest = self.names[: rng.randint(1, 3)], None
            self._undoing, self._branching = rng.choice((0, 0.3, 0.6)), rng.choice((0.3, 0.8))
            nested = (self._step_block, self._step_items)
            self._makers = [self._step_action, self._step_wait, *nested, *rng.sample(makers, rng.randint(1, 3))]
        if self.is_family:
            self.names, self.guest = self.names[: rng.randint(1, 2)], None
            self._trouble, self._undoing = rng.choice((0.1, 0.4)), rng.choice((0, 0.3, 0.8))
            makers = (self._step_child, self._step_start, self._step_loop, self._step_for_each, self._step_parallel)
            self._makers = [self._step_action, *rng.sample(makers, 2)]
        self._tidying, self._detaching, self._hurrying, self._pacing, self._rules = 0.2, 0.15, 0.3, 0.3, MODES
        self._delays = ("50ms", "3s")
        if focus.steps:
            self._makers = [getattr(self, f"_step_{name}") for name in focus.steps]
        for name, odds in focus.odds.items():
            setattr(self, f"_{name}", odds)
        self._templates = ("leaf",)
        leaf = self._definition("leaf", [self._step_action, self._step_action, self._step_delay], 2)
        branch = self._definition("branch", [self._step_child, self._step_start], 1, {"set": {"items": [0, 1]}})
        self._templates = ("leaf", "branch")
        self.templates = [
            manifest("WorkflowTemplate", name, spec, namespace)
            for name, spec in (("leaf", leaf), ("branch", branch))
            for namespace in sorted({self._namespace_of(run) for run in self.names})
        ]
        self.runs = [self._run(name) for name in self.names]
        if self.is_graph and self._chance(0.3):
            self.runs.append(manifest("Workflow", "twin", self.runs[-1]["spec"]))
        self.others = [self._group()] if self.has_group else []
        if not focus.theme and rng.random() < 0.1:
            self.others.append(self._cron())

    def _chance(self, odds):
        return self.rng.random() < odds

    def _maybe(self, odds, **fields):
        return fields if self._chance(odds) else {}

    def _run(self, name):
        self._name = name
        spec = self._definition("s", self._makers, 4)
        if self._chance(0.15):
            self.templates.append(manifest("WorkflowTemplate", name, spec, self._namespace_of(name)))
            spec = {"templateName": name}
        given = {"who": name, "_private": 1, "items": list(range(self.rng.randint(2, 4))), "round": 0, "at": "/"}
        given |= self._maybe(self._bulk / 2, pad="x" * 1200)
        spec |= {"input": given, "visibleTo": ["*"]} | self._ttl()
        return manifest("Workflow", name, spec, self._namespace_of(name), labels={"run": name})

    def _namespace_of(self, name):
        return OTHER_NAMESPACE if name == self.guest else NAMESPACE

    def _ttl(self):
        return self._maybe(self._expiry, ttlSecondsAfterFinished=self.rng.choice((0, 0, 3)))

    def _group(self):
        spec = {"items": [0, 1, 2], "templateName": "leaf"} | self.rng.choice(MODES) | self._ttl()
        return manifest("WorkflowGroup", "group", spec | self._maybe(0.3, cancelRemaining=True))

    def _cron(self):
        policy = self.rng.choice(("Allow", "Forbid", "Replace"))
        spec = {"schedule": "* * * * *", "concurrencyPolicy": policy, "successfulJobsHistoryLimit": 0}
        return manifest("CronWorkflow", "cron", spec | {"workflow": {"spec": {"templateName": "leaf"}}})

    def _definition(self, stem, makers, most, *first):
        self._blocks, self._defining = [], self._name if stem == "s" else stem
        steps = self._list("steps", stem, makers, most, first)
        return (
            {"steps": steps, "retry": {"attempts": 2, "backoff": "500ms"}}
            | ({"blocks": self._blocks} if self._blocks else {})
            | self._maybe(self._tidying, **{"finally": [self._action("again_finally", cleans_up=True)]})
            | self._maybe(self._trouble / 2, deadline=self.rng.choice(("2s", "20s")))
            | self._maybe(self._undoing / 2, compensateOnFailure=True)
        )

    def _list(self, name, stem, makers, most, first):
        """Each maker gives a chain of steps. The first of a chain may need the ends of any earlier ones."""
        steps, ends, is_graph = [*first], [], self._chance(self._branching)
        for step in first:
            step["name"] = f"{stem}-first"
        for number in range(self.rng.randint(min(1 + is_graph, most), most)):
            chain = self.rng.choice(makers)(f"{stem}{number}")
            if is_graph:
                needs = self.rng.sample(ends, min(len(ends), self.rng.choice((0, 0, 1, 2))))
                chain[0]["needs"] = needs + [step["name"] for step in first]
                ends.append(chain[-1].setdefault("name", f"{stem}{number}-end"))
            for step in chain:
                step |= self._maybe(self._trouble / 2, continueOnFailure=True)
                steps.append(self._compensated(step, f"{name}/{len(steps)}") if self._chance(self._undoing) else step)
        return steps

    def _compensated(self, step, path):
        undo = self._action(f"undo_{path}", cleans_up=True)
        undo["args"]["undoes"] = path
        for action in step.get("parallel") or [step.get("forEach", step)]:
            action.get("args", {})["isUndone"] = True
        return step | {"compensate": undo}

    def _action(self, key, cleans_up=False):
        fate = (
            self.rng.choice(("flaky", "broken", "broken", "slow", "queued")) if self._chance(self._trouble) else "fine"
        )
        args = {"key": key, "of": self._defining, "fate": fate, "cleansUp": cleans_up}
        args |= self._maybe(self._bulk, large=True)
        return {"handler": "work", "args": args} | ({"timeout": "5s"} if fate in ("slow", "queued") else {})

    def _step_action(self, key):
        action = self._action(key)
        action["args"]["signs"] = True
        return [action]

    def _step_job(self, key):
        [action] = self._step_action(key)
        del action["handler"]
        action["args"]["fate"] = action["args"]["fate"].replace("queued", "fine")
        return [action | {"job": {"container": {"image": "work"}}}]

    def _step_set(self, key):
        return [{"set": {key: 1}}]

    def _step_compute(self, key):
        return [{"compute": {key: "size(state.items)"}, "when": "state.round >= 0"}]

    def _step_delay(self, key):
        return [{"delay": self.rng.choice(self._delays)}]

    def _step_fail(self, key):
        return [{"fail": "on purpose", "continueOnFailure": self._chance(0.7)}]

    def _step_parallel(self, key):
        return [{"parallel": [self._action(f"{key}_{number}") for number in range(2)]}]

    def _rule(self):
        return self.rng.choice(self._rules) | self._maybe(0.2, gracePeriod="2s")

    def _step_for_each(self, key):
        body = {"itemsFrom": "items", "resultKey": key, "parallelism": self.rng.choice((1, 2, 32))}
        return [{"forEach": body | self._action(key) | self._rule()}]

    def _block(self, key):
        """Its first step marks its output. Loops do not nest, and blocks do so only twice."""
        is_flat = key.startswith("again") or self._depth
        makers = [maker for maker in self._makers if not (is_flat and maker == self._step_loop)]
        makers = [maker for maker in makers if not (self._depth and maker in (self._step_block, self._step_items))]
        makers += [self._step_action, *([] if key.startswith("again") else [self._step_loop])]
        self._depth += 1
        steps = self._list(f"blocks.{key}", f"{key}x", makers, 4 - self._depth, [{"set": {f"{key}_mark": 1}}])
        self._depth -= 1
        self._blocks.append({"name": key, "steps": steps})
        return {"block": key} | self._maybe(self._trouble, timeout=self.rng.choice(("1s", "6s")))

    def _step_block(self, key):
        return [self._block(key) | self._maybe(0.3, resultKey=key)]

    def _step_items(self, key):
        body = {"itemsFrom": "items", "resultKey": key, "parallelism": self.rng.choice((1, 2, 32))}
        body |= {"input": {"at": "state.at + string(index) + '/'"}}
        return [{"forEach": body | self._block(key) | self._rule()}]

    def _step_loop(self, key):
        makers = (self._step_action, self._step_decision, self._step_child, self._step_for_each)
        makers += (self._step_block, self._step_items) if self._branching and not self._depth else ()
        inside = self.rng.choice(makers)(f"again{key}")
        count = {"name": f"top-{key}", "compute": {"round": "state.round + 1"}}
        return [count, *inside, {"repeat": {"backTo": count["name"], "until": "state.round % 2 == 0"}}]

    def _child(self, key, template):
        return {"templateName": template, "resultKey": key, "inherit": ["round", "at", "s0", "s0_pad"]}

    def _step_child(self, key):
        step = {"name": key, "runWorkflow": self._child(key, self.rng.choice(self._templates))}
        return [step | self._maybe(self._trouble, timeout=self.rng.choice(("100ms", "2s")))]

    def _step_start(self, key):
        template = self.rng.choice(self._templates) if self._chance(0.3) else "leaf"
        start = self._child(f"{key}_names", template) | {"itemsFrom": "items", "groupKey": key}
        start |= self._maybe(self._pacing, parallelism=1) | self._maybe(self._detaching, detach=True)
        waits = self.rng.choice(
            (
                {"waitForWorkflowGroup": {"groupKey": key}},
                {"waitForAgentGroup": {"groupKey": key}},
                {"waitForWorkflows": {"namesFrom": f"{key}_names"}},
                {"waitForAgents": {"namesFrom": f"{key}_names"}},
            )
        )
        for wait in waits.values():
            wait |= {"resultKey": key} | self._rule() | self._maybe(self._hurrying, cancelRemaining=True)
        return [{self.rng.choice(("startWorkflows", "startAgents")): start}, *([waits] if self._chance(0.8) else ())]

    def _dependencies(self, count):
        """Mostly earlier runs. Any other may close a cycle."""
        earlier = self.names[: self.names.index(self._name)]
        pool = earlier if self._chance(self._order) else self.names
        return self.rng.sample(pool, min(count, len(pool)))

    def _step_wait(self, key):
        names = self._dependencies(self.rng.choice((1, 1, 2, 3)))
        here = self._namespace_of(self._name)
        names = [name if (there := self._namespace_of(name)) == here else f"{there}/{name}" for name in names]
        body = {"resultKey": key} | self._maybe(self._strictness, ifMissing="Fail") | self._maybe(0.2, keys=["who"])
        if not names:
            return self._step_action(key)
        if len(names) == 1:
            wait = {"waitForWorkflow": body | {"name": names[0]}}
        else:
            wait = {"waitForWorkflows": body | {"names": names} | self._rule()}
        wait["name"] = key
        before, following = (self._step_action(f"{key}_{side}") if self._chance(0.4) else [] for side in "ab")
        if self.is_narrow:
            return [wait | {"continueOnFailure": True}, *self._step_action(f"{key}_b")]
        return [*before, wait | self._maybe(self._trouble / 2, timeout="10s"), *following]

    def _step_selector(self, key):
        names = [name for name in self._dependencies(2) if self._name != name != self.guest != self._name]
        if not names:
            return self._step_action(key)
        selector = {"matchExpressions": [{"key": "run", "operator": "In", "values": names}]}
        body = {"selector": selector, "size": len(names), "since": "7d", "resultKey": key}
        return [{"waitForWorkflows": body | self.rng.choice(MODES[:3])}]

    def _step_named_group(self, key):
        if self._name == self.guest:
            return self._step_action(key)
        self.has_group = True
        return [{"waitForWorkflowGroup": {"name": "group", "resultKey": key}}]

    def _step_signal(self, key):
        return [{"waitForSignal": {"name": "go", "resultKey": key}}]

    def _step_decision(self, key):
        return [{"waitForDecision": {"resultKey": key}}]

    def _step_resource(self, key):
        body = {"apiVersion": "v1", "kind": "ConfigMap", "name": "gate", "until": "object.data.open == 'yes'"}
        return [{"waitForResource": body | {"compute": {key: "object.metadata.uid"}}}]
