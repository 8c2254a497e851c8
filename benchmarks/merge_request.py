"""Measures what --since costs in a fresh clone after one function was edited, beside a full run."""

import shutil
import tempfile
from pathlib import Path

from history import git, save
from measure import CommandError, Measurement, argument_parser, measure, print_headings, print_row


def cost(command: list[object], clone: Path) -> Measurement:
    """A failing test is no error here."""
    try:
        return measure(command, clone)
    except CommandError as error:
        if "ended with status 1:" not in str(error):
            raise
        return error.cost


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("file", help="the file to edit, relative to the source")
    parser.add_argument("old", help="a text that is in it")
    parser.add_argument("new", help="what replaces the first of them")
    parser.add_argument("--clone", type=Path, help="keeps the tested clone here, or uses the one that is here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        clone: Path = options.clone or Path(name) / "clone"
        semipure: list[object] = [options.semipure, "--jobs", 1]
        print_headings(["command", "CPU s"])
        if not clone.exists():
            shutil.copytree(options.source, clone)
            git(clone, "init", "--quiet")
            print_row(["`run`, with no suite", f"{cost([*semipure, 'run'], clone).cpu_seconds:.1f}"])
            save(clone)
        file = clone / options.file
        text = file.read_bytes()
        if options.old.encode() not in text:
            raise SystemExit(f"{file} has no {options.old}")
        for command in ["check", "check --since HEAD", "run --since HEAD", "accept --since HEAD"]:
            file.write_bytes(text.replace(options.old.encode(), options.new.encode(), 1))
            print_row([f"`{command}`", f"{cost([*semipure, *command.split()], clone).cpu_seconds:.1f}"])
            git(clone, "checkout", "--quiet", ".")
            git(clone, "clean", "-dxfq")


if __name__ == "__main__":
    main()
