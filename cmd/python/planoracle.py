"""A client of `planoracle serve`, and reward functions for TRL and verl. It needs Python 3.10, and nothing else.

`trl_reward` and `compute_score` call the server at $PLANORACLE_URL, with $PLANORACLE_TOKEN. If that is not set, they
start one, which ends with this process.

This file works alone, since verl loads it by its path and people copy it. So it imports none of its submodules.
"""

import contextlib
import http.client
import json
import os
import random
import secrets
import subprocess
import threading
import time
import urllib.parse
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, get_args, overload

__all__ = ["Client", "Error", "Server", "TRLReward", "Undecided", "compute_score", "trl_reward"]

# In a wheel this file is planoracle/__init__.py. In a checkout the submodules are in the folder beside it.
if "__path__" not in globals():
    __path__ = [str(Path(__file__).with_suffix(""))]

Object = dict[str, Any]
# An object, or JSON or YAML text.
Task = str | Mapping[str, Any]
# An object, or a model's raw text, which only the server reads.
Answer = str | Mapping[str, Any]
Completion = str | Sequence[Mapping[str, Any]]
# What an undecided grade comes to: an exception, None, or this reward.
Policy = Literal["raise", "skip"] | float
# The field of a grade that a model is trained on.
Figure = Literal["reward", "progress"]


