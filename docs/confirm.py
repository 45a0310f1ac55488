"""Confirms planoracle's optima with HiGHS, through exported LP files.

    python3 docs/confirm.py ./planoracle TASKS.jsonl...

It needs the package highspy, and exits 1 if any term is refused or differs.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import highspy


def run(*command: str, text: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def optimum(program: str) -> float | None:
    """Gives None for an infeasible program."""
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("mip_rel_gap", 0.0)
    highs.setOptionValue("mip_feasibility_tolerance", 1e-9)  # at its default, a big M can lose a cent
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "task.lp")
        path.write_text(program, encoding="utf-8")
        highs.readModel(str(path))
    highs.run()
    status = highs.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise RuntimeError(f"HiGHS ends with {status}")
    return float(highs.getInfo().objective_function_value)


def difference(binary: str, task: str) -> str | None:
    result = json.loads(run(binary, "solve", "--json", "--no-explain", "-", text=task).stdout)
    ours = [term["value"] for term in result.get("objective", [])] or [0 if "plan" in result else None]
    for term, value in enumerate(ours, 1):
        exported = run(binary, "export", "--term", str(term), "-", text=task)
        if exported.returncode != 0:
            return f"{result['task']}: {exported.stderr.strip()}"
        theirs = optimum(exported.stdout)
        if (value is None) != (theirs is None) or value is not None and abs(value - theirs) > 1e-3:
            return f"{result['task']}, term {term}: ours {value}, HiGHS {theirs}"
    return None


def main(binary: str, *paths: str) -> int:
    tasks = [line for path in paths for line in Path(path).read_text(encoding="utf-8").splitlines() if line.strip()]
    differences = [found for task in tasks if (found := difference(binary, task))]
    print(*differences, f"{len(tasks) - len(differences)} of {len(tasks)} agree", sep="\n")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
