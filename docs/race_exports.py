"""Races planoracle against CP-SAT and HiGHS on the programs that `export` writes, and compares their optima.

    python3 docs/race_exports.py ./planoracle TASKS.jsonl [--seconds 10]

Each side has one thread. Ours is one process for the whole file, reading and writing included, and the best of three.
Theirs is the solver's own time for all the terms of a task, without exporting or loading, by whichever peer is
fastest on that task. A task that none proves counts as the limit. So the ratio errs in the peers' favour.

It needs the packages ortools and highspy, and exits 1 if a peer contradicts us.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import highspy
from ortools.sat.python import cp_model

REPEATS = 3
TOLERANCE = 1e-3  # a tenth of a cent
MOST_DECIMALS = 6  # as in an exported file
PROVED = ("optimal", "feasible", "infeasible", "needs_information")

Result = dict[str, Any]


@dataclass
class Outcome:
    """What a peer made of one program. The value is that of its best solution, if it found any."""

    seconds: float
    proved: bool
    value: float | None


Peer = Callable[[Path, float], Outcome]


def load(program: Path) -> Any:
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    if highs.readModel(str(program)) == highspy.HighsStatus.kError:
        raise RuntimeError(f"HiGHS cannot read {program}")
    return highs


def run_highs(program: Path, seconds: float) -> Outcome:
    highs = load(program)
    highs.setOptionValue("threads", 1)
    highs.setOptionValue("time_limit", seconds)
    highs.setOptionValue("mip_rel_gap", 0.0)
    began = time.perf_counter()
    highs.run()
    took = time.perf_counter() - began
    info = highs.getInfo()
    proved = highs.getModelStatus() in (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kInfeasible)
    found = info.primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible
    return Outcome(took, proved, info.objective_function_value if found else None)


def scale_of(numbers: Sequence[float]) -> int:
    """Gives the least power of ten that makes the finite numbers whole."""
    decimals = (f"{n:.{MOST_DECIMALS}f}".rstrip("0").partition(".")[2] for n in numbers if n % 1 > 0)
    return int(10 ** max(map(len, decimals), default=0))


def rows_of(lp: Any) -> list[dict[int, float]]:
    """Turns HiGHS's columns into rows, each from a variable to its coefficient."""
    rows: list[dict[int, float]] = [{} for _ in range(lp.num_row_)]
    starts, indexes, values = lp.a_matrix_.start_, lp.a_matrix_.index_, lp.a_matrix_.value_
    for column in range(lp.num_col_):
        for k in range(starts[column], starts[column + 1]):
            rows[indexes[k]][column] = values[k]
    return rows


def to_cp_sat(lp: Any) -> tuple[Any, int]:
    """Gives the model, and the scale of its objective. Times become integers, which is exact for whole minutes."""
    model = cp_model.CpModel()
    bounds = list(zip(lp.col_lower_, lp.col_upper_))
    variables = [model.NewIntVar(round(least), 0 if most == math.inf else round(most), "") for least, most in bounds]
    times = {k for k, kind in enumerate(lp.integrality_) if kind == highspy.HighsVarType.kContinuous}

    def scaled(row: dict[int, float], scale: int) -> Any:
        return cp_model.LinearExpr.WeightedSum([variables[k] for k in row], [round(c * scale) for c in row.values()])

    for row, least, most in zip(rows_of(lp), lp.row_lower_, lp.row_upper_):
        scale = scale_of([*row.values(), least, most])
        if scale_of([n for k in times.intersection(row) for n in bounds[k]]) > 1 or (scale > 1 and times & row.keys()):
            raise ValueError("CP-SAT takes only times in whole minutes")
        lower = cp_model.INT_MIN if least == -math.inf else round(least * scale)
        upper = cp_model.INT_MAX if most == math.inf else round(most * scale)
        model.AddLinearConstraint(scaled(row, scale), lower, upper)

    costs = {k: float(cost) for k, cost in enumerate(lp.col_cost_) if cost}
    scale = scale_of(list(costs.values()))
    optimize = model.Maximize if lp.sense_ == highspy.ObjSense.kMaximize else model.Minimize
    optimize(scaled(costs, scale))
    return model, scale


def run_cp_sat(program: Path, seconds: float, linearization: int) -> Outcome:
    model, scale = to_cp_sat(load(program).getLp())
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.linearization_level = linearization
    status = solver.Solve(model)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refuses the model: {model.Validate()}")
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    proved = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return Outcome(solver.WallTime(), proved, solver.ObjectiveValue() / scale if found else None)


PEERS: dict[str, Peer] = {
    "CP-SAT": partial(run_cp_sat, linearization=2),
    "CP-SAT without its LP": partial(run_cp_sat, linearization=0),
    "HiGHS": run_highs,
}