class Error(Exception):
    """The server refused a request, with this HTTP status as its code, or could not be reached."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


class Undecided(Error):
    """A limit came before the verdict, so the answer has no reward."""


class Client:
    """Calls a server, through no proxy. It may be shared by threads, and pickled.

    `patience` is the seconds for which a full server is tried again, and `timeout` those that a response may take.
    """

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60, timeout: float | None = None) -> None:
        self._address = urllib.parse.urlsplit(url)
        if self._address.scheme not in ("http", "https") or not self._address.hostname:
            raise ValueError(f"{url!r} is not an address such as http://127.0.0.1:8642")
        self.url, self.token, self.patience, self.timeout = url, token, patience, timeout

    def health(self) -> Object:
        return self._call("/health", None)

    def solve(self, task: Task) -> Object:
        return self._call("/v1/solve", {"task": task})

    def grade(self, task: Task, answer: Answer) -> Object:
        return self._call("/v1/grade", {"task": task, "answer": answer})

    def solve_all(self, tasks: Iterable[Task]) -> list[Object]:
        return self._batch("solve", [{"task": task} for task in tasks])

    def grade_all(self, pairs: Iterable[tuple[Task, Answer]]) -> list[Object]:
        return self._batch("grade", [{"task": task, "answer": answer} for task, answer in pairs])

    def _batch(self, operation: str, requests: list[Object], first: int = 0) -> list[Object]:
        try:
            responses: list[Object] = self._call(f"/v1/batch/{operation}", {"requests": requests})["responses"]
        except Error as error:
            if error.code != http.HTTPStatus.REQUEST_ENTITY_TOO_LARGE or len(requests) < 2:
                raise
            half = len(requests) // 2  # only the server knows its limits
            return self._batch(operation, requests[:half], first) + self._batch(operation, requests[half:], first + half)
        for index, response in enumerate(responses, first):
            if "error" in response:
                raise Error(f"requests[{index}]: {response['error']}", response["code"])
        return responses

    def _call(self, path: str, request: Object | None, *, repeatable: bool = True) -> Object:
        """A request that is not repeatable is sent again only if the server has said that it did nothing."""
        body = None if request is None else json.dumps(request).encode()
        deadline, pause = time.monotonic() + self.patience, 0.02
        while True:
            try:
                return self._send(path, body)
            except Error as error:
                # A server that refuses a body unread may reset the connection before its answer arrives.
                reset = repeatable and isinstance(error.__cause__, ConnectionResetError)
                passing = reset or error.code == http.HTTPStatus.SERVICE_UNAVAILABLE
                if not passing or time.monotonic() >= deadline:
                    raise
            time.sleep(pause * random.SystemRandom().uniform(1, 2))  # a trainer seeds the shared generator
            pause = min(2 * pause, 1)

    def _send(self, path: str, body: bytes | None) -> Object:
        connect = http.client.HTTPSConnection if self._address.scheme == "https" else http.client.HTTPConnection
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        try:
            with contextlib.closing(connect(self._address.netloc, timeout=self.timeout)) as connection:
                connection.connect()
                with contextlib.suppress(ConnectionError):  # the refusal may be there to read
                    connection.request("POST" if body else "GET", self._address.path.rstrip("/") + path, body, headers)
                response = connection.getresponse()
                text = response.read()
        except (OSError, http.client.HTTPException) as error:
            raise Error(f"{self.url}: {error}") from error
        try:
            reply: Object = json.loads(text)
        except ValueError:
            raise Error(f"{self.url}: the response is not JSON: {text[:100]!r}", response.status) from None
        if response.status != http.HTTPStatus.OK:
            raise Error(reply.get("error", response.reason), response.status)
        return reply


def _bundled_binary() -> str | None:
    binary = Path(__file__).with_name("bin") / ("planoracle.exe" if os.name == "nt" else "planoracle")
    return str(binary) if Path(__file__).stem == "__init__" and binary.is_file() else None


class Server(contextlib.AbstractContextManager[Client]):
    """Starts `planoracle serve` with these flags on a free port of loopback. `with Server() as client` closes it.

    The program is `binary`, or else $PLANORACLE_BIN, the wheel's own, or the one on the path. It ends with this
    process, however that ends. A forked child may use the server, but neither closes it nor keeps it alive.
    """

    def __init__(self, *flags: str, binary: str | None = None) -> None:
        binary = binary or os.environ.get("PLANORACLE_BIN") or _bundled_binary() or "planoracle"
        token = secrets.token_hex()  # loopback is open to every user of a machine
        try:
            self._process = subprocess.Popen(
                [binary, "serve", "--listen", "127.0.0.1:0", "--json", "--stop-with-stdin", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PLANORACLE_TOKEN": token},
                start_new_session=True,  # a notebook or a trainer may outlive a Ctrl-C, and still needs it then
            )
        except OSError as error:
            raise Error(f"{error}; put planoracle on the path, or set PLANORACLE_BIN or PLANORACLE_URL") from error
        self._owner = os.getpid()
        _servers.started.add(self)
        try:
            assert self._process.stdout is not None
            if not (line := self._process.stdout.readline()):
                raise Error(f"{binary} serve ended with status {self._process.wait()}; its standard error says why")
            self.client = Client(json.loads(line)["url"], token)
        except BaseException:  # Ctrl-C too: the caller has no Server to close
            self.close()
            raise

    def close(self) -> int:
        """Shuts the server down, and gives its exit status."""
        if self._owner != os.getpid():
            return 0
        self._process.terminate()
        self._close_pipes()
        _servers.started.discard(self)
        return self._process.wait()

    def _close_pipes(self) -> None:
        for pipe in (self._process.stdin, self._process.stdout):
            if pipe:
                pipe.close()

    def _is_running(self) -> bool:
        if self._owner == os.getpid():
            return self._process.poll() is None
        return self._owner == os.getppid()  # a child cannot poll it

    def __enter__(self) -> Client:
        return self.client

    def __exit__(self, *_: object) -> None:
        self.close()


class _Servers:
    """The servers that this process has started, and the one that its reward functions share."""

    def __init__(self) -> None:
        self.started: set[Server] = set()
        self.shared: Server | None = None
        self.starting = threading.Lock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._after_fork)

    def _after_fork(self) -> None:
        self.starting = threading.Lock()  # the thread that held it is not in the child
        while self.started:
            self.started.pop()._close_pipes()  # a server lives for as long as anyone holds its standard input

    def __reduce__(self) -> tuple[type["_Servers"], tuple[()]]:
        # Ray pickles a function of a file that was loaded by its path together with its globals and their classes.
        # No method here may call Server: with that cycle, this class would be called before it is whole.
        return type(self), ()


_servers = _Servers()


def _own_server() -> Server:
    with _servers.starting:
        if _servers.shared and not _servers.shared._is_running():
            _servers.shared.close()
            _servers.shared = None
        _servers.shared = _servers.shared or Server()
        return _servers.shared


def _default_client() -> Client:
    if url := os.environ.get("PLANORACLE_URL"):
        return Client(url, os.environ.get("PLANORACLE_TOKEN"))
    return _own_server().client


def _check(policy: Policy, *words: str) -> None:
    if policy not in words and type(policy) not in (int, float):
        raise ValueError(f"undecided is a number or one of {words}, not {policy!r}")


def _check_figure(figure: Figure) -> None:
    if figure not in get_args(Figure):
        raise ValueError(f"figure is one of {get_args(Figure)}, not {figure!r}")


def _reward(grade: Object, undecided: Policy, figure: Figure) -> float | None:
    if grade["verdict"] != "undecided":
        if figure not in grade:
            raise Error(f"the server gives no {figure}; it needs a later release")
        return float(grade[figure])
    if undecided == "raise":
        raise Undecided(f"a limit left the grade for task {grade['task']!r} open; raise the limit, or set `undecided`")
    return None if undecided == "skip" else float(undecided)


def _text(completion: Completion) -> str:
    """The model's last words in a conversation. What a tool said is never its answer."""
    if isinstance(completion, str):
        return completion
    replies = [message for message in completion if message.get("role", "assistant") == "assistant"]
    content = (replies[-1].get("content") if replies else None) or ""
    return content if isinstance(content, str) else "".join(part.get("text") or "" for part in content)


