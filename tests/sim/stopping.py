"""The promises about what a run started: a stop reaches all of it, and a retry brings it back."""

from latchwork.api.names import GROUPS, WORKFLOWS
from latchwork.api.phases import FINAL, Phase, Reason
from sim.ledger import seq_of
from sim.waits import waits_of


class StopPromises:
    def __init__(self, sim):
        self._sim, self._ledger, self._hold = sim, sim.ledger, sim.hold
        self._keys, self._revivals = {}, set()

    def on_action(self, operator, life, request):
        for ancestor, child in self._stoppers(life):
            for fact in filter(None, (ancestor.has_stopped_all, ancestor.timed_out.get(child.key.name))):
                detail = f"{life} starts {request['idempotencyKey']} after {ancestor} has gone on"
                self._hold(not operator.knows(fact), "children stop first", detail)
        seq, key = seq_of(request["idempotencyKey"]), request["idempotencyKey"]
        call = life.uid, seq, request["args"]["key"], request.get("index")
        if any(frame["seq"] == seq for frame in life.frames):
            self._hold(self._keys.setdefault(call, key) == key, "a retry keeps its keys", f"{key} of {life}")

    def _stoppers(self, life):
        """Each ancestor whose stop applies to this run, with its child on the way down."""
        while (maker := self._ledger.lives.get(life.snapshot.origin.by)) and maker.deleted is None:
            if self._is_detached(life) or life.is_retried_by_hand:
                return
            yield maker, life
            life = maker

    def on_status(self, before, life):
        if "stopped" in life.checkpoint and "stopped" not in before.checkpoint:
            self._check_stop(life, life.checkpoint["stopped"])
        if life.key.kind == GROUPS:
            return
        if life.has_stopped_all and not before.has_stopped_all:
            at_work = [
                str(other)
                for other in self._ledger.live()
                if other.key.kind == WORKFLOWS and other.phase not in FINAL and "startedAt" in other.status
                if any(ancestor is life for ancestor, _ in self._stoppers(other))
            ]
            is_alone = not self._sim.counts["rival"]
            self._hold(not (at_work and is_alone), "children stop first", f"{life} goes on before {at_work}")
        if life.retries > before.retries:
            self._check_retry(before, life)
        if life.phase == Phase.FAILED != before.phase and life.status["reason"] == Reason.DEPENDENCY_FAILED:
            self._check_revival(life)

    def _check_stop(self, life, stop):
        is_own = stop["by"] == life.key.name or "no longer needs it" in stop["why"] or "timed out" in stop["why"]
        self._hold(is_own or not self._is_detached(life), "detached runs go on", f"{life} obeys {stop}")

    def _is_detached(self, life):
        maker = self._ledger.lives.get(life.snapshot.origin.by)
        if maker is None or life.key.kind != GROUPS:
            return False
        steps = (place.step for place in maker.plan.places.values())
        starts = (step.get("startWorkflows") or step.get("startAgents") or {} for step in steps)
        role = life.key.name.rpartition("-")[0]
        return any(start.get("detach") and role.endswith(f"-{start['groupKey']}") for start in starts)

    def _check_retry(self, before, life):
        request = life.checkpoint.get("retried_for")
        if request is None:
            is_asked = life.spec.get("retryGeneration", 0) > before.checkpoint.get("retry_generation", 0)
            is_allowed = before.phase == Phase.FAILED or "failed_undos" in before.checkpoint
            self._hold(is_asked and is_allowed, "final", f"{life} leaves {before.phase} unasked")
            return
        parent, revival = self._ledger.lives[life.snapshot.origin.parent], (life.uid, request["at"])
        is_asked = request["at"] in parent.retry_times and revival not in self._revivals
        self._hold(is_asked and before.phase != Phase.COMPLETED, "final", f"{life} comes back unasked")
        self._hold(not before.has_compensated, "final", f"{life} comes back after a compensation")
        self._revivals.add(revival)

    def _check_revival(self, life):
        """A retried wait may not fail on the strength of children that it could have brought back."""
        frame, needs = life.failed_frame, []
        if "first_started" not in frame:
            return
        if child := frame.get("summary", {}).get("child"):
            needs = [([life.key.sibling(WORKFLOWS, child)], 1)]
        waits = waits_of(self._ledger, life)
        needs += [(wait.keys, wait.need) for wait in waits if wait.place.path == frame["path"] and wait.groups]
        for keys, need in needs:
            possible = sum(self._could_complete(life, key) for key in keys)
            self._hold(possible < need, "a retry brings back", f"{life}: {life.status['message']}")

    def _could_complete(self, parent, key):
        lives = self._ledger.by_key.get(key, [])
        groups = self._ledger.by_key.get(key.sibling(GROUPS, key.name.rpartition("-")[0]), [])
        if any(other.deleted or other.spec.get("cancel") for other in (*lives, *groups)):
            return False
        if any(group.checkpoint.get("gave_up") for group in groups):
            return False
        if not lives:
            return bool(groups)
        child = lives[-1]
        can_resume = "resume" in child.checkpoint and not child.has_compensated
        if child.phase == Phase.COMPLETED:
            return not child.has_failed
        # A child that ends between the request for a retry and its write may count as having ended after it.
        asked = parent.resumed if "retried_for" in parent.checkpoint else min(parent.retried, parent.resumed)
        return child.phase in FINAL and can_resume and child.ended < asked
