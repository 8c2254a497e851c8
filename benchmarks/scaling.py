"""Measures how CPU time and peak memory grow when a generated repository grows tenfold."""

import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Measurement, argument_parser, measure, print_headings, print_row

GROWTH = 10
FUNCTIONS_PER_FILE = 5


def function(number: int, fallback: str = "0") -> str:
    """The constants differ, so that no two functions share a fingerprint and an exploration."""
    return f"""int step{number}(int level, string device)
{{
  if (level == {number + 100})
    return strlen(device);
  if (device == "pump{number}")
  {{
    dpSet(device + ".setpoint", level);
    return -1;
  }}
  return {fallback};
}}

"""


def write_functions(path: Path, numbers: range, text: Callable[[int], str] = function) -> None:
    # A child's peak memory starts at ours, so the text is never held whole.
    with path.open("w") as file:
        file.writelines(map(text, numbers))


def many_files(libraries: Path, functions: int) -> None:
    for first in range(0, functions, FUNCTIONS_PER_FILE):
        write_functions(libraries / f"unit{first}.ctl", range(first, first + FUNCTIONS_PER_FILE))


def long_file(libraries: Path, functions: int) -> None:
    write_functions(libraries / "plant.ctl", range(functions))


def deep_calls(libraries: Path, functions: int) -> None:
    def link(number: int) -> str:
        return function(number, f"step{number - 1}(level, device)") if number else function(number)

    write_functions(libraries / "chain.ctl", range(functions), link)


@dataclass(frozen=True)
class Series:
    command: str
    growing: str
    write: Callable[[Path, int], None]
    functions: int


SERIES = [
    Series("scan", "files", many_files, 2000),
    Series("scan", "one file's length", long_file, 2000),
    Series("scan", "call depth", deep_calls, 500),
    Series("run", "files", many_files, 50),
    Series("run", "one file's length", long_file, 50),
    Series("run", "call depth", deep_calls, 50),
]


def measure_size(semipure: Path, series: Series, functions: int) -> Measurement:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        libraries = folder / "plant" / "scripts" / "libs"
        libraries.mkdir(parents=True)
        series.write(libraries, functions)
        cost = measure([semipure, series.command, "plant", "--jobs", 1], folder)
        with (folder / "semipure-out" / "report.json").open() as report:
            totals = report.read(4096)
    finished = "functions_tested" if series.command == "run" else "functions_translated"
    if not re.search(rf'"{finished}":\s*{functions}\b', totals):
        raise SystemExit(f"{series.command} left some of {functions} functions out: {totals}")
    return cost


def growth(small: float, large: float, decimals: int) -> list[str]:
    return [f"{small:.{decimals}f}", f"{large:.{decimals}f}", f"{large / small:.1f}"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--commands", nargs="+", choices=["scan", "run"], default=["scan", "run"])
    options = parser.parse_args()
    print_headings(["command, growing in", "n", "CPU s at n", "at 10n", "ratio", "MiB at n", "at 10n", "ratio"])
    for series in SERIES:
        if series.command in options.commands:
            small = measure_size(options.semipure, series, series.functions)
            large = measure_size(options.semipure, series, series.functions * GROWTH)
            time = growth(small.cpu_seconds, large.cpu_seconds, 2)
            memory = growth(small.peak_mebibytes, large.peak_mebibytes, 0)
            print_row([f"`{series.command}`, {series.growing}", series.functions, *time, *memory])


if __name__ == "__main__":
    main()
