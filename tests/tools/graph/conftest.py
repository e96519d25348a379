import asyncio

import pytest

from latchwork.client.connection import Connection
from latchwork.tools.graph import load_graph


@pytest.fixture
def call(ns):
    """`call(cancel_tree, "name")` runs a function of the graph package on the test's namespace."""

    async def connected(function, *args, kubeconfig=ns.cluster.kubeconfig, **options):
        async with Connection(ns.name, kubeconfig=kubeconfig) as connection:
            return await function(connection, *args, **options)

    return lambda *args, **options: asyncio.run(connected(*args, **options))


@pytest.fixture
def why(call):
    """The sentence alone."""

    def ask(name, **options):
        return call(load_graph, name, blocking_only=True, **options).why

    return ask
