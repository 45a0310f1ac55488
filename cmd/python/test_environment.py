"""Tests of episodes, and of their adapter as TRL drives it."""

import inspect
import json
import os
import pickle
import subprocess
import tempfile
import typing
from pathlib import Path
from unittest import mock

from planoracle import Error
from planoracle.environment import Environment
from planoracle.trl import TRLEnvironment, episode_reward
from test_planoracle import CHEAP, DAY, DEAR, DEAR_REWARD, LAMP, Case

SEARCH = {"tool": "search_products"}


def submit(answer):
    return {"tool": "submit", "arguments": {"answer": answer}}


def command(*args):
    done = subprocess.run([os.environ["PLANORACLE_BIN"], *args], capture_output=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def graded_again(tasks, logs):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "tasks.jsonl"), Path(folder, "logs.jsonl")]
        for path, lines in zip(paths, (tasks, logs)):
            path.write_text("".join(json.dumps(line) + "\n" for line in lines))
        return command("grade", "--json", *paths)


def tools_of(environment):
    methods = inspect.getmembers(environment, inspect.ismethod)
    return {method.__name__: method for name, method in methods if name != "reset" and not name.startswith("_")}


class Episodes(Case):
    def test_an_episode_is_played(self):
        environment = Environment(self.start())
        self.assertIn('"lamp"', environment.reset(LAMP))
        found, refused = environment.step([SEARCH, {"tool": "search_products", "arguments": '{"page":'}])
        self.assertEqual(found["result"]["total"], 2)
        self.assertIn("not valid JSON", refused["error"])
        with self.assertRaisesRegex(Error, "not over"):
            environment.log()
        self.assertEqual(environment.step([submit(CHEAP), SEARCH]), [])
        self.assertEqual(environment.close()["verdict"], "pass")
        with self.assertRaisesRegex(Error, "call reset"):
            environment.step(SEARCH)

    def test_logs_give_the_live_grades(self):
        deep = json.loads("[" * 200 + "]" * 200)
        odd = [{"tool": "search_products", "arguments": {"sort": value}} for value in (float("nan"), "\ud83d", deep)]
        environment, logs, grades = Environment(self.start(), max_calls=5), [], []
        for turns in ([], [SEARCH, submit(DEAR)], [[SEARCH] * 6], [*odd, [], submit(CHEAP)]):
            environment.reset(LAMP)
            for turn in turns:
                environment.step(turn)
            grades.append(environment.close())
            logs.append(environment.log())
        self.assertEqual([grade["episode"]["ending"] for grade in grades], ["abandoned", "submitted", "out_of_calls", "submitted"])
        self.assertEqual(graded_again([LAMP], logs), grades)

    def test_no_episode_is_left_open(self):
        client = self.start("--max-episodes", "1")
        client.patience = 0
        with Environment(client) as environment:
            environment.reset(LAMP)
            environment.reset(LAMP)
            with self.assertRaises(Error) as caught:
                Environment(client).reset(LAMP)
            self.assertEqual(caught.exception.code, 503)
        self.assertIn("lamp", Environment(client).reset(LAMP))

    def test_a_turn_is_never_sent_twice(self):
        environment = Environment(self.start())
        environment.reset(LAMP)
        with mock.patch("http.client.HTTPConnection.getresponse", side_effect=ConnectionResetError) as read, self.assertRaises(Error):
            environment.step(SEARCH)
        read.assert_called_once()


class Adapter(Case):
    def test_it_has_the_tools_and_arguments_of_the_engine(self):
        environment, offered = Environment(self.start()), {}
        trip = (Path(__file__).parents[2] / "testdata/examples/two-cities.yaml").read_text()
        for task in (LAMP, DAY, trip):
            environment.reset(task)
            offered |= {tool["name"]: list(tool["parameters"]["properties"]) for tool in environment.tools}
        self.assertEqual({name: list(typing.get_type_hints(tool)) for name, tool in tools_of(TRLEnvironment()).items()}, offered)

    def test_a_batch_is_rewarded(self):
        client = self.start()
        batch = [pickle.loads(pickle.dumps(TRLEnvironment(client))) for _ in range(4)]
        for _ in range(2):  # TRL uses its environments again
            requests = [each.reset(prompt=[], task=task) for each, task in zip(batch, (LAMP, LAMP, LAMP, None))]
            self.assertIn("search_products: Finds products", requests[0])
            self.assertIsNone(requests[3])
            self.assertIn("no argument", json.loads(batch[0].search_products(self="x"))["error"])
            self.assertEqual(batch[0].submit(answer=CHEAP), batch[1].submit(answer=DEAR))  # neither learns its grade
            self.assertIn("over", batch[1].submit(answer=CHEAP))
            rewards = episode_reward(prompts=[], completions=[], environments=[*batch, object()])
            self.assertAlmostEqual(rewards.pop(1), DEAR_REWARD, places=3)
            self.assertEqual(rewards, [1, 0, None, None])
            self.assertEqual(batch[0].environment.grade["episode"]["bad_calls"], 1)

    def test_a_fault_of_the_server_is_no_silent_zero(self):
        adapter = TRLEnvironment(self.start())
        adapter.reset(task=LAMP)
        with mock.patch("planoracle.Client._send", side_effect=Error("broken", 500)), self.assertRaises(Error):
            adapter.submit(answer=CHEAP)
        with self.assertRaisesRegex(Error, "broken"):
            episode_reward(environments=[adapter])
