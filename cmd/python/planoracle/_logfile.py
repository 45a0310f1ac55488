"""The runner's file of logs, which is also its only record of what is done."""

import json
import statistics
import sys
import threading
from collections import Counter
from pathlib import Path

from planoracle import Figure, Object

LINE_START = b'{"task":'


class LogFile:
    """Appends whole lines for many threads. It raises ValueError for a file that another run or program wrote."""

    def __init__(self, path: Path, model: str, figure: Figure) -> None:
        self._path, self._model = path, model
        self._figure = figure
        self._scores: dict[str, float] = {}
        self._writing = threading.Lock()
        self._verdicts: dict[str, str] = {}
        self._file = path.open("a+b")
        try:
            self._lock_out_others()
            self._resume()
        except BaseException:
            self._file.close()
            raise

    def __contains__(self, episode: str) -> bool:
        return episode in self._verdicts

    def add(self, episode: str, log: Object) -> None:
        line = json.dumps({"task": log["task"], "id": episode, "model": self._model} | log, separators=(",", ":"))
        with self._writing:
            if self._file.closed:
                return
            try:
                self._file.write(line.encode() + b"\n")
                self._file.flush()
            except OSError:
                self._file.close()  # so that a torn line stays the last
                raise
            self._note(episode, log["grade"])

    def close(self) -> Counter[str]:
        """Waits for a line that is being written, and counts the file's verdicts."""
        with self._writing:
            self._file.close()
            return Counter(self._verdicts.values())

    def mean(self) -> float | None:
        """The figure's, over the grades that have it."""
        with self._writing:
            return statistics.fmean(self._scores.values()) if self._scores else None

    def _note(self, episode: str, grade: Object) -> None:
        self._verdicts[episode] = grade["verdict"]
        if isinstance(score := grade.get(self._figure), (int, float)):
            self._scores[episode] = score

    def _lock_out_others(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ValueError(f"{self._path}: another run is writing to it") from None

    def _resume(self) -> None:
        self._file.seek(0)
        size = 0
        for number, line in enumerate(self._file, 1):
            if not line.strip() or self._read(line, number):
                size += len(line)
                if not line.endswith(b"\n"):
                    self._file.write(b"\n")
                    break
            elif not line.endswith(b"\n") and LINE_START.startswith(line[: len(LINE_START)]):
                self._file.truncate(size)  # torn, so its episode is played again
                break
            else:
                raise ValueError(f"{self._path}:{number}: this is not a log of this runner")

    def _read(self, line: bytes, number: int) -> bool:
        """Notes a log, and gives False for a line that is not JSON."""
        try:
            log = json.loads(line)
        except ValueError:
            return False
        try:
            self._note(log["id"], log["grade"])
            model = log["model"]
        except (LookupError, TypeError):
            raise ValueError(f"{self._path}:{number}: this is not a log of this runner") from None
        if model != self._model:
            raise ValueError(f"{self._path}:{number}: this is a log of the model {model!r}; give each model its own file")
        return True
