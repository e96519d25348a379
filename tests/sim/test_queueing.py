from sim.launch import simulate


def test_no_promise_about_queues_is_broken():
    done = simulate("--queues", "--count", 100)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "schedule 100" in done.stdout and "deadlock" in done.stdout
