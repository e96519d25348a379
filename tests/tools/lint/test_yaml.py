"""Manifests read as kubectl reads them."""

import json

from latchwork.files.documents import to_yaml
from latchwork.files.manifests import parse_manifests

SCALARS = [
    *("0X1F", "0x1f", "-0x1F", "0B11", "0O17", "017", "08", "0x", "1_000", "1__0", "_1", "+1", "1e3", "1.", ".5", "1e"),
    *(
        "1e999",
        "12:30",
        "2030-01-01",
        "y",
        "No",
        "oN",
        "~",
        "nULL",
        "=",
        "!!str 1",
        "!!float 1",
        "! 1",
        "!!binary YQ==",
    ),
]
OBJECTS = [
    *("{a: 2, <<: {a: 1}}", "{<<: {a: 1}, a: 2}", "{<<: [{a: 1}, {a: 2, b: 3}]}", "{a: <<}", "[&x 1, &x 2, *x]"),
    "{0x10: a, on: b, 1.50: c, 1e7: d}",
    *("!!set {a, b}", "!!timestamp 2030-01-01"),
]
HEAD = "apiVersion: latchwork.dev/v1alpha1\nkind: Workflow\nmetadata: {name: a}\nspec:\n  input:\n"


def by_kubectl(cluster, text):
    done = cluster.kubectl("label", "--local", "-f", "-", "a=b", "-o", "json", stdin=text)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["spec"]["input"]


def test_values_are_kubectls(cluster):
    text = HEAD + "".join(f"    {json.dumps(f'for {value}')}: {value}\n" for value in SCALARS + OBJECTS)
    [manifest] = parse_manifests(text, "a.yaml")
    assert manifest["spec"]["input"] == by_kubectl(cluster, text)
    assert manifest["spec"]["input"]["for 0X1F"] == 31
    assert manifest["spec"]["input"]["for {a: 2, <<: {a: 1}}"] == {"a": 1}


def test_text_that_is_written_stays_text_for_kubectl(cluster):
    [manifest] = parse_manifests(HEAD, "a.yaml")
    manifest["spec"]["input"] = texts = {value: value for value in [*SCALARS, "\u00a0a", "a:\u00a0b"]}
    assert by_kubectl(cluster, to_yaml(manifest)) == texts
    assert parse_manifests(to_yaml(manifest), "a.yaml") == [manifest]
