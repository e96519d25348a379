"""Graphs and blocks, with what they cost in CPU, writes and memory."""

from latchwork.api.limits import MAX_STEPS

_LANES = 4


async def graph(rig):
    """Ten times the usual size is cut to the limit of 256 steps."""
    names = [f"step-{number}" for number in range(min(rig.size, MAX_STEPS))]
    shapes = {
        "all side by side": [[] for _ in names[1:]] + [names[:-1]],
        "four lanes": [[names[number - _LANES]] if number >= _LANES else [] for number in range(len(names))],
    }
    for shape, needs in shapes.items():
        run = shape.replace(" ", "-")
        steps = [
            {"name": name, "needs": needed, "handler": "make-state", "args": {"bytes": 10}, "resultKey": name}
            for name, needed in zip(names, needs, strict=True)
        ]
        async with rig.costing(shape):
            await rig.ns.run(run, *steps)
            state = await rig.ns.result(run)
        assert state.keys() == set(names)


async def block_items(rig):
    items = list(range(rig.size))
    steps = [{"name": name, "handler": "double", "keys": [], "resultKey": name} for name in "abc"]
    each = {"forEach": {"itemsFrom": "items", "block": "three"}}
    async with rig.costing("a block of three handlers"):
        await rig.ns.run("each", each, blocks=[{"name": "three", "steps": steps}], input={"items": items})
        state = await rig.ns.result("each")
    outputs = [result["output"] for result in state["results"]["results"]]
    assert outputs == [{key: {"doubled": item * 2} for key in "abc"} for item in items]
