from sim.launch import simulate


def test_no_promise_about_queues_is_broken():
    done = simulate("--queues", "--count", 70)
    assert done.returncode == 0, done.stdout + done.stderr
    for counted in ("schedule 70", "deadlock", "rival", "handover", "clock_jump", "lasting"):
        assert counted in done.stdout
