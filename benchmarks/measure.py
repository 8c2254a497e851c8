"""What the benchmarks share: running a command, measuring it, and printing tables."""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Measurement:
    stdout: str
    wall_seconds: float
    cpu_seconds: float
    peak_mebibytes: float


class CommandError(Exception):
    def __init__(self, message: str, cost: Measurement) -> None:
        super().__init__(message)
        self.cost = cost


def measure(command: Sequence[object], folder: Path) -> Measurement:
    """Runs a command in a folder. The figures include the processes that it waits for."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        start = time.monotonic()
        process = subprocess.Popen(words, cwd=folder, stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        printed, complaint = (stream.read().decode(errors="replace") for stream in (stdout, stderr))
    cost = Measurement(printed, wall_seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
    if process.returncode != 0:
        raise CommandError(f"{' '.join(words)} ended with status {process.returncode}:\n{complaint}", cost)
    return cost


def program(name: str) -> Path:
    found = shutil.which(name)
    if found is None:
        raise argparse.ArgumentTypeError(f"{name} is not a program")
    return Path(found).absolute()


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--semipure", type=program, default="target/release/semipure", help="the binary to measure")
    return parser


def print_row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_headings(headings: Sequence[str]) -> None:
    print_row(headings)
    print("|---" + "|--:" * (len(headings) - 1) + "|")
