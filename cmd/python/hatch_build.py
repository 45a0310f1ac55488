"""Puts the program into the wheel, and tags the wheel with its platform.

$PLANORACLE_RELEASE is the version, and $GOOS and $GOARCH choose another platform than this one.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RELEASE = os.environ.get("PLANORACLE_RELEASE", "")
VERSION = RELEASE or "0+checkout"

# The program is static, so any C library will do. Go 1.26 needs macOS 12.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


class ProgramHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("there is no editable install; put cmd/python on PYTHONPATH instead")
        target = "/".join(self._go("env", "GOOS", "GOARCH").split())
        if target not in PLATFORMS:
            raise RuntimeError(f"there is no wheel for {target}, only for {', '.join(PLATFORMS)}")
        self._folder = tempfile.TemporaryDirectory()
        binary = Path(self._folder.name, "planoracle.exe" if target.startswith("windows") else "planoracle")
        self._go("build", "-trimpath", "-ldflags", f"-s -w -X main.release={RELEASE}", "-o", str(binary), "./cmd/planoracle")
        build_data["force_include"][str(binary)] = f"planoracle/bin/{binary.name}"
        build_data.update(tag=f"py3-none-{PLATFORMS[target]}", pure_python=False)

    def finalize(self, *_: object) -> None:
        self._folder.cleanup()

    def _go(self, *args: str) -> str:
        try:
            return subprocess.check_output(["go", *args], cwd=self.root, env=os.environ | {"CGO_ENABLED": "0"}, text=True)
        except FileNotFoundError:
            raise RuntimeError("building the wheel needs Go; a release's wheel does not") from None
