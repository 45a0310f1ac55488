"""Runs planoracle generate, solve or grade in shards on Ray, and prints the lines that one process would.

    python ray_shards.py --shards 64 generate --kind travel --count 100000 --seed 1 > tasks.jsonl
    python ray_shards.py --shards 64 solve tasks.jsonl --time-limit 2s > results.jsonl
    python ray_shards.py --shards 64 grade tasks.jsonl answers.jsonl > grades.jsonl

Files are JSON Lines, and come before the command's flags. Every node needs the binary, and no shared disk.
"""

import argparse
import codecs
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
if not any(arg.startswith("--address") for arg in sys.argv):
    # Whatever its name says, this keeps Ray to loopback on Linux too. It is read on import.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import ray

FILES = {"generate": 0, "solve": 1, "grade": 2}
# planoracle's exit statuses, the mildest first.
STATUSES = [0, 3, 1, 2]


def run(command: list[str], names: list[str], *texts: bytes) -> subprocess.CompletedProcess[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in zip(names, texts, strict=True):
            Path(folder, name).write_bytes(text)
        try:
            return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        except OSError as error:
            return subprocess.CompletedProcess(command, 2, b"", f"{error}; every node needs the binary\n".encode())


def refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


def is_object(line: bytes) -> bool:
    """As strict as planoracle. Python alone would take NaN, a byte-order mark and UTF-16."""
    try:
        return isinstance(json.loads(line.decode(), parse_constant=refuse), dict)
    except (ValueError, RecursionError):
        return False


def blocks(text: bytes, count: int) -> list[bytes]:
    """Cuts only before a whole object, by which planoracle knows JSON Lines. Padding keeps the lines' numbers."""
    lines = text.split(b"\n")
    cuts = [0]
    if is_object(text.removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")[0]):  # any other file stays whole
        for number, line in enumerate(lines):
            if number * count >= len(cuts) * len(lines) and is_object(line) and any(map(bytes.strip, lines[cuts[-1] : number])):
                cuts.append(number)
    return [b"\n" * begin + b"\n".join(lines[begin:end]) for begin, end in zip(cuts, [*cuts[1:], len(lines)])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shards", type=int, default=8, help="how many parts; each takes one CPU (default: 8)")
    parser.add_argument("--address", help="of a Ray cluster, or auto (default: start one here, on loopback)")
    parser.add_argument("--binary", default="planoracle", help="its name or absolute path on every node")
    parser.add_argument("command", choices=FILES)
    parser.add_argument("rest", nargs=argparse.REMAINDER, help="the command's files, and then its flags")
    args = parser.parse_args()
    files = FILES[args.command]
    paths, flags = [Path(path) for path in args.rest[:files]], args.rest[files:]
    if args.shards < 1:
        parser.error("--shards must be at least 1")
    if len(paths) < files or not all(path.is_file() for path in paths) or len({path.name for path in paths}) < files:
        parser.error(f"{args.command} takes {files} file(s) of different names, before its flags")

    if args.address:
        ray.init(args.address, log_to_driver=False)
    else:
        ray.init("local", log_to_driver=False, include_dashboard=False)
    remote_run = ray.remote(run)
    names = [path.name for path in paths]
    command = [args.binary, args.command, "--jobs", "1", *flags]
    if args.command == "generate":
        shards = [remote_run.remote([*command, "--shard", f"{i + 1}/{args.shards}"], []) for i in range(args.shards)]
    else:
        tasks = [ray.put(path.read_bytes()) for path in paths[:-1]]  # any answer may name any task
        command += ["--json", "--", *names]
        # A shard would miss the task that --task names, and a file that is named as YAML or text may not be read by lines.
        whole = any(flag.partition("=")[0] == "--task" for flag in flags) or paths[-1].suffix.lower() in (".yaml", ".yml", ".txt", ".md")
        parts = blocks(paths[-1].read_bytes(), 1 if whole else args.shards)
        shards = [remote_run.remote(command, names, *tasks, part) for part in parts]

    status, said = 0, set[bytes]()
    while shards:
        done = ray.get(shards.pop(0))
        sys.stdout.buffer.write(done.stdout[: done.stdout.rfind(b"\n") + 1])  # a killed shard may leave half a line
        if done.stderr not in said:  # every shard meets the same bad flag or task
            said.add(done.stderr)
            sys.stderr.buffer.write(done.stderr)
        if done.returncode not in STATUSES:
            print(f"a shard ended with status {done.returncode}, so some of its lines are missing", file=sys.stderr)
            done.returncode = 2
        status = max(status, done.returncode, key=STATUSES.index)
    return status


if __name__ == "__main__":
    sys.exit(main())