def solve_ours(binary: str, tasks: list[str], seconds: float) -> tuple[float, list[Result]]:
    command = [binary, "solve", "--json", "--no-explain", "--jobs", "1", "--time-limit", f"{seconds:g}s", "-"]
    one_thread = os.environ | {"GOMAXPROCS": "1"}
    began = time.perf_counter()
    done = subprocess.run(command, input="\n".join(tasks), capture_output=True, text=True, env=one_thread, check=False)
    took = time.perf_counter() - began
    results = [json.loads(line) for line in done.stdout.splitlines()]
    if len(results) != len(tasks) or any("status" not in result for result in results):
        sys.exit(f"planoracle did not solve every task: {done.stderr}")
    return took, results


def export(binary: str, task: str, result: Result, folder: Path) -> list[Path]:
    """Writes a program for each term, up to the first that we left open: the next would need its optimum."""
    terms = result.get("objective", [])
    open_terms = [k for k, term in enumerate(terms, 1) if term.get("bound") != term["value"]]
    programs = []
    for term in range(1, min(open_terms, default=max(1, len(terms))) + 1):
        command = [binary, "export", "--term", str(term), "-"]
        done = subprocess.run(command, input=task, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"{result['task']}: {done.stderr}")
        programs.append(folder / f"term{term}.lp")
        programs[-1].write_text(done.stdout, encoding="utf-8")
    return programs


def contradicts(outcome: Outcome, result: Result, index: int) -> bool:
    """A peer may not beat our bound, nor prove an optimum that our plan beats."""
    if "plan" not in result:
        return result["status"] in PROVED and outcome.value is not None
    if outcome.value is None:
        return outcome.proved
    if not result.get("objective"):
        return False
    term = result["objective"][index]
    sign = -1 if term["sense"] == "maximize" else 1
    beats_bound = term.get("bound") is not None and sign * (term["bound"] - outcome.value) > TOLERANCE
    misses_plan = outcome.proved and sign * (outcome.value - term["value"]) > TOLERANCE
    return bool(beats_bound or misses_plan)


def solve_terms(peer: Peer, programs: list[Path], seconds: float) -> list[Outcome]:
    """The terms share the limit. It stops at the first that is left open."""
    outcomes: list[Outcome] = []
    for program in programs:
        left = seconds - sum(outcome.seconds for outcome in outcomes)
        outcomes.append(peer(program, left) if left > 0 else Outcome(0, False, None))
        if not outcomes[-1].proved:
            break
    return outcomes


@dataclass
class Heat:
    """The peers on one task. The winner is None if none proved it."""

    seconds: float
    winner: str | None
    contradictions: list[str]


def race(programs: list[Path], result: Result, seconds: float, peers: list[str]) -> Heat:
    """Each peer gets only as long as the fastest before it."""
    heat = Heat(seconds, None, [])
    for name in peers:
        outcomes = solve_terms(PEERS[name], programs, heat.seconds)
        wrong = [k for k, outcome in enumerate(outcomes) if contradicts(outcome, result, k)]
        heat.contradictions += [f"{result['task']}, term {k + 1}: {name} gives {outcomes[k].value}" for k in wrong]
        took = sum(outcome.seconds for outcome in outcomes)
        if outcomes[-1].proved and not wrong and (heat.winner is None or took < heat.seconds):
            heat.seconds = min(took, seconds)
            heat.winner = name
    return heat


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", help="the program planoracle")
    parser.add_argument("tasks", type=Path, help="a file with one task on each line")
    parser.add_argument("--seconds", type=float, default=10, help="the limit for each task, on both sides")
    args = parser.parse_args()
    tasks = [line for line in args.tasks.read_text(encoding="utf-8").splitlines() if line.strip()]
    if not tasks or args.seconds <= 0:
        parser.error("it takes at least one task, and a limit above 0")

    runs = [solve_ours(args.binary, tasks, args.seconds) for _ in range(REPEATS)]
    ours, results = min(runs, key=lambda run: run[0])
    heats = []
    wins: Counter[str | None] = Counter()
    for task, result in zip(tasks, results):
        likely_first = sorted(PEERS, key=lambda name: -wins[name])  # this only shortens the run
        with tempfile.TemporaryDirectory() as folder:
            heat = race(export(args.binary, task, result, Path(folder)), result, args.seconds, likely_first)
        heats.append(heat)
        wins[heat.winner] += 1
        print(f"{result['task']}: {result['status']}; {heat.winner or 'no peer'} in {heat.seconds:.3f} s", flush=True)

    theirs = sum(heat.seconds for heat in heats)
    contradictions = [line for heat in heats for line in heat.contradictions]
    print(*contradictions, f"{len(tasks)} tasks, {len(contradictions)} contradictions", sep="\n")
    print(f"ours:  {ours:.3f} s, {sum(result['status'] in PROVED for result in results)} proved")
    fastest = ", ".join(f"{name} on {wins[name]}" for name in PEERS)
    print(f"peers: {theirs:.3f} s, {len(tasks) - wins[None]} proved; fastest: {fastest}")
    print(f"ratio: {theirs / ours:.1f}")
    return 1 if contradictions else 0


if __name__ == "__main__":
    sys.exit(main())
