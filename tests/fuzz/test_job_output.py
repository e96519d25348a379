"""What a job leaves in its file and its log, and what its pod's status may hold."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzz.inputs import assert_one_line, bodies, examples, soup, storable_objects, texts, typed, written
from latchwork.api.failures import StepFailure
from latchwork.controller.jobs.logs import tail_of
from latchwork.controller.jobs.outcomes import Exited, Waiting, of_pod, output_from_file, output_from_log
from latchwork.engine.effects import Failed

blanks = soup(" ", "\n", "\r\n", "\t", max_size=3)


def as_the_kubelet_reports(file, limit):
    return Exited("main", file[-limit:].decode(errors="replace"), limit)


@examples(80)
@given(written(storable_objects), st.integers(0, 40), st.integers(8, 80))
def test_a_file_is_read_whole_or_found_too_long(body, padding, limit):
    file = body + b"\n" * padding
    try:
        output = output_from_file(as_the_kubelet_reports(file, limit))
    except StepFailure as failure:
        assert failure.reason == "LimitExceeded" and len(file) > limit
    else:
        assert typed(output) == typed(json.loads(body))


@examples(20)
@given(st.sampled_from(["", "\ufeff"]), blanks)
def test_a_blank_file_is_no_output(start, blank):
    assert output_from_file(Exited("main", start + blank, 4096)) == {}


@examples(50)
@given(st.binary(), storable_objects, st.booleans(), blanks)
def test_the_last_line_is_read_whatever_came_before(earlier, output, ascii_only, blank):
    log = earlier + b"\n" + (json.dumps(output, ensure_ascii=ascii_only) + blank).encode()
    assert typed(output_from_log(log)) == typed(output)


@examples(80)
@given(bodies)
@pytest.mark.parametrize("read", [output_from_log, lambda file: output_from_file(as_the_kubelet_reports(file, 4096))])
def test_any_output_is_an_object_or_is_refused_in_one_line(read, body):
    try:
        assert type(read(body)) is dict
    except StepFailure as failure:
        assert failure.reason in ("InvalidOutput", "LimitExceeded")
        assert_one_line(failure.message)


@examples(50)
@given(st.binary(max_size=8), st.integers(0, 600))
def test_the_tail_of_any_log_fits_and_ends_with_the_last_line(piece, repeats):
    tail = tail_of(piece * repeats + b"\nthe last line\n")
    assert len(tail.encode()) <= 1024 and tail.endswith("the last line")
    assert len(tail_of(piece * repeats).encode()) <= 1024


def some_of(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


reasons = st.sampled_from(["Evicted", "OOMKilled", "ErrImagePull", "InvalidImageName", "CrashLoopBackOff", "Other"])
states = (
    some_of(running=st.just({}))
    | some_of({"waiting": some_of(reason=reasons, message=texts)})
    | some_of({"terminated": some_of({"exitCode": st.sampled_from([0, 1])}, reason=reasons, message=texts)})
)
condition = {
    "type": st.sampled_from(["DisruptionTarget", "PodScheduled"]),
    "status": st.sampled_from(["True", "False"]),
}
# Only what the API requires is always there.
statuses = some_of(
    phase=st.sampled_from(["Pending", "Running", "Succeeded", "Failed"]),
    reason=reasons,
    message=texts,
    conditions=st.lists(some_of(condition, message=texts), max_size=2),
    initContainerStatuses=st.tuples(some_of({"name": st.just("init")}, state=states)),
    containerStatuses=st.tuples(some_of({"name": st.just("main")}, state=states)),
)


@examples(150)
@given(statuses)
def test_a_pod_succeeds_only_by_its_main_container_and_is_explained_in_one_line(status):
    outcome = of_pod(
        {"metadata": {"name": "pod"}, "spec": {"containers": [{"name": "main"}]}, "status": status}, "main"
    )
    if isinstance(outcome, Exited):
        assert status["containerStatuses"][0]["state"]["terminated"]["exitCode"] == 0
        assert status.get("reason") != "Evicted"
    elif isinstance(outcome, Failed):
        assert_one_line(outcome.message)
    else:
        assert status.get("phase") != "Failed"
        assert_one_line(outcome.why if isinstance(outcome, Waiting) else "")
