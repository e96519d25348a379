"""The Python SDK."""

import asyncio

from benchmarks.features.rig import REPEATS
from latchwork import AsyncClient, workflow

_SINGLE_CALLS = 21


async def dispatching(rig):
    double = workflow("double").compute({"n": "state.n * 2"})
    async with AsyncClient(rig.ns.name, kubeconfig=rig.ns.cluster.kubeconfig) as client:

        async def one(number):
            assert await (await client.dispatch(double, {"n": number})).result() == {"n": number * 2}

        await one(0)
        with rig.timing("`dispatch` and `result` of all at once"):
            await asyncio.gather(*map(one, range(rig.size)))
        for number in range(_SINGLE_CALLS):
            with rig.timing("`dispatch` and `result` of one more"):
                with rig.timing("`dispatch` of one more"):
                    run = await client.dispatch(double, {"n": number})
                assert await run.result() == {"n": number * 2}


async def building(rig):
    for _ in range(REPEATS):
        with rig.timing("adding the steps, then `to_yaml`"):
            builder = workflow("long")
            for number in range(rig.size):
                builder = builder.then(f"step-{number}", when=f"state.n > {number}")
            text = builder.to_yaml()
        assert text.count("handler:") == rig.size
