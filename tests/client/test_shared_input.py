import asyncio

from latchwork.client.connection import Connection
from support.namespace import Group
from support.waiting import eventually


def test_a_member_s_state_includes_the_input_that_it_shares_even_before_it_begins(ns):
    given = {"items": [1], "text": "x" * 100_000}
    ns.template("leaf", {"delay": "24h"})
    ns.run("top", {"startWorkflows": {"itemsFrom": "items", "templateName": "leaf", "inherit": ["text"]}}, input=given)
    [member] = ns.members(eventually(lambda: ns.names(Group), "the group")[0], 1)
    ns.until(member, phase="Delayed")
    body = ns.get(member)
    assert "text" not in body["status"]["state"]

    async def state(run):
        async with Connection(ns.name, kubeconfig=ns.cluster.kubeconfig) as connection:
            return await connection.state(run)

    unbegun = {field: value for field, value in body.items() if field != "status"}
    assert asyncio.run(state(body))["text"] == asyncio.run(state(unbegun))["text"] == given["text"]
