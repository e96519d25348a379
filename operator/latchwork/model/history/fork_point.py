"""Works out from a run's history where a fork of it begins, and with what.

A fork keeps every step that has finished and does not depend on the step that it starts at. Outputs are kept in slots,
as `engine/run/outputs.py` numbers them, so that each step of a graph still sees only its ancestors'.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase, Reason
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY, STEPS
from latchwork.model.checkpoint.frame_tree import FrameTree
from latchwork.model.checkpoint.record import STATE_BEFORE_FINALLY
from latchwork.model.definition.plan import Plan
from latchwork.model.definition.step_input import joined, visible_outputs
from latchwork.model.definition.step_list import StepList, indices, span
from latchwork.model.functions.log import entries_of
from latchwork.model.history.entries import FORK_PATH, FUNCTION_LOGS, Entry, Head, references_by_key
from latchwork.model.history.known_values import DROPPED
from latchwork.model.history.reader import History

_NAMES_SHOWN = 12
_WAS_DROPPED = "which was replaced and has been dropped from the history"
_NOT_LOGGED = "its earlier outputs were not kept, so a fork can start only at the step that it stands or failed at"


@dataclass
class _Level:
    """One step list on the way down to the fork's step: the run's own, or a block's."""

    steps: StepList
    # Of the fork's step, or of the block that has it.
    index: int
    done: int = 0
    # References to outputs, by slot. Rosters by the index of the step that started them, oldest first.
    slots: dict[int, Json] = field(default_factory=dict)
    groups: dict[int, Json] = field(default_factory=dict)


def fork_point(history: History, step: str, overlay: Json, own_plan: Plan | None) -> Json:
    """Returns the fork's first `state` and its `levels`, as JSON. Raises StepFailure if there can be no such fork."""
    try:
        return _Search(history, step, overlay).point(own_plan)
    except StepFailure as failure:
        raise cannot_fork(history.run.snapshot.key.name, failure.message, failure.reason) from None


def cannot_fork(original: str, why: str, reason: str = Reason.INVALID_REFERENCE) -> StepFailure:
    return StepFailure(reason, f"cannot fork {original}: {why}")


def state_at(point: Json, plan: Plan) -> Json:
    """The state that the fork's step begins with, but for the `input` of blocks."""
    state: Json = dict(point["state"])
    for level in point["levels"]:
        name, _, index = level["path"].rpartition("/")
        state |= visible_outputs(plan.lists[name], int(index), dict(level["slots"]))
    return state


def has_own_jobs(history: History) -> bool:
    """Whether the run has jobs that no template offers to everyone who may start a run."""
    steps = history.plan.all_steps if history.plan else []
    actions = (each for step in steps for each in (step, step.for_each, step.compensate, *(step.parallel or ())))
    return not history.run.record.template and any(action and action.job for action in actions)


def _refusal(why: str) -> StepFailure:
    return StepFailure(Reason.INVALID_REFERENCE, why)


