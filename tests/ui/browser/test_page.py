"""The page in a real browser, against a real cluster."""

import json

from selenium.webdriver.support.select import Select

from support.waiting import eventually
from support.worker import Reply, failure

HOSTILE = "</pre><img src=x onerror=\"document.title='owned'\"><script>alert(1)</script> &amp; ${1} \u202e"


def test_the_graph_marks_the_blocking_path_and_follows_changes(ns, page, browser):
    ns.hold("facts", "legal")
    ns.run("synthesis", {"waitForWorkflows": {"names": ["facts", "legal"]}})
    ns.run("publish", {"name": "wait", "waitForWorkflow": {"name": "synthesis"}})
    ns.finish("facts")
    ns.parked("synthesis", "legal")
    browser.get(page.address)
    browser.click('#runs a[href="#run=publish"]')
    browser.lists(".node.blocking .name", "publish", "synthesis", "legal")
    browser.lists('.node[data-phase="Completed"] .name', "facts")
    browser.lists(".edge.blocking", "waits for", "waits for")
    browser.shows("#why", "publish waits for synthesis")
    browser.lists("#timeline .step", "wait")
    colours = {
        browser.element(f'.node[href="#run={name}"] .phase').value_of_css_property("color")
        for name in ("facts", "legal", "publish")
    }
    assert len(colours) == 3

    ns.finish("legal", {"verdict": "clear"})
    browser.lists("#run-phase", "Completed")
    browser.lists(".edge.blocking")
    browser.click('.node[href="#run=synthesis"]')
    browser.lists("#run-name", "synthesis")
    browser.shows("#state", '"verdict": "clear"')

    assert page.token not in browser.current_url
    loaded = browser.execute_script("return performance.getEntriesByType('resource').map((each) => each.name)")
    assert loaded and all(url.startswith(f"{page.origin}/") for url in loaded)
    browser.refresh()
    browser.lists("#run-name", "synthesis")
    ns.delete("synthesis")
    browser.shows("#placeholder", "synthesis")


def test_the_sums_are_shown_beside_the_budget(ns, worker, page, browser):
    ns.run("w", {"handler": "think"}, budget={"usd": 5})
    browser.get(page.address)
    browser.click('#runs a[href="#run=w"]')
    browser.lists("#run-spent", "Spent: 0 of 5 usd")
    worker.open_call().answer(Reply(200, {}, {"Latchwork-Spent": "usd=0.1, tokens=900, <b>=1"}))
    browser.shows("#run-spent", "Spent: 900 tokens, 0.1 of 5 usd. Not counted: step think: '<b>=1'")


def test_the_list_filters_by_text_and_phase(ns, page, browser):
    ns.hold("eu-build", "eu-test", "us-build")
    ns.fail("eu-test")
    browser.get(page.address)
    browser.lists("#runs .name", "eu-build", "eu-test", "us-build")
    browser.element("#search").send_keys("eu-")
    browser.lists("#runs .name", "eu-build", "eu-test")
    Select(browser.element("#phase")).select_by_value("Failed")
    browser.lists("#runs .name", "eu-test")
    ns.fail("eu-build")
    browser.lists("#runs .name", "eu-build", "eu-test")


def test_approve_reject_retry_and_cancel(ns, page, browser):
    def confirm(action):
        browser.click(f"#{action}")
        browser.click("#go")
        eventually(lambda: not browser.element("#confirm").is_displayed(), lambda: browser.texts("#refusal"))

    ns.worker.on("flaky", failure("not today"), {})
    ns.template(
        "review",
        {"name": "editor", "waitForDecision": {"resultKey": "editor", "correlationKey": "draft.id"}},
        {
            "name": "lawyer",
            "waitForDecision": {"resultKey": "lawyer", "match": {"role": "lawyer"}, "onReject": "Continue"},
        },
        {"handler": "flaky"},
        {"delay": "1h"},
    )
    ns.run("article", templateName="review", input={"draft": {"id": 7}})
    browser.get(f"{page.address}&run=article")
    confirm("approve")
    browser.shows("#timeline", "lawyerWaiting")
    confirm("reject")
    browser.lists("#actions button", "Retry")
    state = ns.status("article")["state"]
    assert (state["editor"]["outcome"], state["lawyer"]) == (
        "approved",
        {"outcome": "rejected", "data": {"role": "lawyer"}, "by": "admin"},
    )
    confirm("retry")
    browser.lists("#run-phase", "Delayed")
    confirm("cancel")
    browser.lists("#run-phase", "Cancelled")
    browser.lists("#actions button")


