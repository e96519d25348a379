import pytest

from latchwork.api.errors import LatchworkError
from latchwork.controller.process import Options
from support.chart import render


def test_an_unlisted_kind_fails_the_step_and_says_what_to_do(ns):
    ns.run("w", {"waitForResource": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "d", "until": "true"}})
    assert "--watch apps/v1/" in ns.until("w", phase="Failed")["message"]


@pytest.mark.parametrize("kind", ["v1/secrets", "v1/Secrets", "v1/secrets/", "v1/%73ecrets"])
def test_secrets_cannot_be_listed(kind):
    with pytest.raises(LatchworkError):
        Options(watch=(kind,))


def test_the_chart_grants_reading_of_listed_kinds():
    rules = render(watch=["v1/configmaps", "argoproj.io/v1alpha1/workflows"])["ClusterRole", "latchwork-operator"]
    for group, plural in (("", "configmaps"), ("argoproj.io", "workflows")):
        assert {"apiGroups": [group], "resources": [plural], "verbs": ["get", "list", "watch"]} in rules["rules"]
