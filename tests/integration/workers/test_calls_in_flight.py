"""The bytes of the calls in flight are bounded, and what is held back starts later."""

from support.large import KIB, noise
from support.waiting import eventually

ITEMS = 500


def test_wide_calls_with_a_large_input_wait_their_turn_and_others_do_not(ns, new_namespace, worker):
    step = {"forEach": {"itemsFrom": "xs", "handler": "item", "parallelism": ITEMS, "resultKey": "all"}}
    ns.run("wide", step, input={"xs": list(range(ITEMS)), "text": noise(240 * KIB)})
    worker.wait_for_calls("item", 300)
    ns.saying("wide", "limits the memory that calls in flight hold")
    other = new_namespace()
    other.hold("small")
    other.finish("small")
    assert len(worker.calls("item")) * 240 * KIB <= 96 * 2**20

    def answer_all():
        for call in worker.calls("item"):
            if call.is_open:
                call.answer({})
        return ns.status("wide")["phase"] == "Completed"

    eventually(answer_all, "every item to be called")
    assert sorted(call.body["index"] for call in worker.calls("item")) == list(range(ITEMS))
