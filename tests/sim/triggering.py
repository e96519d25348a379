"""Triggers: some seeds get one or two, and each ending that they follow must fire exactly once."""

from collections import defaultdict
from dataclasses import dataclass, field

import orjson

from latchwork.api.names import HANDLED_PREFIX, TRIGGER_LABEL, TRIGGERS, WORKFLOWS
from latchwork.api.phases import FINAL
from latchwork.model.keys import Key
from latchwork.model.values import public
from sim.ledger import Fact
from sim.scenario import NAMESPACE, manifest

_ODDS = 0.3
_PROMISE = "each ending fires once"
_AFTERS = ({"selector": {"matchExpressions": [{"key": "run", "operator": "Exists"}]}}, {"templateName": "leaf"})
_PAGE = {"handler": "work", "args": {"key": "s0", "signs": True, "fate": "fine", "cleansUp": False}}


@dataclass
class Trigger:
    """One trigger, and what has been stored about it. Every moment is a version of the store."""

    key: Key
    spec: dict
    born: int
    created: str
    # The names of the runs that had ended by then.
    ended_before: set
    # When each operator first wrote its status.
    written: dict = field(default_factory=dict)
    has_skipped: bool = False
    # By the name of the runs that ended: the endings that match, and the names of the runs made for them.
    endings: dict = field(default_factory=lambda: defaultdict(list))
    fired: dict = field(default_factory=lambda: defaultdict(set))

    def follows(self, life):
        after = self.spec["after"]
        template = life.spec.get("templateName") or (life.snapshot.origin.template or {}).get("name")
        is_chosen = template == "leaf" if "templateName" in after else "run" in life.snapshot.labels
        is_wanted = "when" not in self.spec or "s0" in life.state
        return life.key.namespace == NAMESPACE and life.phase in after["phases"] and is_chosen and is_wanted

    def is_known_to(self, operator, at):
        """Whether the operator's cache must have had the trigger by then."""
        return self.born <= operator.feeds[TRIGGERS].listed_at or self.written.get(operator, at) < at


@dataclass
class Ending:
    life: object
    round: int
    at: int
    cause: dict
    state: dict
    # False once something has happened for which docs/triggers.md says that it may be missed.
    is_owed: bool
    marked: Fact | None = None


