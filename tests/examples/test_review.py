"""examples/review"""


def in_review(ns, revision):
    status = ns.until("notice", lambda status: status["state"]["revision"] == revision, phase="WaitingForSignal")
    return status["state"]["draft"]


def test_a_rejected_draft_is_revised_and_only_the_approved_revision_is_published(ns, example):
    apply = example("review")
    apply("workflow")
    assert "Internal" in in_review(ns, 1)

    # Sent before revision 2 exists, so it approves neither that one nor revision 1.
    apply("approve", "reject")
    assert in_review(ns, 2) == (
        "# Winter timetable\n"
        "- From 1 November the last ferry leaves at 21:30.\n"
        "- The 15:30 school sailing becomes permanent."
    )

    ns.kubectl("delete", "workflowsignal", "notice-approve-2")
    reviewed = in_review(ns, 2)
    apply("approve")
    state = ns.completed("notice")
    assert (state["published"], state["revision"]) == (reviewed, 2)
