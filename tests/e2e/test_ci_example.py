"""examples/ci, with real pods and a real volume, where the `restricted` level is enforced."""

from latchwork.files.manifests import read_manifests
from latchwork.local.examples import examples_folder


def test_the_pipeline_publishes_what_it_built(ns, shell_image):
    ns.kubectl("label", "namespace", ns.name, "pod-security.kubernetes.io/enforce=restricted")
    template, run = read_manifests(examples_folder() / "ci/pipeline.yaml")
    template["spec"]["jobDefaults"]["container"]["image"] = shell_image
    ns.apply(template)
    ns.apply(run)
    assert ns.completed("ci-1")["published"] == "greet 1.4.0"
