"""Plays tasks as episodes against an OpenAI-compatible endpoint, and writes logs that `planoracle grade` reads.

The same command again plays only the episodes that LOGS lacks.
"""

import argparse
import json
import os
import queue
import sys
import threading
import urllib.parse
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from planoracle import Error, Figure, Object, _default_client
from planoracle._conversation import Player
from planoracle._endpoint import Endpoint, EndpointError, Misconfigured
from planoracle._logfile import LogFile

__all__: list[str] = []  # it is a command

_INCOMPLETE, _INTERRUPTED = 2, 130


@dataclass(frozen=True)
class _Episode:
    id: str
    task: str


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("expected a whole number from 1")
    return int(text)


def _options(text: str) -> Object:
    try:
        options = json.loads(text)
    except ValueError:
        options = None
    if not isinstance(options, dict) or options.get("stream"):
        raise argparse.ArgumentTypeError('expected a JSON object without "stream"')
    return options


def _address(text: str) -> str:
    address = urllib.parse.urlsplit(text)
    if address.scheme not in ("http", "https") or not address.hostname or address.username or address.query:
        raise argparse.ArgumentTypeError("expected an address such as http://127.0.0.1:8000/v1, with no user or query")
    return text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m planoracle.run", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("tasks", metavar="TASKS", type=Path, help="a .jsonl file of tasks, or one task in JSON or YAML")
    add("logs", metavar="LOGS", type=Path, help="the file to add the logs to")
    add("--endpoint", metavar="URL", type=_address, required=True, help="the address before /chat/completions")
    add("--model", metavar="NAME", required=True, help="the endpoint's name for the model")
    add("--key-env", metavar="NAME", default="OPENAI_API_KEY", help="the variable with the key, if any (default: %(default)s)")
    add("--samples", metavar="N", type=_positive, default=1, help="episodes for each task (default: %(default)s)")
    add("--jobs", metavar="N", type=_positive, default=8, help="episodes at once (default: %(default)s)")
    add("--max-turns", metavar="N", type=_positive, default=50, help="replies before an episode is abandoned (default: %(default)s)")
    add("--max-calls", metavar="N", type=_positive, help="the most tool calls, in place of each task's")
    add("--retries", metavar="N", type=int, default=6, help="of each request to the endpoint (default: %(default)s)")
    add("--timeout", metavar="SECONDS", type=_positive, default=600, help="for each reply (default: %(default)s)")
    add("--system", metavar="TEXT", help="a system prompt")
    add("--options", metavar="JSON", type=_options, default={}, help='more fields for each request, such as {"temperature": 0}')
    add("--figure", choices=get_args(Figure), default="reward", help="the one whose mean is told at the end (default: %(default)s)")
    return parser


def _read_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):  # the error of a bad header would quote it
        raise ValueError(f"${variable} has a character that no key has")
    return key


def _read_tasks(path: Path) -> dict[str, str]:
    """Gives each task's text by its id."""
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix.lower() not in (".jsonl", ".ndjson"):
        return {_default_client().solve(text)["task"]: text}  # only the server reads YAML
    tasks: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            name = str(json.loads(line)["id"])
        except (ValueError, LookupError, TypeError):
            raise ValueError(f"{path}:{number}: expected a JSON object with an id") from None
        if name in tasks:
            raise ValueError(f"{path}:{number}: {name!r} is also the id of an earlier task")
        tasks[name] = line
    if not tasks:
        raise ValueError(f"{path}: there is no task in it")
    return tasks


def _play_all(player: Player, episodes: list[_Episode], logs: LogFile, jobs: int) -> None:
    """Reports an episode that cannot be played, and goes on. A fault that would meet every episode is raised."""
    waiting = queue.SimpleQueue[_Episode | None]()
    ended = queue.SimpleQueue[tuple[_Episode, Exception | None]]()

    def work() -> None:
        while episode := waiting.get():
            try:
                logs.add(episode.id, player.play(episode.task))
                ended.put((episode, None))
            except Exception as error:  # noqa: BLE001 - the main thread judges it
                ended.put((episode, error))

    jobs = min(jobs, len(episodes))
    for each in [*episodes, *[None] * jobs]:
        waiting.put(each)
    for _ in range(jobs):
        threading.Thread(target=work, daemon=True).start()  # Ctrl-C must not wait for a model's reply
    for count in range(1, len(episodes) + 1):
        episode, error = ended.get()
        if error and (isinstance(error, Misconfigured) or not isinstance(error, (EndpointError, Error))):
            raise error
        if error:
            print(f"{episode.id}: {error}", file=sys.stderr)
        if sys.stderr.isatty():
            print(f"{count} of {len(episodes)}", end="\r", file=sys.stderr)


def _run(args: argparse.Namespace) -> int:
    endpoint = Endpoint(args.endpoint, args.model, _read_key(args.key_env), args.options, args.retries, args.timeout)
    player = Player(endpoint, args.system, args.max_turns, args.max_calls)
    tasks = _read_tasks(args.tasks)
    _default_client().health()  # fail once, and not for each episode
    episodes = [_Episode(f"{name}#{sample}", task) for name, task in tasks.items() for sample in range(1, args.samples + 1)]
    logs = LogFile(args.logs, args.model, args.figure)
    try:
        _play_all(player, [episode for episode in episodes if episode.id not in logs], logs, args.jobs)
    finally:
        verdicts = logs.close()
        left = sum(episode.id not in logs for episode in episodes)
        summary = f"{verdicts['pass']} of {verdicts.total()} passed, {left} left to play"
        if (mean := logs.mean()) is not None:
            summary += f"; mean {args.figure} {mean:.3f}"
        print(f"{args.logs}: {summary}", file=sys.stderr)
    return _INCOMPLETE if left else 0


def _main() -> int:
    try:
        return _run(_parser().parse_args())
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (OSError, ValueError, Error, EndpointError) as error:
        print(f"planoracle.run: {error}", file=sys.stderr)
        return _INCOMPLETE


if __name__ == "__main__":
    sys.exit(_main())
