"""What the API server sends, and whether it agrees with what Latchwork accepts."""

import json
from datetime import datetime

import orjson
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fuzz.inputs import examples, integers, json_objects, keys, reals, soup, storable_objects, typed, written
from latchwork.api.failures import StepFailure
from latchwork.api.json_values import read_output
from latchwork.api.times import seconds
from latchwork.kube import decoding
from latchwork.model.definition.references import as_name
from support.namespace import API_VERSION, manifest

STEPS = [{"set": {}}]


@examples(50)
@given(written(storable_objects))
def test_an_ordinary_object_is_decoded_as_it_is(body):
    assert typed(decoding.loads(body)) == typed(json.loads(body))


@examples(40)
@given(
    storable_objects, keys, st.sampled_from([64, 198, 199, 200, 253, 254, 255, 256, 1023, 1024, 9000]), st.booleans()
)
def test_a_deep_object_spoils_no_other(neighbour, key, depth, as_lists):
    opener, closer = ("[", "]") if as_lists else (f"{{{json.dumps(key)}:", "}")
    beside = json.dumps(neighbour)
    decoded = decoding.loads(f'{{"items":[{beside},{opener * depth}{10**19}{closer * depth},{beside}]}}'.encode())
    first, deep, last = orjson.loads(orjson.dumps(decoded))["items"]
    assert typed(first) == typed(last) == typed(neighbour)
    for _ in range(min(depth, 190)):
        deep = deep[0 if as_lists else key]
    assert depth > 190 or deep == 10**19


@pytest.fixture(scope="module")
def dry_run(api):
    def create(name, spec, kind="Workflow"):
        body = orjson.dumps(manifest(name, spec) | {"kind": kind})
        url = f"{kind.lower()}s?dryRun=All"
        reply = api.post(
            version=API_VERSION, namespace="default", url=url, data=body, headers={"Content-Type": "application/json"}
        )
        assert reply.status_code in (201, 422), reply.text
        return reply

    return create


@examples(60)
@given(written(json_objects() | st.fixed_dictionaries({"numbers": st.lists(reals) | st.lists(integers, max_size=1)})))
@example(b'{"a": 1e19, "b": 9223372036854775808.0, "c": -1e19, "d": 1e20, "e": "10000000000000000000"}')
def test_an_accepted_output_comes_back_exactly(dry_run, body):
    try:
        output = read_output(body)
    except StepFailure as failure:
        assert "outside 64 bits" in failure.message
    else:
        returned = decoding.loads(dry_run("run", {"steps": STEPS, "input": output}).content)
        assert typed(returned["spec"]["input"]) == typed(output)


def accepts(read, *arguments):
    try:
        read(*arguments)
    except (StepFailure, ValueError):
        return False
    return True


@examples(30)
@given(soup("1s", "0.5", "9" * 30, "ms", "d", "1", "\n", "٣", " ", max_size=3))
def test_it_takes_the_same_durations(dry_run, text):
    assert dry_run("run", {"steps": [{"handler": "a", "timeout": text}]}).ok == accepts(seconds, text)


@examples(30)
@given(soup("a", "0", "b" * 31, *"-.A\n", max_size=4))
def test_it_takes_the_same_names(dry_run, name):
    assert dry_run(name, {"steps": STEPS}).ok == accepts(as_name, name, "key")


@examples(40)
@given(
    soup(*(f"%{letter}" for letter in "YyGmdHIMSjUVWuwF"), *"a-.", "%b", "%%", max_size=5),
    st.integers(61, 65),
    st.datetimes(datetime(2000, 1, 1)),
)
def test_a_name_format_is_taken_only_if_its_runs_can_be_created(dry_run, name_format, length, tick):
    name = "c" * 30
    name_format = "f" * (length - len(f"{name}-{tick.strftime(name_format)}")) + name_format
    run = f"{name}-{tick.strftime(name_format)}"
    spec = {"schedule": "@daily", "nameFormat": name_format, "workflow": {"spec": {"steps": STEPS}}}
    assert dry_run(name, spec, "CronWorkflow").ok == dry_run(run, {"steps": STEPS}).ok
