"""Compares the CPU time of the same programs in CTRL, on semipure's interpreter, and in Python."""

import platform
import shutil
import sys
import tempfile
from pathlib import Path

from measure import argument_parser, measure, print_headings, print_row

PROGRAMS = Path(__file__).resolve().parent / "programs"
# Of each side the quickest counts, as other load only ever adds time.
ROUNDS = 5


def compare(semipure: Path, script: Path, folder: Path) -> None:
    copy, twin = shutil.copy(script, folder), script.with_suffix(".py")
    rounds = [
        (measure([semipure, "exec", copy], folder), measure([sys.executable, "-I", twin], folder))
        for _ in range(ROUNDS)
    ]
    ours, theirs = (min(runs, key=lambda run: run.cpu_seconds) for runs in zip(*rounds, strict=True))
    if ours.stdout != f"[{theirs.stdout.strip()}]\n":
        raise SystemExit(f"{script.stem}: CTRL prints {ours.stdout!r}, but Python prints {theirs.stdout!r}")
    figures = (ours.cpu_seconds, theirs.cpu_seconds, ours.cpu_seconds / theirs.cpu_seconds)
    print_row([script.stem, *(f"{figure:.2f}" for figure in figures)])


def main() -> None:
    semipure = argument_parser(__doc__).parse_args().semipure
    python = f"{platform.python_implementation()} {platform.python_version()}"
    print_headings(["program", "semipure, CPU s", f"{python}, CPU s", "ratio"])
    for script in sorted(PROGRAMS.glob("*.ctl")):
        with tempfile.TemporaryDirectory() as folder:
            compare(semipure, script, Path(folder))


if __name__ == "__main__":
    main()
