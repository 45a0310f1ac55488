"""Reproduce the figures of performance.md, and draw its plots.

usage: measure.py [days] [orders] [public] [batches] [go]

Run it from a checkout that has ../shared beside it, with a Python that has ortools and highspy, on an idle machine.
Without arguments it runs every part, which takes about an hour.
"""
import csv
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

SHARED = Path("../shared").resolve()
BINARY = str(Path("planoracle").resolve())
SECONDS = 10
# The number of fresh seeds for each suite. The peers spend over three minutes on each seed of the large orders.
DAYS = {"travel-usual": 5, "travel-hard": 5, "travel-large": 5}
ORDERS = {"shopping-large": 1, "shopping-hard": 5, "shopping-tangled": 5, "shopping-usual": 5}
CORES = 2


class Outcome(NamedTuple):
    task: str
    proved: bool
    value: float | None
    bound: float | None
    seconds: float


def output(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout


def solve(tasks: str, jobs: int, seconds: int = SECONDS) -> list[Outcome]:
    """With one job, a task's seconds are those since the result before it."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(tasks)
        file.flush()
        command = [BINARY, "solve", "--json", "--no-explain", f"--jobs={jobs}", f"--time-limit={seconds}s", file.name]
        outcomes, last = [], time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"GOMAXPROCS": str(jobs)}) as process:
            for line in process.stdout or ():
                now, result = time.perf_counter(), json.loads(line)
                term = next((t for t in result.get("objective", []) if t["bound"] != t["value"]), result.get("objective", [{}])[0])
                outcomes.append(Outcome(result["task"], result["status"] in ("optimal", "infeasible"), term.get("value"), term.get("bound"), now - last))
                last = now
    return outcomes


class Heat(NamedTuple):
    """One seed of a suite. The peers have their seconds for each task, and whether they proved it."""

    seconds: float
    proved: int
    peers: list[tuple[float, bool]]


def run_heat(tasks: str) -> Heat:
    sys.path.insert(0, str(SHARED / "reference"))
    import race as reference

    lines = tasks.splitlines(keepends=True)
    runs = [reference.ours(BINARY, lines, SECONDS)]
    if runs[0][0] < SECONDS:  # a short run is the best of three, as in race.py
        runs += [reference.ours(BINARY, lines, SECONDS) for _ in range(2)]
    seconds, proved = min(runs)
    return Heat(seconds, proved, [reference.theirs(json.loads(line), SECONDS) for line in lines])


def summary(heats: list[Heat]) -> str:
    ours = sum(heat.seconds for heat in heats)
    peers = [task for heat in heats for task in heat.peers]
    theirs = sum(seconds for seconds, _ in peers)
    return (f"{len(peers)} tasks: ours {ours:.3f} s, {sum(heat.proved for heat in heats)} proved; "
            f"peers {theirs:.1f} s, {sum(done for _, done in peers)} proved; ratio {theirs / ours:.1f}")


def race(name: str, suites: dict[str, int]) -> None:
    """Races each suite as it is published and on fresh seeds, and plots the published ones."""
    published = {suite: (SHARED / "cases" / f"{suite}.jsonl").read_text() for suite in suites}
    files = {}
    for suite, seeds in suites.items():
        make = [sys.executable, str(SHARED / "reference/make_cases.py"), *suite.split("-"), str(published[suite].count("\n"))]
        files[suite] = [published[suite]] + [output(*make, f"measure{seed}") for seed in range(seeds)]
    theirs: list[float] = []
    with ProcessPoolExecutor(CORES) as pool:
        pending = {suite: pool.map(run_heat, files[suite]) for suite in suites}
        for suite, heats in pending.items():
            first, *fresh = heats
            print(f"{suite}, open: {summary([first])}\n{suite}, fresh: {summary(fresh)}", flush=True)
            theirs += [seconds for seconds, done in first.peers if done]
    outcomes = solve("".join(published.values()), jobs=1)
    times = {"planoracle": [o.seconds for o in outcomes if o.proved], "fastest of CP-SAT and HiGHS": theirs}
    Path(f"docs/proved-{name}.svg").write_text(plot(times, len(outcomes)))


def days() -> None:
    race("days", DAYS)


def orders() -> None:
    race("orders", ORDERS)


def plot(times: dict[str, list[float]], total: int) -> str:
    def x(seconds: float) -> float:
        return round(60 + 112 * (math.log10(min(max(seconds, 1e-4), SECONDS)) + 4), 1)

    def y(count: int) -> float:
        return round(300 - 270 * count / total, 1)

    parts = ['<rect width="640" height="345" fill="white"/>', '<text x="60" y="18">tasks proved within a time, on one thread</text>']
    for power, label in enumerate(("0.1 ms", "1 ms", "10 ms", "100 ms", "1 s", "10 s"), -4):
        parts.append(f'<path d="M{x(10 ** power)} 30V300" stroke="#ddd"/><text x="{x(10 ** power)}" y="320" text-anchor="middle">{label}</text>')
    for count in (total * quarter // 4 for quarter in range(5)):
        parts.append(f'<path d="M60 {y(count)}H620" stroke="#ddd"/><text x="52" y="{y(count) + 4}" text-anchor="end">{count}</text>')
    for row, ((name, seconds), colour) in enumerate(zip(times.items(), ("#0b62a4", "#b4500f"))):
        steps = "".join(f"H{x(s)}V{y(k + 1)}" for k, s in enumerate(sorted(seconds)))
        parts.append(f'<path d="M60 300{steps}H620" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(f'<text x="612" y="{268 + 20 * row}" text-anchor="end" fill="{colour}">{name}: {len(seconds)}</text>')
    return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 345" font-family="sans-serif" font-size="13">\n' + "\n".join(parts) + "\n</svg>\n"


def known(folder: str) -> list[dict[str, str]]:
    with open(SHARED / "data" / folder / "known.tsv") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def public() -> None:
    rows = [row for row in known("optw") if row["tours"] == "1"]
    outcomes = solve(output(BINARY, "import", "optw", *(str(SHARED / f"data/optw/instances/{row['instance']}.txt") for row in rows)), jobs=2)
    short = [o.proved for o in outcomes if o.task.startswith(("c1", "r1", "rc1"))]
    mean = sum((o.value or 0) / float(row["value"]) for o, row in zip(outcomes, rows)) / len(rows)
    print(f"OPTW: {sum(o.proved for o in outcomes)} of {len(rows)} proved, {sum(short)} of {len(short)} short days; mean {mean:.2%} of known", flush=True)
    for term, objective in (("finish", "makespan"), ("travel_minutes", "travel")):
        rows = [row for row in known("tsptw") if row["objective"] == objective]
        outcomes = solve(output(BINARY, "import", "tsptw", "--minimize", term, *(str(SHARED / "data/tsptw" / row["instance"]) for row in rows)), jobs=2)
        print(f"TSPTW, {term}: {sum(o.proved for o in outcomes)} of {len(rows)} proved, {sum(o.value is not None for o in outcomes)} with a plan", flush=True)


def usage(path: Path, jobs: int) -> tuple[float, int]:
    """The seconds, and the most kilobytes held."""
    began = time.perf_counter()
    with subprocess.Popen([BINARY, "solve", "--json", f"--jobs={jobs}", "--no-explain", path], stdout=subprocess.DEVNULL) as process:
        status, peak = Path(f"/proc/{process.pid}/status"), 0
        while process.poll() is None:
            peak = max([peak] + [int(line.split()[1]) for line in status.read_text().splitlines() if line.startswith("VmHWM")])
            time.sleep(0.01)
    return time.perf_counter() - began, peak


def batches() -> None:
    def both(size: str) -> str:
        return "".join((SHARED / "cases" / f"{kind}-{size}.jsonl").read_text() for kind in ("travel", "shopping"))

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tasks.jsonl")
        path.write_text(both("usual") * 20)
        one, two = (min(usage(path, jobs)[0] for _ in range(3)) for jobs in (1, 2))
        print(f"4,000 usual tasks: {one:.2f} s with one job, {two:.2f} s with two; ratio {one / two:.2f}", flush=True)
        lines = both("tiny").splitlines(keepends=True)
        for count in (1000, 100_000):
            path.write_text("".join(lines[k % len(lines)] for k in range(count)))
            print(f"{count} tiny tasks: {usage(path, 2)[1] / 1000:.0f} MB", flush=True)


def go() -> None:
    for pattern, length in (("Grade", "3s"), ("Explain", "5x"), ("Overfull", "1x")):
        subprocess.run(["go", "test", "./oracle", "-run=^$", f"-bench={pattern}", "-cpu=1", f"-benchtime={length}", "-timeout=1h"], check=True)
    subprocess.run(["go", "test", "./oracle", "-run=^$", "-bench=Trips", f"-cpu={CORES}", "-benchtime=1x", "-timeout=1h"], check=True)
    for package, pattern in (("./solver/mip", "Ablation"), ("./cmd/planoracle", "Catalogues")):
        subprocess.run(["go", "test", package, "-run=^$", f"-bench={pattern}", "-cpu=1", "-benchtime=1x", "-timeout=1h"], check=True)


PARTS: dict[str, Callable[[], None]] = {"days": days, "orders": orders, "public": public, "batches": batches, "go": go}

if __name__ == "__main__":
    if not SHARED.is_dir() or not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    subprocess.run(["go", "build", "-o", BINARY, "./cmd/planoracle"], check=True)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
