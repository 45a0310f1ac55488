"""Tests of the runner, against a mock of an endpoint."""

import email.utils
import http.server
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from unittest import mock

from planoracle._endpoint import Endpoint, EndpointError, seconds_until
from test_environment import command
from test_planoracle import CHEAP, DEAR, LAMP

KEY = "sk-never-to-be-seen"


def says(content=None, *calls):
    listed = [{"type": "function", "function": {"name": name, "arguments": arguments}} for name, arguments in calls]
    message = {"role": "assistant", "content": content, "tool_calls": listed}
    return 200, {"choices": [{"message": message}], "usage": {"total_tokens": 10}}


SEARCH = says(None, ("search_products", "{}"), ("list_offers", ""))
SUBMIT = says(None, ("submit", json.dumps({"answer": CHEAP})))
# What the mock answers at each turn, by the task's id.
SCRIPTS = {
    "good": [SEARCH, SUBMIT],
    "broken": [says("\ud83d", ("search_products", '{"where": \ud83d'), (None, {"a": float("nan")}), ("fly", "[]")), SUBMIT],
    "empty": [says(), says(""), SUBMIT],
    "words": [SEARCH, says(DEAR)],
    "endless": [SEARCH] * 4,
    "long": [SEARCH, (400, {"error": f"{KEY} is over the maximum context length"})],
}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request))
        code, body, *headers = self.server.answer(request["messages"])
        self.send_response(code)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


def scripted(messages):
    """Like a real endpoint, it refuses broken arguments and a call that has no reply."""
    calls = [call for message in messages for call in message.get("tool_calls", [])]
    is_answered = [call["id"] for call in calls] == [message["tool_call_id"] for message in messages if message["role"] == "tool"]
    if not is_answered or not all(isinstance(json.loads(call["function"]["arguments"]), dict) for call in calls):
        return 400, {"error": "a bad conversation"}
    script = next(script for name, script in SCRIPTS.items() if f'id is "{name}"' in messages[0]["content"])
    return script[sum(message["role"] == "assistant" for message in messages)]


