import gc

from latchwork import workflow
from latchwork.model.snapshot import Snapshot
from latchwork.testing import Sandbox


def test_a_parked_run_keeps_one_copy_of_its_object():
    with Sandbox() as box:
        box.dispatch(workflow("waiter").wait_for_workflow("absent"))
        box.advance("1m")
        [tracked] = box._controller.reconciler.tracked_objects.values()
        assert tracked.latest.phase == "WaitingForWorkflows"
        gc.collect()
        copies = [each for each in gc.get_objects() if type(each) is Snapshot and each.key is tracked.key]
        assert copies == [tracked.latest]
