from latchwork.api.steps.definition import Definition
from latchwork.api.steps.walk import walk

DEFINITION = {
    "steps": [{"name": "a", "block": "b"}, {"name": "c", "set": {}}],
    "finally": [{"name": "d", "set": {}}],
    "blocks": [{"name": "b", "steps": [{"name": "e", "set": {}}]}],
}


def test_a_manifest_and_its_model_have_the_same_steps_at_the_same_places():
    expected = [("a", ("steps", 0)), ("c", ("steps", 1)), ("d", ("finally", 0)), ("e", ("blocks", 0, "steps", 0))]
    assert [(placed.step["name"], placed.location) for placed in walk(DEFINITION)] == expected
    assert [(placed.step.name, placed.location) for placed in walk(Definition.model_validate(DEFINITION))] == expected