class Runner(unittest.TestCase):
    def setUp(self):
        self.mock = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.mock.requests, self.mock.answer, self.mock.handle_error = [], scripted, lambda *_: None
        threading.Thread(target=self.mock.serve_forever, args=[0.01]).start()
        self.addCleanup(self.mock.server_close)
        self.addCleanup(self.mock.shutdown)
        self.url = f"http://127.0.0.1:{self.mock.server_port}/v1"
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.tasks, self.logs = Path(folder.name, "tasks.jsonl"), Path(folder.name, "logs.jsonl")
        self.tasks.write_text("".join(json.dumps(LAMP | {"id": name}) + "\n" for name in SCRIPTS))
        patch = mock.patch.dict(os.environ, {"OPENAI_API_KEY": KEY, "no_proxy": "*", "PLANORACLE_URL": ""})
        patch.start()
        self.addCleanup(patch.stop)

    def begin(self, *flags):
        line = ["-m", "planoracle.run", self.tasks, self.logs, "--endpoint", self.url, "--model", "m", "--max-turns", "4", *flags]
        return subprocess.Popen([sys.executable, "-B", *line], stderr=subprocess.PIPE, text=True)

    def finish(self, process, status):
        said = process.communicate(timeout=60)[1]  # the server holds this pipe too, so none is left behind
        self.assertEqual(process.returncode, status, said)
        self.assertNotIn(KEY, said + self.logs.read_text())
        self.assertNotIn("Traceback", said)
        return said

    def logged(self):
        return [json.loads(line) for line in self.logs.read_text().splitlines()]

    def assert_whole(self, samples):
        logs = self.logged()
        self.assertCountEqual([log["id"] for log in logs], [f"{name}#{k + 1}" for name in SCRIPTS for k in range(samples)])
        self.assertEqual(command("grade", "--json", self.tasks, self.logs), [log["grade"] | {"answer": log["id"]} for log in logs])

    def test_logs_give_the_live_grades(self):
        faults = [(429, {}, ("Retry-After", "0")), (429, {}), (500, {}), (200, {"choices": []})]
        self.mock.answer = lambda messages: faults.pop() if faults else scripted(messages)
        said = self.finish(self.begin("--samples", "2", "--options", '{"temperature": 0}'), 0)
        self.assertIn("6 of 12 passed, 0 left", said)
        again = self.finish(self.begin("--samples", "2", "--figure", "progress"), 0)  # it plays nothing, and reads the logs
        for figure, summary in (("reward", said), ("progress", again)):
            self.assertIn(f"mean {figure} {sum(log['grade'][figure] for log in self.logged()) / 12:.3f}", summary)
        self.assert_whole(2)
        got = {log["task"]: (log["grade"]["verdict"], log["grade"]["episode"]["bad_calls"], log["stopped"]) for log in self.logged()}
        want = {
            "good": ("pass", 0, None),
            "broken": ("pass", 3, None),
            "empty": ("pass", 2, None),
            "words": ("fail", 0, None),
            "endless": ("fail", 0, "max_turns"),
            "long": ("fail", 0, "context"),
        }
        self.assertEqual(got, want)
        path, authorization, request = self.mock.requests[0]
        self.assertEqual((path, authorization, request["temperature"]), ("/v1/chat/completions", f"Bearer {KEY}", 0))

    def test_a_torn_line_is_played_again(self):
        self.finish(self.begin(), 0)
        whole = self.logs.read_bytes()
        for cut, plays in ((1, False), (40, True)):  # without its line break alone, a log is whole
            self.logs.write_bytes(whole[:-cut])
            self.mock.requests.clear()
            self.finish(self.begin(), 0)
            self.assertEqual((self.logs.read_bytes(), bool(self.mock.requests)), (whole, plays))

    @unittest.skipIf(os.name == "nt", "this needs signals")
    def test_it_resumes_after_ctrl_c(self):
        reached, released = threading.Event(), threading.Event()
        self.addCleanup(released.set)

        def stalling(messages):
            if 'id is "words"' in messages[0]["content"]:
                reached.set()
                released.wait()
            return scripted(messages)

        self.mock.answer = stalling
        process = self.begin("--jobs", "1")
        self.assertTrue(reached.wait(60))
        self.assertIn("another run", self.finish(self.begin(), 2))
        process.send_signal(signal.SIGINT)
        self.assertIn("3 of 3 passed, 3 left", self.finish(process, 130))
        released.set()
        self.finish(self.begin(), 0)
        self.assert_whole(1)

    def test_a_fault_of_the_endpoint_or_a_task_is_no_failure_of_the_model(self):
        self.mock.answer = lambda messages: (503, {}) if 'id is "good"' in messages[0]["content"] else scripted(messages)
        self.tasks.write_text(self.tasks.read_text() + '{"version": 1, "id": "slip", "budgt": {}}\n')
        said = self.finish(self.begin("--retries", "0"), 2)
        self.assertRegex(said, "good#1: .* 503")
        self.assertRegex(said, "slip#1: .*budgt")
        self.assertCountEqual([log["task"] for log in self.logged()], SCRIPTS.keys() - {"good"})

    def test_a_wrong_key_or_a_redirect_stops_the_run(self):
        for answer in ((401, {"error": f"{KEY} is wrong"}), (302, {}, ("Location", self.url))):
            self.mock.answer = lambda _, answer=answer: answer
            self.assertEqual(self.finish(self.begin(), 2).count(f"answered {answer[0]}"), 1)
            self.assertEqual(self.logged(), [])

    def test_another_file_is_left_alone(self):
        other = json.dumps({"task": "good", "id": "good#1", "model": "other", "grade": {"verdict": "pass"}})
        for text in ("notes", '{"task":"good","plan":{}}', other + "\n"):
            self.logs.write_text(text)
            self.assertIn("logs.jsonl:1", self.finish(self.begin(), 2))
            self.assertEqual(self.logs.read_text(), text)

    def test_retry_after_is_kept(self):
        self.mock.answer = lambda _: (429, {}, ("Retry-After", "30"))
        with mock.patch("time.sleep") as sleep, self.assertRaisesRegex(EndpointError, "429"):
            Endpoint(self.url, "m", "", {}, retries=2, timeout=60).complete([], [])
        self.assertEqual(sleep.call_args_list, [mock.call(30)] * 2)
        with mock.patch("time.time", return_value=1000):
            values = [email.utils.formatdate(1007, usegmt=True), "soon", "nan", "-1", "inf"]
            self.assertEqual([seconds_until(value) for value in values], [7, 0, 0, 0, 3600])
