"""Runs one function in a Sandbox."""

import pytest

import latchwork
from latchwork.testing import Sandbox


def sandbox(*functions, concurrency=100, **options):
    worker = latchwork.Worker(concurrency=concurrency)
    return Sandbox(worker, **options), *map(worker.function, functions)


def result(function, input=None, **options):
    box, served = sandbox(function, **options)
    with box:
        return box.result(box.dispatch(served, input))


def failure(function, input=None, **options):
    with pytest.raises(latchwork.WorkflowFailed) as failed:
        result(function, input, **options)
    return failed.value
