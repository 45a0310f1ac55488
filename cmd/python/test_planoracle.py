"""Tests against the real server, which $PLANORACLE_BIN names. `go test ./cmd/python` builds it and runs these."""

import contextlib
import http.client
import importlib.util
import json
import os
import pickle
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import planoracle
from planoracle import Client, Error, Server, TRLReward, Undecided

LAMP = {
    "version": 1,
    "id": "lamp",
    "kind": "shopping",
    "products": [{"id": "a", "price": 5}, {"id": "b", "price": 6}],
    "needs": [{"id": "n"}],
    "objective": [{"minimize": "cost"}],
}
CHEAP = 'The first is cheaper.\n```json\n{"plan": {"items": [{"product": "a"}]}}\n```'
DEAR = '{"plan": {"items": [{"product": "b"}]}}'
DEAR_REWARD = 0.5 * 5 / (5 + 1)  # the optimum is 5, and the gap 1
DAY = (Path(__file__).parents[2] / "testdata/examples/sightseeing.yaml").read_text()


def endless() -> dict[str, object]:
    """A day of 150 sights on a grid, with no windows, which no search proves."""
    draw, places = random.Random(1).randint, range(150)
    return {
        "version": 1,
        "id": "endless",
        "kind": "travel",
        "start": {"at": "p0", "time": "08:00"},
        "end": {"at": "p0", "by": "22:00"},
        "budget": {"max": 700},
        "legs": [
            {"from": f"p{i}", "to": f"p{j}", "both_ways": True, "minutes": draw(2, 3) + 2 * (i // 10 - j // 10 + abs(i % 10 - j % 10))}
            for i in places
            for j in range(i)
        ],
        "activities": [
            {"id": f"s{i}", "at": f"p{i}", "minutes": draw(3, 9), "reward": draw(50, 99), "cost": draw(1, 30), "optional": True}
            for i in places
        ],
        "objective": [{"maximize": "reward"}],
    }


def reaching(client: Client) -> dict[str, str]:
    return {"PLANORACLE_URL": client.url, "PLANORACLE_TOKEN": client.token or ""}


class Case(unittest.TestCase):
    def start(self, *flags: str) -> Client:
        server = Server(*flags)
        self.addCleanup(lambda: self.assertEqual(server.close(), 0))
        return server.client


class Rewards(Case):
    def test_trl_takes_strings_and_conversations(self) -> None:
        completions: list[planoracle.Completion] = [
            CHEAP,
            "half an emoji: \ud83d",
            [{"role": "assistant", "content": CHEAP}],
            [{"role": "assistant", "content": [{"type": "text", "text": CHEAP}]}],
            [{"role": "assistant", "content": None}, {"role": "tool", "content": CHEAP}],
            "of another dataset",
            DEAR,
        ]
        tasks = [LAMP, LAMP, json.dumps(LAMP), LAMP, LAMP, None, LAMP]
        reward = pickle.loads(pickle.dumps(TRLReward(self.start())))
        got = reward(prompts=[""] * 7, completions=completions, completion_ids=[[]] * 7, trainer_state=None, task=tasks)
        self.assertEqual(got[:6], [1, 0, 1, 1, 0, None])
        self.assertAlmostEqual(got[6], DEAR_REWARD, places=3)
        self.assertEqual(reward.__name__, "planoracle")
        with self.assertRaisesRegex(ValueError, "no column 'task'"):
            reward(prompts=[""], completions=[CHEAP])

    def test_reasoning_is_no_answer(self) -> None:
        replies = [f"<think>{CHEAP}", f"{DEAR}</think>{CHEAP}", f"<answer>{CHEAP}</answer>{DEAR}", '{"task": "lump", "plan": {}}']
        self.assertEqual(TRLReward(self.start())([""] * 4, replies, task=[LAMP] * 4), [0, 1, 1, 0])

    def test_verl_loads_the_file_and_it_starts_one_server(self) -> None:
        spec = importlib.util.spec_from_file_location("custom_module", planoracle.__file__)
        assert spec and spec.loader
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)

        def score(_: int) -> object:
            return module.compute_score(data_source="lamps", solution_str=CHEAP, ground_truth=json.dumps(LAMP), extra_info={})

        with mock.patch.dict(os.environ, {"PLANORACLE_URL": ""}), ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(score, range(8))), [1.0] * 8)
        with module._own_server() as client:
            self.assertEqual(client.health()["searches_begun"], 1)

    def test_verl_may_have_a_dict(self) -> None:
        with mock.patch.dict(os.environ, reaching(self.start())):
            cheap, dear = (planoracle.compute_score("lamps", answer, LAMP, as_dict=True) for answer in (CHEAP, DEAR))
        self.assertEqual(cheap, {"score": 1, "acc": 1})
        self.assertEqual(dear["acc"], 0)
        self.assertAlmostEqual(dear["score"], DEAR_REWARD, places=3)

    def test_a_copy_of_the_file_works_alone(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(planoracle.__file__, folder)
            script = f"from planoracle import *; print(compute_score('', {CHEAP!r}, {LAMP!r}))"
            self.assertEqual(subprocess.check_output([sys.executable, "-B", "-c", script], cwd=folder, text=True), "1.0\n")

    def test_undecided_is_never_a_silent_zero(self) -> None:
        best = json.dumps(self.start().solve(DAY))
        client = self.start("--work-limit", "2")
        with mock.patch.dict(os.environ, reaching(client)):
            with self.assertRaisesRegex(Undecided, "sightseeing"):
                planoracle.trl_reward([""], [best], task=[DAY])
            with self.assertRaises(Undecided):
                planoracle.compute_score("days", best, DAY)
            self.assertEqual(planoracle.compute_score("days", best, DAY, undecided=0.5), 0.5)
        self.assertEqual(TRLReward(client, undecided="skip")([""], [best], task=[DAY]), [None])
        self.assertEqual(TRLReward(client, column="day", undecided=0.25)([""], [best], day=[DAY]), [0.25])
        with self.assertRaises(ValueError):
            planoracle.compute_score("days", best, DAY, undecided="skip")  # type: ignore[arg-type]


class Calls(Case):
    def test_a_refusal_says_why(self) -> None:
        client = self.start()
        with self.assertRaisesRegex(Error, r"requests\[1\]: task:1:\d+: budgt: unknown field") as caught:
            client.solve_all([LAMP, LAMP | {"budgt": {}}])
        self.assertEqual(caught.exception.code, 422)
        with self.assertRaisesRegex(Error, "token"):
            Client(client.url).health()

    def test_a_batch_over_the_limit_is_split(self) -> None:
        client = self.start("--max-body", "1")
        grades = client.grade_all((LAMP, " " * 300_000 + answer) for answer in [CHEAP, DEAR] * 20)
        self.assertEqual([grade["verdict"] for grade in grades], ["pass", "fail"] * 20)
        with self.assertRaisesRegex(Error, "over the limit"):
            client.grade_all([(LAMP, " " * 2_000_000)])

    def test_a_full_server_is_tried_again(self) -> None:
        client = self.start("--max-in-flight", "1", "--time-limit", "0")
        address = urllib.parse.urlsplit(client.url)
        with contextlib.closing(http.client.HTTPConnection(address.netloc)) as busy:  # its search lasts until it leaves
            busy.request("POST", "/v1/solve", json.dumps({"task": endless()}), {"Authorization": f"Bearer {client.token}"})
            while client.health()["in_flight"] == 0:
                time.sleep(0.001)
            with self.assertRaisesRegex(Error, "requests in flight"):
                Client(client.url, client.token, patience=0).solve(LAMP)
            with mock.patch("time.sleep", side_effect=lambda _: busy.close()) as pause:
                self.assertEqual(client.solve(LAMP)["status"], "optimal")
            pause.assert_called()

    def test_a_failure_to_start_says_why(self) -> None:
        with self.assertRaisesRegex(Error, "PLANORACLE_BIN"):
            Server(binary=str(Path(__file__).with_name("absent")))
        with self.assertRaisesRegex(Error, "status 2"):
            Server("--cache", "-1")


@unittest.skipUnless(hasattr(os, "fork"), "this needs fork and signals")
class Lifetimes(unittest.TestCase):
    def python(self, script: str) -> subprocess.Popen[str]:
        head = f"import os, pickle, signal, sys, time, planoracle\ndef score(): return planoracle.trl_reward([''], [{CHEAP!r}], task=[{LAMP!r}])\n"
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            [sys.executable, "-B", "-c", head + script], stdin=pipe, stdout=pipe, stderr=pipe, text=True, start_new_session=True
        )
        self.addCleanup(process.communicate)
        return process

    def output(self, script: str) -> str:
        """It returns only when the servers have ended too, as they hold the script's standard error."""
        out, said = self.python(script).communicate(timeout=60)
        self.assertEqual(said, "")
        return out

    def test_a_child_shares_the_server_and_cannot_close_it(self) -> None:
        script = """
server = planoracle._own_server()
planoracle._servers.starting.acquire()  # as another thread might
if os.fork() == 0:
    print(score(), planoracle._own_server() is server, server.close(), flush=True)
    os._exit(0)
planoracle._servers.starting.release()
os.wait()
print(score(), server.client.health()["searches_begun"])
"""
        self.assertEqual(self.output(script), "[1.0] True 0\n[1.0] 1\n")

    def test_rewards_are_pickled_after_use(self) -> None:
        script = """
score()
planoracle.trl_reward, planoracle._servers = pickle.loads(pickle.dumps((planoracle.trl_reward, planoracle._servers)))
print(score())
"""
        self.assertEqual(self.output(script), "[1.0]\n")

    @unittest.skipUnless(importlib.util.find_spec("cloudpickle"), "this needs cloudpickle, which Ray pickles with")
    def test_rewards_are_pickled_by_value(self) -> None:
        script = f"""
import cloudpickle, functools, subprocess
score()
cloudpickle.register_pickle_by_value(planoracle)  # as for a file that was loaded by its path
reward = functools.partial(planoracle.compute_score, '', {CHEAP!r}, {LAMP!r})
worker = "import pickle, sys; print(pickle.load(sys.stdin.buffer)())"
subprocess.run([sys.executable, "-B", "-c", worker], input=cloudpickle.dumps(reward))
"""
        self.assertEqual(self.output(script), "1.0\n")

    def test_a_server_that_has_ended_is_replaced(self) -> None:
        self.assertEqual(self.output("planoracle._own_server().close(); print(score())"), "[1.0]\n")

    def test_a_program_that_outlives_ctrl_c_keeps_its_server(self) -> None:
        script = """
signal.signal(signal.SIGINT, lambda *_: None)
with planoracle.Server() as client:
    os.killpg(0, signal.SIGINT)
    print(all(client.health() for _ in range(50)))
"""
        self.assertEqual(self.output(script), "True\n")

    def test_ctrl_c_leaves_no_server_even_if_a_worker_lives_on(self) -> None:
        process = self.python("""
score()
if os.fork() == 0:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.close(2)
    print("ready", flush=True)
    sys.stdin.read()
    os._exit(0)
while True:
    time.sleep(0.01)  # a signal just before a blocking call would be missed
""")
        self.assertEqual(process.stdout.readline(), "ready\n")
        os.killpg(process.pid, signal.SIGINT)
        self.assertIn("KeyboardInterrupt", process.stderr.read())  # it ends when the server does

    def test_ctrl_c_during_the_start_leaves_no_server(self) -> None:
        with mock.patch("planoracle.Client", side_effect=KeyboardInterrupt) as client, self.assertRaises(KeyboardInterrupt):
            Server()
        with self.assertRaisesRegex(Error, "refused"):
            Client(*client.call_args.args).health()
