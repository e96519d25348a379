"""What the seeds lean towards when they search for one planted bug."""

from dataclasses import dataclass, field, fields, replace

from sim.faults import Faults


@dataclass(frozen=True)
class Focus:
    """Each part replaces what a seed would have drawn. Lasting faults and triggers come only if asked for."""

    theme: str = ""
    # The kinds of step, and the scenario's odds, by their names in `scenario.py`.
    steps: tuple = ()
    odds: dict = field(default_factory=dict)
    # What users do, by the names in `user.py`, and the odds of `faults.py`.
    moves: tuple = ()
    faults: dict = field(default_factory=dict)
    # The lasting fault: its HTTP status, and its scope or `quota`.
    lasting: tuple = ()
    has_triggers: bool = False

    def but(self, *steps, odds=(), faults=(), **parts):
        """The same focus, with these parts replaced and these odds added."""
        merged = {"odds": self.odds | dict(odds), "faults": self.faults | dict(faults)}
        return replace(self, steps=steps or self.steps, **merged, **parts)


NO_FOCUS = Focus()
_SMALL = {"bulk": 0, "trouble": 0, "undoing": 0, "branching": 0, "expiry": 0, "order": 1, "strictness": 0}
CRASHES, LAG = {"crash_at_work": 0.4}, {"lag": 0.5}
CALM = {fault.name: 0 for fault in fields(Faults)}
ANY, ALL = ({"mode": "Any"},), ({},)

ACTIONS = Focus("mixed", ("action",), _SMALL, ("label",))
WAITS = ACTIONS.but("wait")
LARGE = ACTIONS.but("action", "for_each", odds={"bulk": 0.8}, faults=CRASHES)
EXPIRY = WAITS.but("wait", "action", odds={"expiry": 1})
NARROW = WAITS.but(theme="narrow", moves=("replace",))
CANCELS = Focus("family", ("child",), _SMALL | {"tidying": 1}, ("cancel",), {"meddling": 0.15})
UNDOING = CANCELS.but("action", odds={"undoing": 1, "tidying": 0})
RETRIES = Focus("family", ("child",), _SMALL | {"trouble": 0.6}, ("retry",))
GRAPHS = Focus("graph", ("action",), _SMALL | {"branching": 1}, ("label",))
FAILING_GRAPHS = GRAPHS.but(odds={"trouble": 0.5}, moves=("retry",))
CYCLES = GRAPHS.but("wait", odds={"order": 0, "rules": ALL})
TRIGGERS = ACTIONS.but(has_triggers=True)
