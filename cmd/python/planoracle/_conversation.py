"""One episode, played as a chat with a model."""

import json
from collections import Counter
from dataclasses import dataclass

from planoracle import Object, Task
from planoracle._endpoint import ContextFull, Endpoint
from planoracle.environment import Environment


@dataclass(frozen=True)
class Player:
    endpoint: Endpoint
    system: str | None
    max_turns: int
    max_calls: int | None

    def play(self, task: Task) -> Object:
        """Gives the episode's log, with the conversation and the grade."""
        messages: list[Object] = [{"role": "system", "content": self.system}] if self.system else []
        usage = Counter[str]()
        stopped: str | None = "max_turns"
        with Environment(max_calls=self.max_calls) as environment:
            messages.append({"role": "user", "content": environment.reset(task)})
            for turn in range(self.max_turns):
                try:
                    completion = self.endpoint.complete(messages, environment.tools)
                except ContextFull:
                    if turn == 0:  # the model has done nothing yet
                        raise
                    stopped = "context"
                    break
                usage.update({name: count for name, count in completion.usage.items() if isinstance(count, int)})
                messages += take_turn(environment, completion.message, turn)
                if environment.grade is not None:
                    stopped = None
                    break
            grade = environment.close()
        return environment.log() | {"stopped": stopped, "usage": dict(usage), "messages": messages, "grade": grade}


def take_turn(environment: Environment, message: Object, turn: int) -> list[Object]:
    """Plays the model's message, and gives what the conversation gains."""
    # Fields that are not ours go back as they came: some endpoints need their reasoning again.
    said = {name: value for name, value in message.items() if value is not None and name != "tool_calls"}
    said |= {"role": "assistant", "content": text_of(message.get("content"))}
    listed = message.get("tool_calls")
    if not listed or not isinstance(listed, list):
        # Words alone are taken for the answer. If they hold none, that is a bad call, and the model is told.
        replies = environment.step({"tool": "submit", "arguments": {"answer": said["content"]}})
        return [said, *({"role": "user", "content": f"Call a tool, or submit. {json.dumps(reply)}"} for reply in replies)]

    calls = [as_object(call) for call in listed]
    functions = [as_object(call.get("function")) for call in calls]
    replies = environment.step([{"tool": function.get("name"), "arguments": arguments_of(function)} for function in functions])
    said["tool_calls"] = [
        call | {"id": call.get("id") or f"call_{turn}_{k}", "type": "function", "function": well_formed(function)}
        for k, (call, function) in enumerate(zip(calls, functions))
    ]
    answered = zip(said["tool_calls"], replies)  # the call that ends the episode has no reply
    return [said, *({"role": "tool", "tool_call_id": call["id"], "content": json.dumps(reply, ensure_ascii=False)} for call, reply in answered)]


def as_object(value: object) -> Object:
    return value if isinstance(value, dict) else {}


def text_of(content: object) -> str:
    if isinstance(content, list):
        return "".join(text_of(as_object(part).get("text")) for part in content)
    return content if isinstance(content, str) else ""


def arguments_of(function: Object) -> str:
    arguments = function.get("arguments")
    return arguments if isinstance(arguments, str) else json.dumps({} if arguments is None else arguments)


def well_formed(function: Object) -> Object:
    """Endpoints refuse a conversation with broken arguments in it, even their own. The log's turns keep the original."""
    arguments = arguments_of(function)
    try:
        is_sound = isinstance(json.loads(arguments), dict)
    except (ValueError, RecursionError):
        is_sound = False
    return {"name": str(function.get("name") or "unnamed"), "arguments": arguments if is_sound else "{}"}
