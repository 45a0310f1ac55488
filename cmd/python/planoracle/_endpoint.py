"""A client of the chat completions of an OpenAI-compatible endpoint."""

import email.utils
import http.client
import json
import random
import re
import time
import urllib.error
import urllib.request
from dataclasses import dataclass, field
from http import HTTPStatus

from planoracle import Object

LONGEST_BACKOFF = 60
LONGEST_RETRY_AFTER = 3600
# Endpoints agree on no code for it.
TOO_LONG = re.compile(r"context.(length|size|window)|maximum model length|prompt is too long", re.IGNORECASE)


class EndpointError(Exception):
    """There is no reply, and the model is not to blame."""


class Misconfigured(EndpointError):
    """The address, the key or the model is wrong, so no other request would do better."""


class ContextFull(EndpointError):
    """The conversation has outgrown the model."""


class Transient(EndpointError):
    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the key to a host that the user did not name."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


@dataclass(frozen=True)
class Completion:
    message: Object
    usage: Object


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(repr=False)
    # More fields for each request, such as the temperature.
    options: Object
    retries: int
    timeout: float
    opener: urllib.request.OpenerDirector = field(default_factory=lambda: urllib.request.build_opener(NoRedirects))

    def complete(self, messages: list[Object], tools: list[Object]) -> Completion:
        functions = [{"type": "function", "function": tool} for tool in tools]
        body = json.dumps(self.options | {"model": self.model, "messages": messages, "tools": functions}).encode()
        for attempt in range(self.retries):
            try:
                return self._post(body)
            except Transient as error:
                backoff = min(2**attempt, LONGEST_BACKOFF) * random.uniform(0.5, 1)
                time.sleep(max(error.retry_after, backoff))
        return self._post(body)

    def _post(self, body: bytes) -> Completion:
        headers = {"Content-Type": "application/json", "User-Agent": "planoracle"}
        if self.key:
            headers["Authorization"] = f"Bearer {self.key}"
        request = urllib.request.Request(self.url.rstrip("/") + "/chat/completions", body, headers)
        try:
            try:
                with self.opener.open(request, timeout=self.timeout) as response:
                    text = response.read()
            except urllib.error.HTTPError as refusal:
                with refusal:
                    raise self._error_of(refusal) from None
        except (OSError, http.client.HTTPException) as error:
            raise Transient(f"the endpoint did not answer: {self._quoted(str(error).encode())}") from None
        if completion := parse_completion(text):
            return completion
        raise Transient(f"the response is no chat completion: {self._quoted(text)}")

    def _error_of(self, refusal: urllib.error.HTTPError) -> EndpointError:
        code, said = refusal.code, self._quoted(refusal.read())
        message = f"the endpoint answered {code}: {said}"
        if code in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS):
            return Transient(message, seconds_until(refusal.headers.get("Retry-After", "")))
        if code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or TOO_LONG.search(said):
            return ContextFull(message)
        if code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return Transient(message, seconds_until(refusal.headers.get("Retry-After", "")))
        if code in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY):
            return EndpointError(message)
        return Misconfigured(message)

    def _quoted(self, text: bytes) -> str:
        """Some endpoints repeat the key in a refusal."""
        said = text.decode(errors="replace")
        return " ".join((said.replace(self.key, "[key]") if self.key else said).split())[:500]


def parse_completion(text: bytes) -> Completion | None:
    try:
        # Half a surrogate pair is replaced, as it would spoil the next request and the log.
        response = json.loads(json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace"), parse_constant=lambda _: None)
        message, usage = response["choices"][0]["message"], response.get("usage")
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return Completion(message, usage if isinstance(usage, dict) else {}) if isinstance(message, dict) else None


def seconds_until(retry_after: str) -> float:
    """Retry-After is a number of seconds, or a date."""
    try:
        seconds = float(retry_after)
    except ValueError:
        date = email.utils.parsedate_tz(retry_after)
        seconds = email.utils.mktime_tz(date) - time.time() if date else 0
    return min(seconds, LONGEST_RETRY_AFTER) if seconds > 0 else 0
