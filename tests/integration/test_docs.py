"""What the README and the pages show is true. Pages with tests of their own are only checked here for form."""

import re
import shlex
import subprocess
import sys

import pytest
import typer
import yaml

from latchwork.api.kinds import KINDS
from latchwork.api.steps.step import Step
from latchwork.cli.main import app
from latchwork.testing import Sandbox
from support.snippets import ROOT, blocks

PAGES = [
    str(path.relative_to(ROOT)) for pattern in ("*.md", "docs/*.md", "examples/**/*.md") for path in ROOT.glob(pattern)
]
OUR_KINDS = {kind.name for kind in KINDS.values()}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", (ROOT / page).read_text())
    assert [target for target in targets if not (ROOT / page).parent.joinpath(target).exists()] == []


def anchors(file):
    headings = re.findall(r"(?m)^#+ (.*)", file.read_text().lower())
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_to_sections_lead_to_a_heading(page):
    file = ROOT / page
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", file.read_text())
    assert [(to, name) for to, name in links if name not in anchors(file.parent / to if to else file)] == []


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if page.startswith("docs/") and page not in (ROOT / "README.md").read_text()] == []


def test_the_api_server_accepts_every_manifest_and_every_step_is_valid(ns):
    documents = [doc for page in PAGES for block in blocks(page, "yaml") for doc in yaml.safe_load_all(block)]
    manifests = [doc for doc in documents if isinstance(doc, dict) and doc.get("kind") in OUR_KINDS]
    steps = [step for doc in documents for step in (doc if isinstance(doc, list) else doc.get("steps", ()))]
    assert len(manifests) > 5
    assert len([Step.model_validate(step) for step in steps]) > 5
    for manifest in manifests:
        manifest["metadata"].pop("namespace", None)
    ns.kubectl("create", "--dry-run=server", "-f", "-", stdin=yaml.safe_dump_all(manifests))


def test_every_latchwork_command_and_flag_exists():
    commands = typer.main.get_command(app).commands
    lines = (
        line
        for page in PAGES
        for kind in ("sh", "console")
        for block in blocks(page, kind)
        for line in block.splitlines()
    )
    uses = [
        shlex.split(m[1], comments=True)
        for line in lines
        if (m := re.match(r"(?:\$ )?(?:\S*/)?latchwork ([a-z][^|&>\\]*)", line))
    ]
    assert len(uses) > 5
    for name, *words in uses:
        known = {flag for parameter in commands[name].params for flag in (*parameter.opts, *parameter.secondary_opts)}
        assert {word.partition("=")[0] for word in words if re.match("--?[a-z]", word)} <= known | {"--help"}, name


def test_the_handlers_of_the_workers_page():
    indexed, names = [], {}
    names["add_to_index"] = indexed.append
    exec("\n".join(blocks("docs/workers.md", "python")), names)
    steps = [
        {"handler": "split-text"},
        {"forEach": {"itemsFrom": "paragraphs", "handler": "count-words"}},
        {"handler": "index-pages"},
    ]
    spec = {"input": {"text": "One two.\n\nThree.", "pages": ["a"]}, "steps": steps}
    with Sandbox(names["worker"]) as box:
        box.apply({"apiVersion": "latchwork.dev/v1alpha1", "kind": "Workflow", "metadata": {"name": "w"}, "spec": spec})
        assert [result["output"] for result in box.result("w")["results"]["results"]] == [{"words": 2}, {"words": 1}]
    assert indexed == ["a"]


def test_the_test_that_the_page_on_testing_shows(ns):
    [source], names = blocks("docs/testing.md", "python"), {}
    exec(source, names)
    names["test_a_waiter_sees_the_result"](ns)
    assert ns.names() == ["editorial", "research"]


def test_the_commands_of_the_page_on_run_control(ns):
    suspend, cancel, retry = (shlex.split(block)[1:] for block in blocks("docs/run-control.md", "sh"))
    ns.run("release", {"delay": "1h"})
    ns.hold("research")
    ns.fail("research")
    ns.kubectl(*suspend)
    ns.until("release", phase="Suspended")
    ns.kubectl(*cancel)
    ns.until("release", phase="Cancelled")
    ns.kubectl(*retry)
    assert ns.finish("research", {"v": 1}) == {"v": 1}


def test_importing_the_package_for_a_worker_loads_no_cluster_client():
    check = "import latchwork, sys; latchwork.Worker; print(sorted({'kopf', 'kubernetes'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout == "[]\n"
