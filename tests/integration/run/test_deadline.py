"""`deadline` bounds the whole run."""


def test_it_stops_the_action_in_flight(ns, worker):
    ns.run("run", {"handler": "slow"}, deadline="1s")
    call = worker.wait_for_calls("slow", 1)[0]
    message = ns.failed("run", "DeadlineExceeded")["message"]
    assert "slow" in message
    assert "1s" in message
    call.wait_for_hang_up()


def test_parked_and_suspended_time_count(ns):
    ns.run("parked", {"waitForWorkflow": {"name": "absent"}}, deadline="300ms")
    ns.run("suspended", {"handler": "work"}, deadline="300ms", suspend=True)
    assert "absent" in ns.failed("parked", "DeadlineExceeded")["message"]
    ns.failed("suspended", "DeadlineExceeded")
