"""Bugs to plant in long calls: the file, the right text and the wrong one. `calling.py` must catch each."""

from sim.planting import Mutant

_CALLS = "controller/workers/channel_calls.py"

_CHANGES = {
    "save-takes-an-older-value": ("engine/actions/saves.py", "before.version >= saved.version", "before == saved"),
    "save-is-not-sent-again": ("engine/actions/attempts.py", "saved=saves.read(context, self.branch)", "saved=None"),
    "reply-is-dropped-before-it-is-stored": (_CALLS, "if isinstance(reply, CallAgain):", "if True:"),
    "worker-drops-a-call-without-an-operator": ("worker/calls.py", "if closed.reason != Closure.LOST:", "if True:"),
}
CALL_MUTANTS = {name: Mutant(*change, options=("--calls",)) for name, change in _CHANGES.items()}
