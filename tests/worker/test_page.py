"""The terminal session of docs/workers.md, on a free port and without curl."""

import shlex

from support.snippets import blocks
from worker.serving import answer, serving


def test_trying_a_handler_with_no_cluster(tmp_path):
    [session] = blocks("docs/workers.md", "console")
    start, banner, curl, reply = session.splitlines()
    file = start.removeprefix("$ latchwork worker ").removesuffix(" &")
    _, _, url, _, body = shlex.split(curl)
    (tmp_path / file).write_text(blocks("docs/workers.md", "python")[0])
    with serving(file, tmp_path) as served:
        assert served.banner == banner.replace("8080", str(served.port))
        as_curl_sends = {"Content-Type": "application/x-www-form-urlencoded"}
        sent = served.send("POST", url.removeprefix("127.0.0.1:8080"), body, as_curl_sends)
        assert answer(sent).body.decode() == reply