class TRLReward:
    """A reward function for TRL. The dataset has each task in `column`; a row with None there is skipped."""

    def __init__(
        self, client: Client | None = None, *, column: str = "task", undecided: Policy = "raise", figure: Figure = "reward"
    ) -> None:
        _check(undecided, "raise", "skip")
        _check_figure(figure)
        self.client, self.column, self.undecided = client, column, undecided
        self.figure = figure
        self.__name__ = "planoracle" if figure == "reward" else f"planoracle_{figure}"  # TRL logs a reward under its function's name

    def __call__(self, prompts: Sequence[object], completions: Sequence[Completion], **columns: Any) -> list[float | None]:
        if self.column not in columns:
            raise ValueError(f"the dataset has no column {self.column!r} of tasks")
        rows = list(zip(columns[self.column], completions, strict=True))
        client = self.client or _default_client()
        grades = iter(client.grade_all((task, _text(completion)) for task, completion in rows if task is not None))
        return [None if task is None else _reward(next(grades), self.undecided, self.figure) for task, _ in rows]


trl_reward = TRLReward()


@overload
def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: Task,
    extra_info: Mapping[str, Any] | None = None,
    *,
    undecided: Literal["raise"] | float = "raise",
    figure: Figure = "reward",
    as_dict: Literal[False] = False,
    **_: object,
) -> float: ...
@overload
def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: Task,
    extra_info: Mapping[str, Any] | None = None,
    *,
    undecided: Literal["raise"] | float = "raise",
    figure: Figure = "reward",
    as_dict: Literal[True],
    **_: object,
) -> dict[str, float]: ...
def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: Task,
    extra_info: Mapping[str, Any] | None = None,
    *,
    undecided: Literal["raise"] | float = "raise",
    figure: Figure = "reward",
    as_dict: bool = False,
    **_: object,
) -> float | dict[str, float]:
    """A reward function for verl, where the ground truth is the task. verl needs a number, so nothing can be skipped.

    With `as_dict` it gives the figure as "score", and as "acc" 1 for a pass and otherwise 0.
    """
    _check(undecided, "raise")
    _check_figure(figure)
    grade = _default_client().grade(ground_truth, solution_str)
    reward = _reward(grade, undecided, figure)
    assert reward is not None
    return {"score": reward, "acc": float(grade["verdict"] == "pass")} if as_dict else reward
