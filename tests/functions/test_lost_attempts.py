"""An attempt that was running when a connection was lost counts as lost only in its own execution."""

from unittest.mock import Mock

import pytest

from latchwork.controller.functions.attempts import Attempts
from latchwork.engine.effects import Succeeded
from latchwork.model.functions.protocol import Call


@pytest.mark.parametrize("is_retried", [False, True])
def test_a_lost_attempt_is_not_held_against_the_call_that_has_its_number_after_a_retry(is_retried):
    attempts, channel, news = Attempts("worker"), Mock(), Mock()
    attempts.connect(channel, news)
    attempts.on_call(Call(call=4, name="search", kind="step", attempt=2))
    assert attempts.disconnect(channel, is_lost=True)

    attempts.connect(Mock(), Mock() if is_retried else news)
    attempts.on_call(Call(call=4, name="search", kind="step", attempt=1))
    assert attempts.on_ended(4, 1, Succeeded({}), 0) == is_retried
