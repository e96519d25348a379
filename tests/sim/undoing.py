"""The promises about compensations and `finally`. What a worker was asked to do is the measure."""

from collections import defaultdict
from typing import NamedTuple

from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.model.values import encode
from sim.ledger import seq_of
from sim.workload import TOKEN


class Undo(NamedTuple):
    """The call of a compensation: the path of its step, and the idempotency keys of the results that it saw."""

    path: str
    seen: set
    is_interrupted: bool


class UndoPromises:
    def __init__(self, sim):
        self._sim, self._ledger, self._hold = sim, sim.ledger, sim.hold
        # By run: its compensations by sequence number, and for its other calls, the retry in which each was last made.
        self._undos, self._called = defaultdict(dict), defaultdict(dict)

    def on_action(self, life, request):
        args, state, seq = request["args"], request["state"], seq_of(request["idempotencyKey"])
        if "undoes" in args:
            seen = {key.decode() for _, key in TOKEN.findall(encode(state))}
            self._undos[life.uid][seq] = Undo(args["undoes"], seen, state.get("_interrupted", False))
        elif args.get("isUndone"):
            self._called[life.uid][seq] = life.retries
            is_stored = seq in life.stored_frames
            self._hold(is_stored, "what was done is undone", f"{life} starts {args['key']} ahead of its write")

    def on_status(self, before, life):
        self._check_owing(life)
        compensates = life.phase == Phase.CANCELLED or (life.phase == Phase.FAILED and life.compensates_on_failure)
        if before.phase in FINAL or life.phase not in FINAL:
            return
        if not compensates or life.has_completed_its_steps:
            self._hold(not self._undos[life.uid], "what was done is undone", f"{life} compensates without cause")
        elif life.status["reason"] != Reason.LIMIT_EXCEEDED and "quota" not in life.status["message"]:
            self._check_undone(life)

    def _undoable(self, life):
        return {seq: visit for seq, visit in life.visits.items() if "compensate" in life.plan.places[visit.path].step}

    def _check_owing(self, life):
        owes, section = life.status.get("owesCleanup", False), life.checkpoint.get("section", "steps")
        visits = self._undoable(life).values()
        may_owe = life.phase not in FINAL and "startedAt" in life.status
        must_owe = life.has_finally or section == "compensations"
        must_owe |= any(visit.outcome in (Phase.COMPLETED, None) for visit in visits)
        self._hold(owes or not (may_owe and must_owe), "owesCleanup is exact", f"{life} does not show it")
        self._hold(not owes or (may_owe and (must_owe or visits)), "owesCleanup is exact", f"{life} owes nothing")

    def _check_undone(self, life):
        """The compensations must match the visits, newest first. A visit that may have done nothing can go without."""
        undos = [undo for _, undo in sorted(self._undos[life.uid].items())]
        # How many compensations the visits so far can account for. Visits of one step may fit the same compensation.
        counts = {0}
        for seq, visit in sorted(self._undoable(life).items(), key=lambda pair: -pair[1].position):
            results = {key for key in self._ledger.recorded if key.startswith(life.uid) and seq_of(key) == seq}
            is_action = "args" in life.plan.places[visit.path].step
            is_open_call = is_action and self._called[life.uid].get(seq) == life.retries
            may_have_worked = seq in life.worked_frames or is_open_call
            was_cut_short = visit.was_stopped and seq in self._called[life.uid] and may_have_worked
            is_owed = visit.outcome == Phase.COMPLETED or results or was_cut_short
            of_step = (at for at in counts if at < len(undos) and undos[at].path == visit.path)
            matched = {at + 1 for at in of_step if self._sees(life, undos[at], visit, results)}
            problem = f"{life} leaves {visit} standing; next: {undos[max(counts) :][:1]}"
            self._hold(matched or not is_owed, "what was done is undone", problem)
            counts = matched if is_owed and matched else counts | matched
        self._hold(len(undos) in counts, "what was done is undone", f"{life} also runs {undos[max(counts) :]}")

    def _sees(self, life, undo, visit, results):
        place = life.plan.places[visit.path]
        if place.inner and visit.outcome != Phase.COMPLETED:
            return True
        if place.step.get("forEach", {}).get("mode") == "Any":
            results = results & undo.seen or results
        if visit.outcome == Phase.COMPLETED:
            return results <= undo.seen and not undo.is_interrupted
        return results <= undo.seen and bool(results or undo.is_interrupted)
