"""An OpenAI-compatible chat server on loopback, which plays the agents of examples/agent from a script."""

import json
import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY, TOKENS = "key-for-the-test", 100
QUESTIONS = ["What does it cost?", "Is it cleaner?", "Who rides it?", "Can it be built?"]


def tool_calls(*calls):
    """The calls have no IDs, as with some servers, so the library makes up random ones."""
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in calls]
    return {"tool_calls": [{"id": "", "type": "function", "function": each} for each in functions]}


def script(prompt, turn, messages):
    """A researcher lists the sources, reads two and a missing one at once, and quotes the first line of each reply."""
    if prompt.startswith("Topic:"):
        return {"content": prompt}
    if prompt not in QUESTIONS:
        return tool_calls(("final_result", {"questions": QUESTIONS}))
    if turn == 0:
        return tool_calls(("list_sources", {}))
    if turn == 1:
        return tool_calls(*(("read_source", {"name": name}) for name in ("costs", "gossip", "history")))
    return {"content": " | ".join(message["content"].splitlines()[0] for message in messages[-3:])}


class ModelServer(ThreadingHTTPServer):
    """Answers with `reply(prompt, turn, messages)`: a message, or a status and an error code."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Chat)
        self.reply, self.calls, self.closing = script, Counter(), threading.Event()

    def environment(self):
        return {
            "OPENAI_BASE_URL": f"http://127.0.0.1:{self.server_port}/v1",
            "OPENAI_API_KEY": KEY,
            "OPENAI_MODEL": "small",
            "PYDANTIC_AI_NO_BANNER": "1",
            "PYDANTIC_AI_NO_VERSION_CHECK": "1",
        }

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=(0.02,)).start()
        try:
            yield self
        finally:
            self.closing.set()
            self.shutdown()
            self.server_close()

    def handle_error(self, request, client_address):
        """A caller that was killed or cancelled has hung up."""


class Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        prompt = next(message["content"] for message in messages if message["role"] == "user")
        turn = sum(message["role"] == "assistant" for message in messages)
        self.server.calls[prompt, turn] += 1
        reply = self.server.reply(prompt, turn, messages)
        if isinstance(reply, dict):
            choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **reply}}
            usage = {"prompt_tokens": TOKENS - 1, "completion_tokens": 1, "total_tokens": TOKENS}
            status, body = 200, {"id": "1", "object": "chat.completion", "created": 1, "model": "small"}
            body |= {"choices": [choice], "usage": usage}
        else:
            status, body = reply[0], {"error": {"code": reply[1], "message": f"refused {KEY}"}}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
