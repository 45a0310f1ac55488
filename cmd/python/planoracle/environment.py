"""Episodes of `planoracle serve`: an agent gets a request and tools, takes turns, and is graded."""

import contextlib
import http
import json
from collections.abc import Mapping, Sequence
from typing import Any

from planoracle import (
    Client,
    Error,
    Figure,
    Object,
    Policy,
    Task,
    _check,
    _check_figure,
    _default_client,
    _reward,
)

__all__ = ["Environment"]


class Environment(contextlib.AbstractContextManager["Environment"]):
    """Plays one episode at a time, for one thread. Without a client it uses the reward functions' server.

    `max_calls` replaces that of each task, and `figure` is what `score` gives. `with Environment() as environment`
    abandons an episode that is left open.
    """

    def __init__(self, client: Client | None = None, *, max_calls: int | None = None, figure: Figure = "reward") -> None:
        _check_figure(figure)
        self._figure = figure
        self._client = client
        self._limit = {} if max_calls is None else {"max_calls": max_calls}
        self._open: tuple[Client, str] | None = None
        self._turns: list[object] = []
        self.tools: list[Object] = []
        """The episode's tools, each with a name, a description, and parameters in JSON Schema."""
        self.grade: Object | None = None
        """None until the episode is over."""

    def reset(self, task: Task) -> str:
        """Begins an episode, and gives the user's request. One that is still open is abandoned."""
        self._abandon()
        self.tools, self.grade, self._turns = [], None, []
        client = self._client or _default_client()
        opened = client._call("/v1/episode/open", {"task": task} | self._limit)
        self._open = client, opened["episode"]
        self.tools = opened["tools"]
        return str(opened["request"])

    def step(self, calls: Mapping[str, Any] | Sequence[Mapping[str, Any]]) -> list[Object]:
        """Takes a turn: {"tool", "arguments"}, or a list of those. Arguments may be a model's raw text.

        Each call gets {"result"} or {"error"}. The one that ends the episode sets `grade` instead, and later ones are
        ignored.
        """
        turn = _portable(calls)
        played = self._send("call", {"calls": turn})
        self._turns.append(turn)
        if "grade" in played:
            self.grade, self._open = played["grade"], None
        return list(played["replies"])

    def close(self) -> Object:
        """Gives the episode's grade. One that is not over is abandoned, and fails."""
        if self.grade is None:
            self.grade, self._open = self._send("close", {}), None
        return self.grade

    def score(self, undecided: Policy = "raise") -> float | None:
        """Closes the episode, and gives its reward or its progress."""
        _check(undecided, "raise", "skip")
        return _reward(self.close(), undecided, self._figure)

    def log(self) -> Object:
        """What `planoracle grade` needs to play the episode again, once it is over."""
        if self.grade is None:
            raise Error("the episode is not over; submit, or call close")
        return {"task": self.grade["task"], **self._limit, "turns": list(self._turns)}

    def _send(self, operation: str, request: Object) -> Object:
        if self._open is None:
            raise Error("no episode is open; call reset")
        client, episode = self._open
        try:
            return client._call(f"/v1/episode/{operation}", {"episode": episode} | request, repeatable=False)
        except Error as error:
            if error.code in (None, http.HTTPStatus.NOT_FOUND):  # the turn may have been played, so no log could be trusted
                self._open = None
            raise

    def _abandon(self) -> None:
        if self._open:
            with contextlib.suppress(Error):  # it expires by itself
                self.close()
            self._open = None

    def __exit__(self, *_: object) -> None:
        self._abandon()


def _portable(calls: object) -> object:
    """A copy of a turn. With a NaN or half a surrogate pair it would spoil a request or a log, so it goes as text."""
    try:
        return json.loads(json.dumps(calls, ensure_ascii=False, allow_nan=False).encode())
    except ValueError:
        return json.dumps(calls)
