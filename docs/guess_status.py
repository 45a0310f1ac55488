"""Try to tell a generated task's status from its surface, with a random forest.

usage: guess_status.py PLANORACLE [--seed S] [--count N] [GENERATE'S FLAGS]

It needs scikit-learn. It makes a stream in which the three statuses are equally common, so chance is a third, and prints
the accuracy over five folds. Twins stay in one fold.
"""
import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import GroupKFold, cross_val_score

Task = dict[str, Any]
TREES = 300
FOLDS = 5
# Their keys are ids, which differ from task to task.
KEYED_BY_ID = {"items", "knows", "soft"}


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, float]]:
    """Yield each number, time, truth value, unknown and length, under its path without indexes."""
    if isinstance(value, dict):
        yield f"{path} fields", len(value)
        for name, inner in value.items():
            yield from leaves(inner, f"{path}.{'*' if path.rpartition('.')[2] in KEYED_BY_ID else name}")
    elif isinstance(value, list):
        yield f"{path} entries", len(value)
        is_window = len(value) == 2 and all(isinstance(entry, str) and ":" in entry for entry in value)
        for index, inner in enumerate(value):
            yield from leaves(inner, f"{path}.{index}" if is_window else path)
    elif value == "unknown":
        yield f"{path} unknown", 1
        yield "unknown", 1
    elif isinstance(value, str):
        if time := re.fullmatch(r"(\d+):(\d\d)", value):
            yield path, 60 * int(time[1]) + int(time[2])
    elif value is not None:
        yield path, float(value)


def cheapest_cart(task: Task, field: str) -> float:
    """Add up the least of a field in each need's category, whatever its other tests."""
    total = 0.0
    for need in task.get("needs", []):
        offered = [p[field] for p in task["products"] if p["category"] == need["where"]["category"] and p.get(field, "unknown") != "unknown"]
        quantity = need.get("quantity", 1)
        total += min(offered, default=0) * (quantity if isinstance(quantity, int) else 1)
    return total


def features(task: Task) -> dict[str, float]:
    """Give the count, sum, least, most and mean at each path, and the ratio of each limit to each total."""
    found: dict[str, list[float]] = defaultdict(list)
    for path, number in leaves(task):
        found[path].append(number)
    row: dict[str, float] = {"bytes": len(json.dumps(task))}
    for path, numbers in found.items():
        row |= {f"count {path}": len(numbers), f"sum {path}": sum(numbers), f"min {path}": min(numbers), f"max {path}": max(numbers), f"mean {path}": fmean(numbers)}

    limits: dict[str, float] = {name: row[name] for name in ("sum .budget.max", "sum .limits.max", "sum .end.by") if name in row}
    if "sum .end.by" in row:
        limits["span"] = row["sum .end.by"] - row["sum .start.time"]
    required = [activity for activity in task.get("activities", []) if not activity.get("optional")]
    totals = {name: value for name, value in row.items() if re.fullmatch(r"(sum|min|mean) \.\w+\.(price|cost|fare|minutes|weight_kg)", name)}
    totals |= {
        "cheapest cart": cheapest_cart(task, "price"),
        "lightest cart": cheapest_cart(task, "weight_kg"),
        "required cost": sum(activity.get("cost", 0) for activity in required),
        "required minutes": sum(activity["minutes"] for activity in required if activity["minutes"] != "unknown"),
        "people": task.get("party", {}).get("people", 1),
        "needs": len(task.get("needs", [])),
    }
    return row | {f"{limit} / {total}": limits[limit] / totals[total] for limit in limits for total in totals if totals[total]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("planoracle")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    parser.add_argument("--count", type=int, default=3000)
    args, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        truth = Path(folder, "truth.jsonl")
        shares = ["--infeasible", str(1 / 3), "--missing", str(1 / 3)]
        command = [args.planoracle, "generate", "--seed", str(args.seed), "--count", str(args.count), "--truth", str(truth), *shares, *flags]
        tasks = [json.loads(line) for line in subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()]
        statuses = [json.loads(line)["status"] for line in truth.read_bytes().splitlines()]
    rows = DictVectorizer(sparse=False).fit_transform([features(task) for task in tasks])
    pairs = [task.get("pair", task["id"]) for task in tasks]
    forest = RandomForestClassifier(TREES, random_state=0, n_jobs=-1)
    scores = cross_val_score(forest, rows, statuses, groups=pairs, cv=GroupKFold(FOLDS))
    print(f"{' '.join(flags)} --seed {args.seed}: right on {fmean(scores):.1%} of {len(tasks)} tasks, from {rows.shape[1]} features")


if __name__ == "__main__":
    main()