class Triggers:
    def __init__(self, sim, focus):
        self._sim, self._ledger, self._store = sim, sim.ledger, sim.store
        self._triggers, self._causes, self._deleted_by = {}, {}, {}
        rng = sim.rng
        for number in range(
            rng.choice((1, 1, 2)) if (focus.has_triggers if focus.theme else rng.random() < _ODDS) else 0
        ):
            run = {"steps": [_PAGE]} | rng.choice(({}, {"ttlSecondsAfterFinished": 0}))
            after = rng.choice(_AFTERS) | {"phases": rng.choice((sorted(FINAL), ["Completed"], ["Failed"]))}
            spec = {"after": after, "workflow": {"spec": run}}
            spec |= rng.choice(({}, {"resultKey": "up"})) | rng.choice(({}, {}, {"when": "has(state.s0)"}))
            sim.loop.call_later(rng.choice((0, 0, 5 * rng.random())), self._apply, f"trigger{number}", spec)

    def _apply(self, name, spec):
        key = Key(TRIGGERS, NAMESPACE, name)
        self._store.create(key, manifest("WorkflowTrigger", name, spec))
        created = self._store.get(key)["metadata"]["creationTimestamp"]
        ended = {life.key.name for life in self._ledger.lives.values() if life.ended}
        self._triggers[name] = Trigger(key, spec, self._store.version, created, ended)

    def on_create(self, operator, key):
        """A run that an operator asks for again must not be one whose firing that operator knows to be recorded."""
        ending = self._causes.get(key)
        is_repeat = ending and ending.marked and key not in self._store.objects and operator.knows(ending.marked)
        self._sim.hold(not is_repeat, _PROMISE, f"{key.name} is created again")

    def on_event(self, event, key, body):
        """Called after the ledger has taken the event."""
        if not self._triggers:
            return
        if key.kind == TRIGGERS and event == "MODIFIED":
            trigger = self._triggers[key.name]
            trigger.written.setdefault(self._ledger.writer, self._store.version)
            trigger.has_skipped |= "lastSkipped" in orjson.loads(body)["status"]
        elif key in self._ledger.by_key:
            life = self._ledger.by_key[key][-1]
            if event == "DELETED":
                self._on_deleted(life)
            elif key.kind == WORKFLOWS and event == "MODIFIED":
                self._on_modified(life, orjson.loads(body)["metadata"].get("annotations", {}))
            elif TRIGGER_LABEL in life.snapshot.labels:
                self._on_fired(life)

    def _endings_of(self, life):
        for trigger in self._triggers.values():
            yield from ((trigger, each) for each in trigger.endings.get(life.key.name, ()) if each.life is life)

    def _on_modified(self, life, annotations):
        for trigger in self._triggers.values():
            is_new = not any(other is trigger and each.round == life.retries for other, each in self._endings_of(life))
            if is_new and life.phase in FINAL and life.ended > trigger.born and trigger.follows(life):
                cause = {"name": life.key.name} | {
                    name: life.status.get(name, "") for name in ("phase", "reason", "message")
                }
                # After a restart, only the clocks can place an ending before or after the trigger.
                is_owed = life.status["finishedAt"][:19] >= trigger.created[:19]
                ending = Ending(life, life.retries, self._store.version, cause, public(life.state), is_owed)
                trigger.endings[life.key.name].append(ending)
        for trigger, ending in self._endings_of(life):
            if annotations.get(HANDLED_PREFIX + trigger.key.name) == f"{life.uid} {ending.round}":
                ending.marked = ending.marked or Fact(WORKFLOWS, self._store.version, None)
            if ending.round < life.retries and life.resumed == self._store.version:
                self._on_lost(trigger, ending, self._ledger.writer, life.resumed)

    def _on_fired(self, run):
        trigger, given = self._triggers[run.snapshot.labels[TRIGGER_LABEL]], run.snapshot.origin.upstream
        self._sim.counts["firing"] += 1
        trigger.fired[given].add(run.key.name)
        endings = trigger.endings.get(given, ())
        is_extra = len(trigger.fired[given]) > len(endings)
        # An ending from before the trigger can pass for a later one, if its run is edited during a gap in the watch.
        has_gap = self._sim.counts["operator"] > 1 or self._sim.counts["relist"] or self._sim.counts["outage"]
        is_unsure = given in trigger.ended_before
        if is_extra and not (is_unsure and has_gap):
            self._sim.fail(_PROMISE, f"{trigger.key.name} makes {run} for no new ending of {given}")
        elif not is_extra and run.key not in self._causes:
            self._causes[run.key] = endings[-1]
            self._check_input(trigger, run, endings)

    def _check_input(self, trigger, run, endings):
        given = run.spec.get("input", {})
        if not run.snapshot.origin.large:
            has_state = "resultKey" in trigger.spec
            wanted = [{"_trigger": each.cause} | ({"up": each.state} if has_state else {}) for each in endings]
            self._sim.hold(given in wanted, _PROMISE, f"{run} gets {given}")

    def _on_deleted(self, life):
        """The garbage collector acts for whoever deleted the owner."""
        by_owner = self._deleted_by.get(life.snapshot.origin.by)
        operator, at = self._deleted_by[life.uid] = (
            (self._ledger.writer, life.ended or 0) if self._ledger.writer or not by_owner else by_owner
        )
        for trigger, ending in self._endings_of(life):
            if ending.round == life.retries:
                self._on_lost(trigger, ending, operator if ending.at <= at else None, ending.at)
        cause = self._causes.get(life.key)
        if cause and self._ledger.writer and not cause.life.deleted and cause.life.retries == cause.round:
            trigger = self._triggers[life.snapshot.labels[TRIGGER_LABEL]]
            is_early = not cause.marked and cause.at < life.born and trigger.is_known_to(operator, cause.at)
            self._sim.hold(not is_early, _PROMISE, f"{life} expires before its firing is recorded")

    def _on_lost(self, trigger, ending, operator, at):
        """The ending has been deleted or replaced: by an operator, or by a user if there is none."""
        ending.is_owed &= bool(ending.marked or (operator and trigger.is_known_to(operator, at)))
        is_early = ending.is_owed and not ending.marked
        self._sim.hold(not is_early, _PROMISE, f"the end of {ending.life} is gone before {trigger.key.name} has it")

    def at_rest(self):
        for trigger in self._triggers.values():
            # A lasting fault may refuse a run as invalid, or the chunks for its input.
            if trigger.has_skipped and self._sim.counts["lasting"]:
                continue
            for name, endings in trigger.endings.items():
                owed, fired = sum(ending.is_owed for ending in endings), len(trigger.fired[name])
                self._sim.hold(fired >= owed, _PROMISE, f"{trigger.key.name} fired {fired} of {owed} times for {name}")
