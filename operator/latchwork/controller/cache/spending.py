"""Sums what each run's descendants have spent, from the stored runs in the cache.

A change of one run's own spending is added to each of its ancestors, so the cost does not depend on a tree's width.
A deleted child's share stays in its parent's sum. The parent stores that share, and the whole sum too: after a restart,
what the sum had beyond the children that are left belongs to children that were deleted unseen.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from latchwork.api.amounts import Amounts, added, excess
from latchwork.api.names import WORKFLOWS
from latchwork.controller.cache.descendants import DescendantIndex
from latchwork.controller.cache.index import Index
from latchwork.model.checkpoint.frame import STEPS, STOPPING
from latchwork.model.family.spending import NO_SPENDING, Budget
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

# How many units of its descendants a run stores and shows. Those of its budget are always among them.
MAX_STORED_UNITS = 64

# A namespace and a run's ID.
_Id = tuple[str, str]


@dataclass(slots=True)
class _Sums:
    """What one run's descendants have spent, and how much of that came through children that are deleted."""

    below: dict[str, int] = field(default_factory=dict)
    deleted: dict[str, int] = field(default_factory=dict)


class SpendingIndex:
    """Knows the sums of every tree that has spent something, and which runs a budget is holding back."""

    def __init__(self, descendants: DescendantIndex) -> None:
        self._descendants = descendants
        # The last readable snapshot of each run.
        self._runs: dict[_Id, Snapshot] = {}
        self._sums: dict[_Id, _Sums] = {}
        # Runs whose stored sum is above the one here. While a list is being applied, children may be yet to come.
        self._short: set[_Id] = set()
        # The runs whose budget is spent, and the runs that each of those is holding back.
        self._exhausted: set[_Id] = set()
        self._held: Index[Key, _Id] = Index()
        # Asks for a new decision about a run.
        self.revisit: Callable[[Key], None] = lambda key: None

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        if snapshot is None or snapshot.key.kind != WORKFLOWS:
            return
        if old and (new is None or new.id != old.id):
            self._remove(old)
        if new is None:
            return
        known = self._runs.get(_id(new))
        if known and known.key == new.key and not new.unreadable:
            self._update(known, new)
        elif known is None and not new.unreadable:
            self._add(new, is_back=old is not None)
        if old and _terms(old) != _terms(new):
            self._release(new)
        self._check_budget(new)

    def _add(self, run: Snapshot, is_back: bool) -> None:
        """`is_back` says that it was restored or repaired, so that its parent may have counted it as deleted."""
        if is_back:
            self._settle()
        self._runs[_id(run)] = run
        if run.spending is NO_SPENDING and _id(run) not in self._sums:
            return
        self._count_as_deleted(run, run.spending.deleted)
        if is_back:
            self._count_as_deleted(run, self._shortfall(run))
        elif run.spending.below:
            self._short.add(_id(run))
        total = self._total(run)
        if is_back and (parent := self._sums.get(_parent_id(run))):
            unexplained = excess(total, parent.deleted)
            _change(parent.deleted, excess(total, unexplained), -1)
            total = unexplained
        self._pass_up(run, total)

    def _update(self, old: Snapshot, new: Snapshot) -> None:
        self._runs[_id(new)] = new
        if new.spending is not NO_SPENDING:
            self._pass_up(new, excess(new.spending.own, old.spending.own))
            if self._shortfall(new):
                self._short.add(_id(new))

    def _remove(self, last: Snapshot) -> None:
        run = self._runs.get(_id(last))
        if run is None or run.key != last.key:
            return
        if _id(run) in self._short:
            self._settle()
        if total := self._total(run):
            sums = self._sums.get(_parent_id(run))
            if sums and (parent := self._parent(run)):
                _change(sums.deleted, total)
                self.revisit(parent.key)
            elif sums:
                self._reduce(_parent_id(run), total)
        del self._runs[_id(run)]
        self._exhausted.discard(_id(run))
        if sums := self._sums.get(_id(run)):
            deleted, sums.deleted = sums.deleted, {}
            self._reduce(_id(run), deleted)
        self._release(run)

    def _reduce(self, absent: _Id, amounts: Amounts) -> None:
        """The sums of a run that does not exist are kept only for the children that do, in case it is restored."""
        _change(self._sums[absent].below, amounts, -1)
        if not self._sums[absent].below:
            del self._sums[absent]

    def _count_as_deleted(self, run: Snapshot, amounts: Amounts) -> None:
        if amounts:
            sums = self._sums.setdefault(_id(run), _Sums())
            _change(sums.below, amounts)
            _change(sums.deleted, amounts)

    def _pass_up(self, run: Snapshot, amounts: Amounts) -> None:
        if not amounts:
            return
        for child in (run, *self._ancestors(run)):
            if child.origin.parent:
                _change(self._sums.setdefault(_parent_id(child), _Sums()).below, amounts)
            if child is not run:
                self.revisit(child.key)
                self._check_budget(child)

    def _check_budget(self, run: Snapshot) -> None:
        """Wakes a tree when its budget runs out, so that the calls that wait for a busy worker are withdrawn."""
        if not (run.spending.budget and self._budget(run).overrun()):
            self._exhausted.discard(_id(run))
        elif _id(run) not in self._exhausted:
            self._exhausted.add(_id(run))
            for each in self._descendants.tree(run):
                if not each.final:
                    self.revisit(each.key)

    def _budget(self, run: Snapshot) -> Budget:
        limits = run.spending.budget
        return Budget(run.key.name, run.id, limits, added(_only(self._below(run), list(limits)), run.spending.own))

    def _settle(self) -> None:
        """Counts what is missing from each stored sum as deleted. Children go first, since theirs adds to the rest."""
        if not self._short:
            return
        runs, self._short = [self._runs[each] for each in sorted(self._short)], set()
        for run in sorted(runs, key=lambda run: -run.origin.depth):
            shortfall = self._shortfall(run)
            self._count_as_deleted(run, shortfall)
            self._pass_up(run, shortfall)

    def _below(self, run: Snapshot) -> Amounts:
        sums = self._sums.get(_id(run))
        return sums.below if sums else {}

    def _shortfall(self, run: Snapshot) -> Amounts:
        return excess(run.spending.below, self._below(run))

    def _total(self, run: Snapshot) -> Amounts:
        return added(run.spending.own, self._below(run))

    def _parent(self, run: Snapshot) -> Snapshot | None:
        parent = self._runs.get(_parent_id(run))
        # Comparing depths keeps an edited origin from making a cycle.
        return parent if parent and parent.origin.depth < run.origin.depth else None

    def _ancestors(self, run: Snapshot) -> Iterator[Snapshot]:
        while parent := self._parent(run):
            yield parent
            run = parent

    def spent_below(self, run: Snapshot) -> tuple[Amounts, Amounts] | None:
        """The sum of the run's descendants and the deleted share of it, in the units that the run is to store."""
        self._settle()
        return self._to_store(run)

    def _to_store(self, run: Snapshot) -> tuple[Amounts, Amounts] | None:
        if (sums := self._sums.get(_id(run))) is None:
            return None
        # A run that was read after a conflict can be ahead of its descendants in the cache, and its sums must not fall.
        shortfall = self._shortfall(run)
        below = added(sums.below, shortfall) if shortfall else sums.below
        wanted = chain(run.spending.budget, run.spending.below, islice(below, MAX_STORED_UNITS))
        units = [unit for unit in dict.fromkeys(wanted) if unit in below][:MAX_STORED_UNITS]
        return _only(below, units), _only(sums.deleted, units)

    def is_ahead_of(self, run: Snapshot) -> bool:
        """Whether the run has sums to store. Its descendants can spend, or be deleted, after it has finished."""
        if (sums := self._to_store(run)) is None:
            return False
        return bool(excess(sums[0], run.spending.below)) or sums[1] != run.spending.deleted

    def behind(self) -> list[Key]:
        """The runs whose stored sums lack something that their descendants have spent."""
        runs = filter(None, map(self._runs.get, self._sums))
        return [run.key for run in runs if self.is_ahead_of(run)]

    def budgets_above(self, run: Snapshot) -> list[Budget]:
        """The budgets of the run's ancestors, outermost first. Their sums leave out the run's own spending."""
        self._settle()
        budgets, child, is_detached = list[Budget](), run, False
        own = self._runs.get(_id(run), run).spending.own
        for ancestor in self._ancestors(run):
            if child.origin.cleanup:
                break
            is_detached |= child.origin.detached
            if ancestor.spending.budget:
                budget, (_, section) = self._budget(ancestor), _terms(ancestor)
                can_stop = section == STEPS or (section == STOPPING and not is_detached)
                budgets.append(replace(budget, spent=excess(budget.spent, own), can_stop=can_stop))
            child = ancestor
        return budgets[::-1]

    def hold(self, run: Key, owner_id: str) -> None:
        """Notes which run's budget holds this run back, if any does, and has the owner decide about that."""
        owner = (run.namespace, owner_id)
        self._held.keep_only(run, [owner])
        if owner_id and run not in self._held.sources(owner):
            self._held.add(run, [owner])
            # The budget may have changed since the run's decision, when the run was not yet here to be told.
            self.revisit(run)
            if owner in self._runs:
                self.revisit(self._runs[owner].key)

    def is_awaited(self, run: Snapshot) -> bool:
        return bool(self._held.sources(_id(run)))

    def _release(self, owner: Snapshot) -> None:
        for key in list(self._held.sources(_id(owner))):
            self._held.keep_only(key)
            self.revisit(key)


def _id(run: Snapshot) -> _Id:
    return run.key.namespace, run.id


def _parent_id(run: Snapshot) -> _Id:
    return run.key.namespace, run.origin.parent


def _terms(run: Snapshot) -> tuple[Amounts, str]:
    """What those whom the run's budget holds back depend on: the budget, and the section that the run is in."""
    return run.spending.budget, "" if run.final or run.deleting or run.is_left_alone else run.section


def _only(amounts: Amounts, units: list[str]) -> Amounts:
    return {unit: amounts[unit] for unit in units if unit in amounts}


def _change(sums: dict[str, int], amounts: Amounts, sign: int = 1) -> None:
    for unit, amount in amounts.items():
        sums[unit] = sums.get(unit, 0) + sign * amount
        if sums[unit] <= 0:
            del sums[unit]
