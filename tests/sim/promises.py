"""The promises of docs/guarantees.md, checked at every write, every action and the end."""

from copy import copy

import orjson

from latchwork.api.names import ATTEMPT_LABEL, CHUNKS, CRONS, GROUPS, JOBS, ORIGIN_ANNOTATION, TRIGGER_LABEL, WORKFLOWS
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.model.family import member_states
from latchwork.model.snapshot import parse_snapshot
from latchwork.model.values import encode, public
from sim.definition import is_met
from sim.graphs import GraphPromises
from sim.history import check_history
from sim.ledger import Fact
from sim.stopping import StopPromises
from sim.undoing import UndoPromises
from sim.waits import can_finish, waits_of
from sim.workload import TOKEN

_NEVER = (Reason.INTERNAL_ERROR, Reason.UNREADABLE, Reason.STATE_UNREADABLE, Reason.INVALID_DEFINITION)
_REWRITTEN = ("again", "undo", "round", "_")


class Promises:
    def __init__(self, sim):
        self._sim, self._ledger, self._store = sim, sim.ledger, sim.store
        self._inputs, self._values, self._children, self._known_children, self._pinned = {}, {}, {}, {}, {}
        self._signals, self._hold = {}, sim.hold
        self._stops, self._undos, self._graphs = StopPromises(sim), UndoPromises(sim), GraphPromises(sim)

    def on_action(self, operator, effect):
        request = orjson.loads(b"".join(effect.body()))
        key, life = request["idempotencyKey"], self._ledger.lives[request["workflow"]["uid"]]
        if life.is_forked:
            return
        recorded = self._ledger.recorded.get(key)
        self._hold(not (recorded and operator.knows(recorded)), "no second run", f"{life} runs {key} again")
        given = request | {"attempt": 0}
        self._hold(self._inputs.setdefault(key, given) == given, "one key, one input", f"{key} of {life}")
        self._require_recorded(effect.state.encoded, f"an action of {life}")
        # A compensation sees the output of one item's step, on top of the run's own state.
        if not request["args"].get("undoes", "").startswith("blocks."):
            self._require_settled(life, request["state"], int(effect.attempt_id.split(".")[2]))
        self._stops.on_action(operator, life, request)
        self._undos.on_action(life, request)
        self._graphs.on_action(operator, life, request)
        if request["args"]["fate"] == "queued" and self._sim.is_punctual:
            self._hold(request["attempt"] == 1, "waiting is not running", f"{key} of {life} has lost an attempt")
        if life.stopped and not request["args"]["cleansUp"]:
            awaited = [run.ended for _, found in self._results(life, request["state"]) for run in found.values() if run]
            self._hold(life.stopped > max([life.born, *awaited]), "cancel comes first", f"{life} starts {key}")

    def on_create(self, operator, key, manifest):
        metadata = manifest["metadata"]
        if key.kind == JOBS:
            identity = metadata["ownerReferences"][0]["uid"], metadata["labels"][ATTEMPT_LABEL]
        elif TRIGGER_LABEL in metadata.get("labels", ()):
            self._sim.triggers.on_create(operator, key)
            return
        elif key.kind in (WORKFLOWS, GROUPS):
            maker = orjson.loads(metadata["annotations"][ORIGIN_ANNOTATION])["by"]
            self._require_recorded(encode(manifest), f"the child {key.name}")
            # A retry, by hand or by an ancestor, starts a child again if it has been deleted.
            parent = self._ledger.lives.get(maker)
            is_retried = parent and (parent.retried or (parent.key.kind == WORKFLOWS and parent.retries))
            is_gone = key not in self._store.objects and not is_retried
            known = is_gone and self._known_children.get((maker, key.name))
            self._hold(not (known and operator.knows(known)), "no second child", f"{key.name} is created again")
            is_step = metadata["ownerReferences"][0]["kind"] == "Workflow"
            role = key.name.rpartition("-")[0] if is_step else key.name
            identity = maker, role, *map(manifest["spec"].get("input", {}).get, ("round", "at"))
        else:
            return
        first = self._children.setdefault(identity, key.name)
        self._hold(first == key.name, "no second child", f"{key.name} after {first}")

    def on_event(self, event, key, body):
        if key.kind == CHUNKS and event == "DELETED":
            users = [
                str(life) for life in self._ledger.live() if key.name in life.snapshot.chunks and self._is_owned(life)
            ]
            self._hold(not users, "large values are whole", f"{key.name} is deleted under {users}")
        elif key.kind == CHUNKS and event == "ADDED":
            self._ledger.take_chunk(key, body)
        elif key.kind == CRONS and (last := orjson.loads(body)["status"].get("lastRun")):
            self._know_child(key.kind, parse_snapshot(key.kind, orjson.loads(body)).uid, last)
        elif key.kind in (WORKFLOWS, GROUPS):
            self._on_life(event, key, body)

    def _is_owned(self, life):
        """One whose owner has gone is about to be collected."""
        owner = self._ledger.lives.get(life.snapshot.origin.by)
        return owner is None or (owner.deleted is None and self._is_owned(owner))

    def _on_life(self, event, key, body):
        before = copy(self._ledger.by_key[key][-1]) if event != "ADDED" else None
        try:
            life = self._ledger.take(event, key, body)
        except KeyError as missing:
            self._hold(
                not self._is_owned(self._ledger.by_key[key][-1]), "large values are whole", f"{missing} is missing"
            )
            return
        if event == "DELETED" and self._ledger.writer:
            self._on_expiry(life)
        if event != "MODIFIED" or life.status == before.status or not self._is_owned(life):
            return
        self._hold(life.status["reason"] not in _NEVER, "no internal error", f"{life}: {life.status.get('message')}")
        self._stops.on_status(before, life)
        if key.kind == GROUPS:
            self._on_group_status(before, life)
        else:
            self._on_run_status(before, life)
            if not life.is_forked:
                self._undos.on_status(before, life)
            if (
                life.phase in FINAL
                and before.phase not in FINAL
                and not (life.is_forked or self._sim.counts["lasting"])
            ):
                check_history(self._sim, life)
            self._graphs.on_status(before, life)
            self._sim.user.on_status(life)

    def _know_child(self, kind, maker, name):
        self._known_children.setdefault((maker, name), Fact(kind, self._store.version, self._ledger.writer))

    def _on_group_status(self, before, life):
        """A group that has failed follows its members, which a person may retry."""
        is_revived = before.phase == Phase.CANCELLED and life.retries > before.retries and not life.spec.get("cancel")
        is_met = life.phase == Phase.COMPLETED and life.checkpoint.get("met")
        may_change = before.phase not in (Phase.COMPLETED, Phase.CANCELLED) or is_revived or is_met
        self._hold(may_change or before.phase == life.phase, "final", f"{life} leaves {before.phase}")
        for name, fate in zip(life.snapshot.group.roster.members(), life.snapshot.group.states, strict=True):
            if chr(fate) in "acf":
                self._know_child(GROUPS, life.uid, name)

    def _on_run_status(self, before, life):
        if before.phase in FINAL:
            is_retry = life.retries > before.retries
            same = all(before.status.get(name) == life.status.get(name) for name in ("phase", "finishedAt", "state"))
            self._hold(same or is_retry, "final", f"{life} goes from {before.phase} to {life.phase}")
        retries = life.retries
        self._require_settled(life, life.state, retries)
        self._require_recorded(encode(life.state), str(life))
        gained = {name: value for name, value in life.state.items() if before.state.get(name) != value}
        for wait, found in self._results(life, gained):
            self._check_result(life, wait, found, retries)
        for name, value in () if life.snapshot.origin.by else gained.items():
            self._check_signal(life, name, value)
        self._check_failure(before, life)
        if life.phase == Phase.WAITING_FOR_WORKFLOWS and life.status["reason"] != Reason.DEPENDENCY_MISSING:
            for name in life.status.get("waitingFor", ()):
                self._know_child(WORKFLOWS, life.uid, name)
        for frame, place in life.open_steps:
            states = frame.get("summary", {}).get("states")
            if states and frame.get("parked") and not any(outer.loop for outer in place.lineage):
                self._note_pins(life, place, member_states.unpack(states))

    def _note_pins(self, life, place, states):
        for wait in waits_of(self._ledger, life) if member_states.MISSING not in states else ():
            for key in wait.keys if wait.place is place and len(states) == len(wait.keys) else ():
                self._pinned.setdefault((life.uid, life.retries, place, key), self._store.version)

    def _require_recorded(self, data, where):
        unrecorded = {token for token, _ in TOKEN.findall(data)} - self._ledger.tokens
        self._hold(not unrecorded, "stored before seen", f"{where} has {unrecorded}")

    def _require_settled(self, life, state, retries):
        """A retry looks dependencies up afresh, so what an unstored wait had found may then change."""
        for name, value in state.items():
            if not (name.startswith(_REWRITTEN) or life.is_forked):
                first = self._values.setdefault((life.uid, retries, state.get("at"), name), value)
                self._hold(first == value, "choices stand", f"{name} of {life} was {first} and is {value}")

    def _results(self, life, state):
        """For each wait that has settled, the completed run that each of its results is the public state of."""
        for wait in waits_of(self._ledger, life):
            if (result := state.get(wait.body["resultKey"])) is not None:
                named = {wait.body["name"]: result} if wait.is_single else result
                keys = {life.key.resolve(name): value for name, value in named.items()}
                yield wait, {key: self._source(key, value, wait.body.get("keys")) for key, value in keys.items()}

    def _source(self, key, result, taken):
        completed = (run for run in self._ledger.by_key.get(key, ()) if run.phase == Phase.COMPLETED)
        return next((run for run in completed if public(run.state, taken) == result), None)

    def _check_result(self, life, wait, found, retries):
        is_any = wait.body.get("mode") == "Any"
        is_right = all(found.values()) and found.keys() <= set(wait.keys) and wait.need <= len(found)
        self._hold(is_right and (len(found) == 1 or not is_any), "exact results", f"{wait.body} of {life}")
        for key, run in found.items() if is_right else ():
            pinned = self._pinned.get((life.uid, retries, wait.place, key))
            self._hold(wait.groups or not pinned or run.born < pinned, "pins hold", f"{life} takes the namesake {run}")
            if is_any and "selector" not in wait.body:
                others = (lives[0] for key in wait.keys if len(lives := self._ledger.by_key.get(key, ())) == 1)
                earlier = [o for o in others if o.phase == Phase.COMPLETED and o.ended < run.ended and not o.deleted]
                is_first = all(run.status["finishedAt"] <= other.status["finishedAt"] for other in earlier)
                self._hold(is_first, "exact results", f"{life} takes {run}, which did not finish first")

    def _check_signal(self, life, name, value):
        if isinstance(value, dict) and "signal" in value:
            use = life.uid, name, self._store.version
            is_first = self._signals.setdefault(value["signal"], use) == use
            self._hold(is_first, "a signal is used once", f"{value} by {life}")
            self._hold("_private" not in value, "exact results", f"{life} sees a private key")
        # A result that has `who` or `at` is the state of another run.
        elif isinstance(value, dict | list) and "who" not in value and "at" not in value:
            for part, inner in value.items() if isinstance(value, dict) else enumerate(value):
                self._check_signal(life, (name, part), inner)

    def _check_failure(self, before, life):
        reason = life.status["reason"]
        if before.phase in FINAL or life.phase != Phase.FAILED:
            return
        if reason == Reason.DEADLOCK:
            self._hold(not can_finish(self._ledger, life), "no false deadlock", f"{life}: {life.status['message']}")
        for wait in waits_of(self._ledger, life) if reason == Reason.DEPENDENCY_FAILED else ():
            if wait.place.path == life.failed_frame.get("path"):
                possible = sum(not self._may_count_as_failed(life, wait, key) for key in wait.keys)
                self._hold(possible < wait.need, "no false failure", f"{life}: {life.status['message']}")

    def _may_count_as_failed(self, life, wait, key):
        lives = self._ledger.by_key.get(key, [])
        if any(other.has_let_down or other.stopped for other in (*lives, *wait.groups)):
            return True
        earlier = [place.step["args"]["key"] for place in wait.place.ancestors if "args" in place.step]
        reached = max([life.born, *(life.worked[name] for name in earlier if name in life.state)])
        return wait.body.get("ifMissing") == "Fail" and not (lives and lives[0].born <= reached)

    def _on_expiry(self, life):
        """What was stored before it ended, the operator must have seen."""
        for other in self._ledger.live():
            if other.phase not in FINAL and max(other.born, other.retried) < (life.ended or 0) and not other.stopped:
                is_ahead = "section" not in other.checkpoint and (other.defined or life.ended) < life.ended
                waits = [
                    wait
                    for wait in waits_of(self._ledger, other)
                    if not is_met(other.checkpoint, wait.place.lineage[0].index)
                ]
                needs = is_ahead and any(life.key in wait.keys for wait in waits if wait.is_by_name)
                started = other.snapshot.origin.by == life.uid and life.phase == Phase.COMPLETED
                if other.key.kind == GROUPS:
                    # A rival may have ended the run before this operator's watch shows its group.
                    started &= self._ledger.writer.knows(Fact(GROUPS, life.ended, life.ended_by))
                self._hold(not (needs or started), "a TTL spares what is needed", f"{life} expires before {other}")

    def at_rest(self):
        for life in self._ledger.live():
            self._hold(
                life.snapshot.final, "every run finishes", f"{life} is {life.phase}: {life.status.get('message')}"
            )
            self._hold(life.snapshot.ttl is None, "a TTL ends", f"{life} is still there")
        named = {name for life in self._ledger.live() for name in life.snapshot.chunks}
        orphans = [key.name for key in self._store.objects if key.kind == CHUNKS and key.name not in named]
        self._hold(not orphans, "no orphaned large value", orphans)
        jobs = [
            job["metadata"]["name"] for job in self._store.list(JOBS) if "ttlSecondsAfterFinished" not in job["spec"]
        ]
        self._hold(not jobs, "no Job is left running", jobs)