def test_hostile_text_stays_text(ns, page, browser):
    step, state = "<img src=x onerror=alert(1)>", {HOSTILE: HOSTILE, "long": "W" * 5000}
    ns.worker.on("fails", failure(HOSTILE + "W" * 500))
    ns.run("hostile", {"name": step, "handler": "fails"}, input=state)
    ns.run("listener", {"waitForSignal": {"name": HOSTILE}})
    ns.failed("hostile", "StepFailed")
    browser.get(f"{page.address}&run=hostile")
    for selector in ("#run-message", "#why", "#state"):
        browser.shows(selector, "<script>alert(1)</script>")
    assert "\u202e" not in browser.texts("body")[0]
    browser.shows(".node", step)
    browser.lists("#timeline .step", step)
    browser.shows("#runs", step)
    assert json.loads(browser.texts("#state")[0]) == state
    assert browser.execute_script(
        "return [document.body, document.querySelector('main')].every((each) => each.scrollWidth <= each.clientWidth)"
    )

    browser.click('#runs a[href="#run=listener"]')
    browser.shows(".node .name", "<script>alert(1)</script>")
    browser.lists("#actions button", "Cancel run")
    browser.get(f"{page.origin}/#run=<img src=x>")
    eventually(browser.element("#placeholder").is_displayed, "the wrong name to be refused")
    assert browser.texts("nav img, main img, body script") == []
    assert browser.title == "Latchwork"


def test_a_group_folds_into_counts_and_a_run_may_wait_for_itself_later(ns, page, browser):
    ns.group("crawl", [{"page": number} for number in range(30)], {"waitForSignal": {"name": "go"}})
    ns.members("crawl", 30)
    ns.run("index", {"waitForWorkflowGroup": {"name": "crawl"}}, {"waitForWorkflow": {"name": "index"}})
    browser.get(f"{page.address}&run=index")
    browser.shows(".node", "30 active")
    assert len(browser.texts(".node")) < 30


def test_without_the_token_it_says_what_to_do(ns, page, browser):
    ns.hold("private")
    browser.get(f"{page.origin}/#token=stale")
    browser.shows("#trouble", "open the address that latchwork printed")
    assert browser.texts("#runs li") == []
    browser.get(page.address)
    browser.lists("#runs .name", "private")
    browser.lists("#trouble", "")


def test_one_of_several_gates_is_chosen(ns, page, browser):
    each = {"itemsFrom": "regions", "block": "deploy", "input": {"region": "item"}}
    blocks = [{"name": "deploy", "steps": [{"name": "gate", "waitForDecision": {"correlationKey": "region"}}]}]
    ns.run("w", {"name": "roll-out", "forEach": each}, {"delay": "1h"}, blocks=blocks, input={"regions": ["eu", "us"]})
    ns.until("w", phase="WaitingForSignal")
    seen = page.get("runs/w")
    browser.get(f"{page.address}&run=w")
    browser.lists('.edge[data-relation="then"]', "then")
    browser.click("#approve")
    eventually(browser.element("#gate").is_displayed, "the choice of gates")
    Select(browser.element("#gate")).select_by_visible_text("roll-out[1]/gate")
    eventually(lambda: '"us"' in browser.element("#data").get_attribute("value"), "the chosen gate's data")
    browser.click("#go")
    eventually(lambda: [gate["step"] for gate in page.get("runs/w")["gates"]] == ["roll-out[0]/gate"], "one gate")
    assert "moved on" in page.act(seen, "approve", '{"region": "eu"}', gate=1).text


def test_a_call_s_progress_is_drawn_as_text_and_a_bar(ns, worker, page, browser):
    worker.on("read", Reply(202, {"progress": {"text": "<b>pages", "done": 6, "total": 9}}, {"Retry-After": "60"}))
    ns.run("w", {"handler": "read"})
    browser.get(page.address)
    browser.click('#runs a[href="#run=w"]')
    browser.lists("#timeline .activity", "<b>pages (6/9)")
    assert browser.execute_script("return document.querySelector('#timeline progress').position") == 6 / 9
