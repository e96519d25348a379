"""What the seeds lean towards when they search for one planted bug."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Focus:
    """Each part replaces what a seed would have drawn. The rest is drawn as always."""

    theme: str = ""
    # The kinds of step, and the scenario's odds, by their names in `scenario.py`.
    steps: tuple = ()
    odds: dict = field(default_factory=dict)
    # What users do, by the names in `user.py`, and the odds of `faults.py`.
    moves: tuple = ()
    faults: dict = field(default_factory=dict)
    # The lasting fault: its HTTP status and scope.
    lasting: tuple = ()
    has_triggers: bool = False


NO_FOCUS = Focus()
