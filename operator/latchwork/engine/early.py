"""When an action may start before the move to its step is stored. That saves a write for each run and each wake-up.

A restart must arrive at the same step with the same input. That is so for the first step of an inline definition, and
for the step after an `All` wait whose pins are stored. Whatever else a move relies on, it marks as "store first".

A `cancel` or `suspend` that was stored before the last dependency completed must have been seen. It has if both came
down one watch, which is so within a namespace.
"""

from latchwork.engine.effects import Perform
from latchwork.engine.step import RunTurn
from latchwork.engine.turn import Store


def take_stock(turn: RunTurn) -> None:
    """Until the move is stored, a restart would need the wait's dependencies, so the controller still watches them."""
    if turn.record.started_early:
        turn.decision.only_watch = set()
        if turn.news.graves:
            turn.store_first()


def settle(turn: RunTurn) -> None:
    decision = turn.decision
    if decision.effects and decision.store is Store.LATER:
        calls_only = all(isinstance(effect, Perform) and effect.action.handler for effect in decision.effects.values())
        if turn.is_repeatable and calls_only:
            decision.record.started_early = True
        else:
            turn.store_first()


def note_detour(turn: RunTurn) -> None:
    """An action further on may have started early, before a crash. Those on the new path must not get its key."""
    turn.record.detours += 1