class _Search:
    def __init__(self, history: History, step: str, overlay: Json) -> None:
        record = history.run.record
        if problem := history.run.snapshot.unreadable or history.problem:
            raise StepFailure(Reason.STATE_UNREADABLE, problem)
        if record.started_at is None:
            raise _refusal("it has not begun")
        if history.plan is None:
            raise _refusal("it ended under an earlier release, which kept neither its outputs nor its definition")
        self._history, self._step, self._overlay, self._plan = history, step, overlay, history.plan
        logged = [entry for entry in history.entries if isinstance(entry, Entry)]
        # If the run is itself a fork: what it began with.
        self._beginning = logged.pop(0) if logged and logged[0].path == FORK_PATH else None
        self._entries = [*logged, *self._unfinished()]

    def _unfinished(self) -> Iterator[Entry]:
        """An entry for each open step, inner ones first, as if all of them had just been given up."""
        record = self._history.run.record
        is_whole = self._history.is_whole
        tree = FrameTree(record.frames if is_whole else record.failed_frames or record.frames)
        for frame in (each for each in reversed(tree.below(0)) if not (is_whole and each.halted)):
            more: Json = {"item": frame.item} if frame.is_item else {}
            more |= {"call": [frame.call.function, frame.call.number]} if frame.call else {}
            yield Entry(Head(tree.title(frame, self._plan), "", 0, 0), frame.path, frame.seq, None, more)

    def point(self, own_plan: Plan | None) -> Json:
        chain = self._chain()
        call = self._entries[chain.pop()] if self._entries[chain[-1]].get("call") else None
        state, levels = self._from_log(chain) if self._history.is_whole else self._from_state(chain)
        if own_plan:
            levels = list(_moved(levels, own_plan, self._step))
        if call and not levels[-1].steps.steps[levels[-1].index].function:
            raise _refusal(f"in the fork's own definition, the step around {self._step} is no function")
        shown = [self._resolved(level) for level in levels]
        replaced = {key for _, output in shown[0]["slots"] for key in output}
        state = {key: value for key, value in state.items() if value is not DROPPED or key not in replaced}
        point = {"state": self._checked(state | self._overlay), "levels": shown}
        return point | self._replay(self._entries[chain[-1]], call) if call else point

    def _replay(self, function: Entry, call: Entry) -> Json:
        """The function's log, and the position in it of the first result that the fork does not take over."""
        logs = self._history.logs
        visits = (each for each in reversed(self._entries) if each.path == function.path and not each.get("call"))
        log = logs.get(str(function.seq))
        if log is None and function.head.outcome:
            is_last = next(each for each in visits if each.head.outcome).seq == function.seq
            log = logs.get(FUNCTION_LOGS + function.path) if is_last else None
        logged, number = entries_of(log or {}), call.get("call")[1]
        found = (at for at, each in enumerate(logged, 1) if each.call == number and self._step.endswith(each.name))
        position = next(found, len(logged) + 1)
        if position > len(logged) and (call.head.outcome == Phase.COMPLETED or (log is None and number > 1)):
            raise _refusal(f"the log that had {self._step} has been dropped: fork from {function.head.name}")
        return {"calls": dict(log or {}), "position": position}

    def _chain(self) -> list[int]:
        """The positions of the step's last visit and of the blocks around it, outermost first."""
        entries = self._entries
        visits = [at for at, entry in enumerate(entries) if entry.head.name == self._step]
        if not visits:
            raise _refusal(self._why_not_found())
        # A step of `finally` may have the same name as an earlier step.
        chain = [max(visits, key=lambda at: (not entries[at].path.startswith((FINALLY, COMPENSATIONS)), at))]
        if (call := entries[chain[0]].get("call")) and not entries[chain[0]].path.startswith(COMPENSATIONS):
            chain.insert(0, max(at for at, entry in enumerate(entries) if entry.seq == call[0]))
        while (entry := entries[chain[0]]).branch is None and not entry.path.startswith(f"{STEPS}/"):
            is_inner = not entry.path.startswith((FINALLY, COMPENSATIONS))
            around = entry.head.name.removesuffix(f"/{self._plan.step_at(entry.path).label}") if is_inner else None
            later = (at for at in range(chain[0] + 1, len(entries)) if entries[at].head.name == around)
            if (outer := next(later, None)) is None:
                raise _refusal(f"{self._step} is part of its clean-up, and a fork starts at one of its steps")
            chain.insert(0, outer)
        if entry.branch is not None:
            whole = entry.head.name.rpartition("[")[0]
            raise _refusal(f"a fork cannot start inside one item or branch: start it at {whole}")
        return chain

    def _why_not_found(self) -> str:
        if not self._history.is_whole:
            return _NOT_LOGGED
        if self._step.rpartition("/")[2] in {step.label for step in self._plan.all_steps} and not any(
            entry.head.name.endswith(f"/{self._step}") for entry in self._entries
        ):
            return f"its step {self._step} never began"
        names = list(dict.fromkeys(entry.head.name for entry in self._entries if "[" not in entry.head.name))
        more = ", …" if len(names) > _NAMES_SHOWN else ""
        return f"it has no step {self._step} (it has begun {', '.join(names[:_NAMES_SHOWN]) or 'none'}{more})"

    def _from_log(self, chain: list[int]) -> tuple[Json, list[_Level]]:
        history, levels = self._history, []
        for depth, at in enumerate(chain):
            around = self._entries[chain[depth - 1]].head.name if depth else ""
            levels.append(self._level(self._entries[at].path, around, chain[-1]))
        if self._beginning:
            references = self._by_key(self._beginning.output or {})
            return {key: history.known.value(each) for key, each in references.items()}, levels
        defaults = {key: declared.default for key, declared in (self._plan.definition.inputs or {}).items()}
        return defaults | history.input, levels

    def _from_state(self, chain: list[int]) -> tuple[Json, list[_Level]]:
        """Without a whole log, only the state at the step where a plain list stands is known."""
        history, steps, entry = self._history, self._plan.lists[STEPS], self._entries[chain[0]]
        if entry.head.outcome or len(chain) > 1 or not steps.is_chain:
            raise _refusal(_NOT_LOGGED)
        index = int(entry.path.rpartition("/")[2])
        level = _Level(steps, index, steps.ancestors[index], {}, {index: history.run.scope.latest_groups()})
        return history.values.get(STATE_BEFORE_FINALLY, history.state), [level]

    def _level(self, path: str, around: str, visit: int) -> _Level:
        """Goes through one list's entries again. `visit` is the position of the fork's step."""
        name, _, index = path.rpartition("/")
        level, entries = _Level(self._plan.lists[name], int(index)), self._entries
        steps, prefix = level.steps, f"{around}/" if around else ""
        ends = [at for at, each in enumerate(entries) if each.head.name == around and each.output is not None]
        first = max((at + 1 for at in ends if at < visit), default=0)
        if self._beginning and not first and (inherited := self._beginning.get("levels").get(around)):
            level.done, level.groups = int(inherited["done"], 16), dict(inherited["groups"])
            level.slots = {slot: self._by_key(reference) for slot, reference in inherited["slots"]}
        related = steps.ancestors[level.index] | _dependents(steps, level.index)
        for at in range(first, min((at for at in ends if at > visit), default=len(entries))):
            entry = entries[at]
            own_list, _, own_index = entry.path.rpartition("/")
            if own_list != name or entry.output is None or entry.branch is not None or entry.get("call"):
                continue
            is_here = entry.head.name == prefix + steps.steps[int(own_index)].label
            if is_here and (at < visit or not related >> int(own_index) & 1):
                self._take(level, int(own_index), entry)
        level.done &= ~_dependents(steps, level.index)
        return level

    def _take(self, level: _Level, index: int, entry: Entry) -> None:
        if entry.get("back"):
            start = level.steps.loop_start(index) or 0
            carried = joined(level.slots, lambda slot: 2 * start <= slot <= 2 * index + 1)
            level.slots = {slot: each for slot, each in level.slots.items() if not 2 * start <= slot <= 2 * index + 1}
            level.slots[2 * start], level.done = carried, level.done & ~span(start, index)
            return
        level.slots[2 * index + 1], level.done = self._by_key(entry.output or {}), level.done | 1 << index
        if groups := entry.get("groups"):
            level.groups[index] = level.groups.pop(index, {}) | groups

    def _by_key(self, reference: Json | str) -> Json:
        if isinstance(reference, dict):
            return reference
        if (whole := self._history.known.output(reference)) is DROPPED:
            raise _refusal(f"it needs an output with very many keys, {_WAS_DROPPED}")
        return references_by_key(whole)

    def _resolved(self, level: _Level) -> Json:
        """Finds the values that some unfinished step, or the final state, will see."""
        steps, known = level.steps, self._history.known
        places = {slot: {key: (slot, key) for key in output} for slot, output in level.slots.items()}
        needed = set(joined(places, lambda slot: True).values())
        for index in indices(0 if steps.is_chain else steps.everything & ~level.done):
            needed.update(visible_outputs(steps, index, places).values())
        slots: dict[int, Json] = {}
        for slot, key in sorted(needed):
            if key not in self._overlay:
                slots.setdefault(slot, {})[key] = known.value(level.slots[slot][key])
        return {
            "path": steps.path(level.index),
            "done": f"{level.done:x}",
            "slots": [[slot, self._checked(output)] for slot, output in slots.items()],
            "groups": [list(pair) for pair in level.groups.items()],
        }

    def _checked(self, values: Json) -> Json:
        if dropped := [key for key, value in values.items() if value is DROPPED]:
            advice = "give it in the fork's input, or fork from a later step"
            raise _refusal(f"{self._step} needs the output {dropped[0]} of an earlier step, {_WAS_DROPPED}: {advice}")
        return values


