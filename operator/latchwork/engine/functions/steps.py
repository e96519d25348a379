"""Connects the attempts at a function's steps, which are those of any action, to the function's channel."""

from dataclasses import replace
from typing import Any

from latchwork.engine.actions.attempts import Attempt, Call
from latchwork.engine.effects import CallRef, Perform
from latchwork.engine.functions.news import News
from latchwork.engine.run.step import StepContext, Waiting

# The key of an attempt's output under which its value is, as JSON text.
VALUE = "value"


def take_outcome(context: StepContext[Attempt], news: News) -> None:
    """Puts the outcome that came on the function's channel where the attempt looks for it."""
    assert context.frame.call
    if outcome := news.outcome_of(context.frame.call.number, context.saved.number):
        context.run.inbox.outcomes[Call(context, context.step).effect_id(context.saved)] = outcome


def addressed(context: StepContext[Any], waiting: Waiting, key: str, is_undo: bool = False) -> Waiting:
    """The same answer, with its attempt sent to the function's code under this idempotency key."""
    site = context.frame.call
    assert site
    call = CallRef(site.function, site.number, is_undo)
    effects = {
        effect_id: replace(effect, call=call, request=effect.request | {"idempotencyKey": key})
        for effect_id, effect in waiting.effects.items()
        if isinstance(effect, Perform)
    }
    return replace(waiting, effects=effects)
