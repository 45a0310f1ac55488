"""Episodes for TRL's multi-turn GRPO.

GRPOTrainer(model, train_dataset=dataset, environment_factory=TRLEnvironment, reward_funcs=episode_reward)
"""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from planoracle import Client, Error, Figure, Object, Policy, _check
from planoracle.environment import Environment

__all__ = ["TRLEnvironment", "episode_reward"]

# An argument's type and description.
_Argument = tuple[type, str]

_PAGE: _Argument = (int, "Which page to give, from 1.")
_SEARCH: dict[str, _Argument] = {
    "where": (dict, 'Tests on fields, all of which must hold, such as {"id": ["a", "b"]} or {"FIELD": {"lte": 50}}.'),
    "sort": (str, "A field to sort by, the least first. A - before it puts the greatest first."),
    "page": _PAGE,
}
_ROUTE: dict[str, _Argument] = {
    "from": (str, "A place. It is required."),
    "to": (str, "Another place. Without one, all legs from and to the first are given."),
    "page": _PAGE,
}
_ASK: dict[str, _Argument] = {
    "missing": (list[str], "The ids of unknowns whose values you need."),
    "changes": (list[Object], 'Conditions to move, each as {"condition": ID, "to": VALUE}. A null value drops one.'),
    "text": (str, "The question in words. The user goes by the ids alone."),
}
_SUBMIT: dict[str, _Argument] = {"answer": (dict, '{"plan": ...} or {"clarification": ...}, as the request describes them.')}

# It does not tell the grade, which would steer what the model writes next.
_OVER = json.dumps({"result": "The episode is over. Make no more calls."})


def _tool(name: str, description: str, arguments: Mapping[str, _Argument]) -> Callable[..., str]:
    """A method from whose annotations and docstring TRL makes a tool's schema.

    A plain method could not take "from", and would refuse a wrong argument before the episode had counted the call.
    """

    def method(self: "TRLEnvironment", /, **given: object) -> str:
        return self._call(name, given)

    method.__name__ = name
    method.__doc__ = f"{description}\n\nArgs:\n" + "".join(f"    {argument}: {text}\n" for argument, (_, text) in arguments.items())
    method.__annotations__ = {argument: kind for argument, (kind, _) in arguments.items()}
    # Otherwise "given" would be listed as a required argument.
    vars(method)["__signature__"] = inspect.Signature([inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)])
    return method


class TRLEnvironment:
    """An `environment_factory` for TRL. The dataset has each task in `column`; a row with None there is skipped.

    TRL offers every public method but `reset` to the model, so a subclass must keep its helpers private.
    """

    def __init__(
        self,
        client: Client | None = None,
        *,
        column: str = "task",
        max_calls: int | None = None,
        undecided: Policy = "raise",
        figure: Figure = "reward",
    ) -> None:
        _check(undecided, "raise", "skip")
        self.environment = Environment(client, max_calls=max_calls, figure=figure)
        self._column, self._undecided = column, undecided
        self._has_task = False
        self._fault: Error | None = None

    def reset(self, **row: Any) -> str | None:
        """Gives the text that TRL adds to the row's prompt."""
        if self._column not in row:
            raise ValueError(f"the dataset has no column {self._column!r} of tasks")
        self._has_task, self._fault = row[self._column] is not None, None
        if not self._has_task:
            return None
        request = self.environment.reset(row[self._column])
        # TRL fixes the schemas before it sees a task, but tools and their fields differ from task to task.
        tools = "".join(f"- {tool['name']}: {tool['description']}\n" for tool in self.environment.tools)
        return f"{request}\n## The tools that this task has\n{tools}"

    search_products = _tool("search_products", "Finds products.", _SEARCH)
    search_activities = _tool("search_activities", "Finds activities.", _SEARCH)
    search_lodging = _tool("search_lodging", "Finds lodging.", _SEARCH)
    search_services = _tool("search_services", "Finds trains, flights and other services.", _SEARCH)
    list_offers = _tool("list_offers", "Lists the coupons, bundles, pricing and shipping.", {"page": _PAGE})
    route = _tool("route", "Lists the legs that join two places directly.", _ROUTE)
    ask_user = _tool("ask_user", "Asks the user for unknown facts, or to change conditions.", _ASK)
    submit = _tool("submit", "Hands in your answer, and ends the episode.", _SUBMIT)

    def _call(self, tool: str, arguments: Object) -> str:
        if not self._has_task or self.environment.grade is not None:
            return _OVER
        try:
            replies = self.environment.step({"tool": tool, "arguments": arguments})
        except Error as error:
            self._fault = self._fault or error  # TRL shows it to the model and goes on, as if the model were at fault
            raise
        return json.dumps(replies[0], ensure_ascii=False) if replies else _OVER

    def _reward(self) -> float | None:
        if self._fault:
            raise self._fault
        return self.environment.score(self._undecided) if self._has_task else None


def episode_reward(*, environments: Sequence[object], **_: object) -> list[float | None]:
    """The reward function that goes with TRLEnvironment. An episode with nothing submitted fails."""
    return [each._reward() if isinstance(each, TRLEnvironment) else None for each in environments]