def _dependents(steps: StepList, index: int) -> int:
    """The step and all that need it, directly or not."""
    return sum(1 << each for each, ancestors in enumerate(steps.ancestors) if each == index or ancestors >> index & 1)


def _moved(levels: list[_Level], plan: Plan, step: str) -> Iterator[_Level]:
    """The same levels in the fork's own definition, whose steps are matched by name."""
    steps: StepList | None = plan.lists[STEPS]
    for old in levels:
        numbers = _numbers(old.steps, steps) if steps else {}
        if steps is None or old.index not in numbers:
            raise _refusal(f"the fork's own definition has no step {step}")
        new = _Level(steps, numbers[old.index])
        new.done, redone = steps.ancestors[new.index], _dependents(steps, new.index)
        for index in sorted(numbers[each] for each in indices(old.done) if each in numbers):
            if not (redone >> index & 1 or steps.needs[index] & ~new.done):
                new.done |= 1 << index
        for slot, output in old.slots.items():
            if (index := numbers.get(slot // 2, -1)) >= 0 and (new.done if slot % 2 else ~redone) >> index & 1:
                new.slots[2 * index + slot % 2] = output
        # Whatever else the step saw, it gets in its own slot.
        seen = visible_outputs(steps, new.index, new.slots)
        wanted = visible_outputs(old.steps, old.index, old.slots)
        new.slots[2 * new.index] = {key: each for key, each in wanted.items() if seen.get(key, DROPPED) is not each}
        for index, groups in old.groups.items():
            own = numbers.get(index, max(steps.ancestors[new.index].bit_length() - 1, 0))
            new.groups[own] = new.groups.pop(own, {}) | groups
        yield new
        steps = plan.blocks.used_by(steps.steps[new.index]) if steps.steps[new.index].block else None


def _numbers(old: StepList, new: StepList) -> dict[int, int]:
    """Each old step's index in the new list. Steps that share a label are matched in order."""
    free: dict[str, list[int]] = {}
    for index, step in reversed(list(enumerate(new.steps))):
        free.setdefault(step.label, []).append(index)
    return {index: free[step.label].pop() for index, step in enumerate(old.steps) if free.get(step.label)}
