"""A template is read once, when its run or group starts."""

from support.namespace import Group, Template


def test_a_run_is_pending_until_its_template_exists(ns):
    ns.run("run", templateName="late", input={"a": 1})
    assert "late" in ns.until("run", phase="Pending", reason="TemplateNotFound")["message"]
    ns.template("late", {"set": {"b": 2}})
    assert ns.completed("run") == {"a": 1, "b": 2}
    assert ns.status("run")["template"] == {"name": "late", "generation": 1}


def test_edits_and_deletion_do_not_reach_a_started_run(ns, worker):
    ns.template("t", {"handler": "hold"}, {"set": {"version": 1}}, worker="from-template")
    ns.run("old", templateName="t")
    assert worker.open_call(run="old").worker == "from-template"
    ns.patch("t", {"spec": {"steps": [{"set": {"version": 2}}]}}, Template)
    ns.run("new", templateName="t")
    assert ns.completed("new") == {"version": 2}
    assert ns.status("new")["template"]["generation"] == 2
    ns.delete("t", Template)
    assert ns.finish("old") == {"version": 1}


def test_later_members_of_a_group_run_the_template_that_it_started_with(ns, worker):
    ns.group("group", [0, 1], templateName="t", parallelism=1)
    ns.until("group", kind=Group, phase="Pending", reason="TemplateNotFound")
    ns.template("t", {"handler": "hold"}, {"set": {"version": 1}})
    first = worker.open_call()
    ns.delete("t", Template)
    ns.finish(first.run)
    assert ns.finish(ns.members("group", 2)[1]) == {"item": 1, "version": 1}


def test_a_template_of_another_namespace_is_not_found(ns, new_namespace):
    new_namespace().template("theirs", {"set": {"a": 1}})
    ns.run("run", templateName="theirs")
    ns.until("run", phase="Pending", reason="TemplateNotFound")
