"""Counts the outcomes of the hard functions that each test generator reaches in the same time."""

import json
import math
import os
import runpy
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from measure import CommandError, Measurement, argument_parser, measure, print_headings, print_row
from subjects import Subject, load_subjects

PEERS = Path(sys.executable).parent


@dataclass(frozen=True)
class Attempt:
    outcomes: set[int]
    cost: Measurement


Generator = Callable[[Subject, Path], Attempt]


class Judge:
    """Stands in for a subject's Python function, and notes what it returns."""

    def __init__(self, subject: Subject) -> None:
        self.function = subject.function()
        self.outcomes: set[int] = set()

    def __call__(self, *arguments: object, **named: object) -> int:
        outcome = self.function(*arguments, **named)
        self.outcomes.add(outcome)
        return outcome


def explore(semipure: Path, seconds: float, flags: list[str], subject: Subject, folder: Path) -> Attempt:
    source = shutil.copy(subject.ctrl, folder)
    options = ["--seconds", f"{seconds:g}", "--json", "--jobs", "1", *flags]
    cost = measure([semipure, "explore", source, subject.name, *options], folder)
    tests = json.loads(cost.stdout)["tests"]
    return Attempt({int(test["returns"]) for test in tests if test["returns"] is not None}, cost)


def crosshair(seconds: float, subject: Subject, folder: Path) -> Attempt:
    shutil.copy(subject.python, folder)
    target = f"{subject.name}.{subject.name}"
    cost = measure([PEERS / "crosshair", "cover", "--per_condition_timeout", seconds, target], folder)
    judge = Judge(subject)
    for line in cost.stdout.splitlines():
        call = compile(line, "crosshair", "eval")
        with suppress(Exception):  # An input that raises reaches no outcome.
            eval(call, {subject.name: judge})
    return Attempt(judge.outcomes, cost)


def pynguin(seconds: float, subject: Subject, folder: Path) -> Attempt:
    shutil.copy(subject.python, folder)
    places = ["--project-path", folder, "--output-path", folder, "--module-name", subject.name]
    options = ["--maximum-search-time", math.ceil(seconds), "--assertion-generation", "NONE", "--seed", 0]
    with patch.dict(os.environ, PYNGUIN_DANGER_AWARE="1", PYTHONHASHSEED="0"):
        cost = measure([PEERS / "pynguin", *places, *options], folder)
    judge = Judge(subject)
    module = SimpleNamespace(**subject.module() | {subject.name: judge})
    with patch.dict(sys.modules, {subject.name: module}):
        for name, test in runpy.run_path(str(folder / f"test_{subject.name}.py")).items():
            if name.startswith("test_"):
                with suppress(Exception):
                    test()
    return Attempt(judge.outcomes, cost)


def generators(semipure: Path, seconds: float) -> dict[str, Generator]:
    return {
        "semipure": partial(explore, semipure, seconds, []),
        "semipure-tenth": partial(explore, semipure, seconds / 10, []),
        "random": partial(explore, semipure, seconds, ["--random-only"]),
        "crosshair": partial(crosshair, seconds),
        "pynguin": partial(pynguin, seconds),
    }


def in_empty_folder(generator: Generator, subject: Subject) -> Attempt:
    with tempfile.TemporaryDirectory() as folder:
        try:
            attempt = generator(subject, Path(folder))
        except CommandError as error:
            print(f"{subject.name}: no outcomes, since {error}", file=sys.stderr)
            return Attempt(set(), error.cost)
    if unlisted := attempt.outcomes - subject.witnesses.keys():
        raise SystemExit(f"{subject.name}: the outcomes {sorted(unlisted)} have no witness")
    return attempt


def compare(subjects: list[Subject], chosen: dict[str, Generator]) -> None:
    print_headings(["function", "outcomes", *chosen])
    rows = []
    for subject in subjects:
        row = [in_empty_folder(generator, subject) for generator in chosen.values()]
        print_row([subject.name, len(subject.witnesses), *(len(attempt.outcomes) for attempt in row)])
        rows.append(row)
    columns = list(zip(*rows, strict=True))
    listed = sum(len(subject.witnesses) for subject in subjects)
    print_row(["**total**", listed, *(sum(len(attempt.outcomes) for attempt in column) for column in columns)])
    print_row(["wall seconds", "", *(f"{sum(each.cost.wall_seconds for each in column):.1f}" for column in columns)])
    print_row(["CPU seconds", "", *(f"{sum(each.cost.cpu_seconds for each in column):.1f}" for column in columns)])
    print()
    for subject, attempt in zip(subjects, columns[0], strict=True):
        if missed := subject.witnesses.keys() - attempt.outcomes:
            print(f"- {next(iter(chosen))} misses {subject.name}: {', '.join(map(str, sorted(missed)))}")


def main() -> None:
    subjects = load_subjects()
    tools = list(generators(Path(), 0))
    parser = argument_parser(__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="the limit per function (default: 10)")
    parser.add_argument("--functions", nargs="+", choices=subjects, default=list(subjects), metavar="NAME")
    parser.add_argument("--tools", nargs="*", choices=tools, default=tools, help="with none, only check the witnesses")
    options = parser.parse_args()

    selected = [subjects[name] for name in options.functions]
    with tempfile.TemporaryDirectory() as folder:
        for subject in selected:
            subject.check_witnesses(options.semipure, Path(folder))
    if options.tools:
        available = generators(options.semipure, options.seconds)
        compare(selected, {name: available[name] for name in options.tools})


if __name__ == "__main__":
    main()
