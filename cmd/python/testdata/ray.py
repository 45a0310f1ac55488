"""A stand-in for as much of Ray as ray_shards.py uses. It runs a remote call when its result is asked for."""

import functools
from types import SimpleNamespace


def init(*_, **__):
    pass


def put(value):
    return value


def remote(function):
    return SimpleNamespace(remote=lambda *args: functools.partial(function, *args))


def get(call):
    return call()
