"""examples/release"""

import json

import pytest

REGIONS = ("canada", "europe", "japan")


@pytest.fixture
def apply(example, tmp_path):
    return example("release", RELEASE_DIR=tmp_path)


def live(folder):
    return {file.stem: json.loads(file.read_text())["version"] for file in folder.glob("*.json")}


def notices(folder):
    return sorted(file.read_text() for file in folder.glob("notices/*.txt"))


def test_a_good_release_reaches_every_region_and_a_bad_one_is_rolled_back(ns, apply, tmp_path):
    apply("template", "good")
    ns.until("release-1", phase="WaitingForSignal")
    assert live(tmp_path) == {"canada": "v1"}
    apply("promote-good")
    ns.completed("release-1")
    assert live(tmp_path) == dict.fromkeys(REGIONS, "v1")

    apply("bad")
    ns.until("release-2", phase="WaitingForSignal")
    assert live(tmp_path) == {"canada": "v2", "europe": "v1", "japan": "v1"}
    apply("promote-bad")
    assert ns.failed("release-2", "StepFailed")["step"] == "check-japan"
    assert live(tmp_path) == dict.fromkeys(REGIONS, "v1")
    assert notices(tmp_path) == [
        "release-1 Completed.\n",
        "release-2 Failed. step check-japan: v2 has no price in JPY\n",
    ]


def test_cancelling_at_the_gate_rolls_back_the_first_region_and_notifies(ns, apply, tmp_path):
    apply("template", "good")
    ns.until("release-1", phase="WaitingForSignal")
    ns.cancel("release-1")
    ns.until("release-1", phase="Cancelled")
    assert live(tmp_path) == {}
    [notice] = notices(tmp_path)
    assert notice.startswith("release-1 Cancelled.")


def test_rolling_back_a_deploy_that_never_began_changes_nothing(ns, apply, tmp_path):
    (tmp_path / "canada.json").write_text('{"version": "v0"}')
    ns.run("undo", {"handler": "roll-back", "args": {"region": "canada"}})
    ns.completed("undo")
    assert live(tmp_path) == {"canada": "v0"}
