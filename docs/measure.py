"""Reproduce the figures of performance.md.

usage: measure.py [days] [orders] [public] [batches] [go]

Run it from a checkout that has ../shared beside it, with a Python that has ortools and highspy, on an idle machine.
Without arguments it runs every part, which takes about an hour.
"""
import csv
import json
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
# The number of fresh seeds for each suite. The peers spend minutes on each seed of the larger ones.
DAYS = {"travel-usual": 5, "travel-hard": 5, "travel-large": 5}
ORDERS = {"shopping-large": 1, "shopping-hard": 1, "shopping-tangled": 5, "shopping-usual": 5}
CORES = 2
sys.path.insert(0, str(SHARED / "reference"))


class Outcome(NamedTuple):
    task: str
    proved: bool
    value: float | None
    bound: float | None


def output(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout


def solve(tasks: str, jobs: int, seconds: int = SECONDS) -> list[Outcome]:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(tasks)
        file.flush()
        command = [BINARY, "solve", "--json", "--no-explain", f"--jobs={jobs}", f"--time-limit={seconds}s", file.name]
        outcomes = []
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"GOMAXPROCS": str(jobs)}) as process:
            for line in process.stdout or ():
                result = json.loads(line)
                term = next((t for t in result.get("objective", []) if t["bound"] != t["value"]), result.get("objective", [{}])[0])
                outcomes.append(Outcome(result["task"], result["status"] in ("optimal", "infeasible"), term.get("value"), term.get("bound")))
    return outcomes


class Heat(NamedTuple):
    """One seed of a suite. The peers have their seconds for each task, and whether they proved it."""

    seconds: float
    proved: int
    peers: list[tuple[float, bool]]


def time_peers(line: str) -> tuple[float, bool]:
    import race as reference

    try:
        seconds, proved = reference.theirs(json.loads(line), SECONDS)
    except AssertionError:  # a peer has contradicted itself; counting no time errs in their favour
        return 0, False
    return seconds, proved


def run_heat(tasks: str) -> Heat:
    import race as reference

    lines = tasks.splitlines(keepends=True)
    runs = [reference.ours(BINARY, lines, SECONDS)]
    if runs[0][0] < SECONDS:  # a short run is the best of three, as in race.py
        runs += [reference.ours(BINARY, lines, SECONDS) for _ in range(2)]
    seconds, proved = min(runs)
    return Heat(seconds, proved, [time_peers(line) for line in lines])


def summary(heats: list[Heat]) -> str:
    ours = sum(heat.seconds for heat in heats)
    peers = [task for heat in heats for task in heat.peers]
    theirs = sum(seconds for seconds, _ in peers)
    return (f"{len(peers)} tasks: ours {ours:.3f} s, {sum(heat.proved for heat in heats)} proved; "
            f"peers {theirs:.1f} s, {sum(done for _, done in peers)} proved; ratio {theirs / ours:.1f}")


def race(suites: dict[str, int]) -> None:
    """Races each suite as it is published and on fresh seeds, one seed on each core."""
    for suite, seeds in suites.items():
        published = (SHARED / "cases" / f"{suite}.jsonl").read_text()
        make = [sys.executable, str(SHARED / "reference/make_cases.py"), *suite.split("-"), str(published.count("\n"))]
        files = [published] + [output(*make, f"measure{seed}") for seed in range(seeds)]
        with ProcessPoolExecutor(CORES) as pool:
            first, *fresh = pool.map(run_heat, files)
        print(f"{suite}, open: {summary([first])}\n{suite}, fresh: {summary(fresh)}", flush=True)


def days() -> None:
    race(DAYS)


def orders() -> None:
    race(ORDERS)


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
