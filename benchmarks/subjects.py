"""The hard functions in both languages, and the check of their witnesses."""

import json
import runpy
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import measure

HARD = Path(__file__).resolve().parent / "hard"


@dataclass(frozen=True)
class Subject:
    name: str
    witnesses: dict[int, list[object]]

    @property
    def ctrl(self) -> Path:
        return HARD / f"{self.name}.ctl"

    @property
    def python(self) -> Path:
        return HARD / f"{self.name}.py"

    def module(self) -> dict[str, Any]:
        return runpy.run_path(str(self.python))

    def function(self) -> Callable[..., int]:
        function: Callable[..., int] = self.module()[self.name]
        return function

    def check_witnesses(self, semipure: Path, folder: Path) -> None:
        function = self.function()
        calls = "".join(
            f"  DebugN({self.name}({', '.join(map(ctrl_literal, arguments))}));\n"
            for arguments in self.witnesses.values()
        )
        script = folder / "witnesses.ctl"
        script.write_text(f"{self.ctrl.read_text()}\nmain()\n{{\n{calls}}}\n")
        printed = measure([semipure, "exec", script], folder).stdout
        results = {
            "CTRL": [int(line.strip("[]")) for line in printed.splitlines()],
            "Python": [function(*arguments) for arguments in self.witnesses.values()],
        }
        for language, outcomes in results.items():
            if outcomes != list(self.witnesses):
                raise SystemExit(f"{self.name}: the witnesses of {list(self.witnesses)} give {outcomes} in {language}")


def load_subjects() -> dict[str, Subject]:
    tables = tomllib.loads((HARD / "witnesses.toml").read_text())
    return {
        name: Subject(name, {int(outcome): arguments for outcome, arguments in table.items()})
        for name, table in tables.items()
    }


def ctrl_literal(value: object) -> str:
    if isinstance(value, list):
        return f"makeDynAnytype({', '.join(map(ctrl_literal, value))})"
    if isinstance(value, dict):
        return f"makeMapping({', '.join(ctrl_literal(part) for entry in value.items() for part in entry)})"
    return json.dumps(value)
