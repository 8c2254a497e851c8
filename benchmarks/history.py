"""Carries one suite through the commits of a repository, as a team would, and counts what fails and what is deleted.

Each commit that touches a .ctl file is checked in a fresh clone with --since, and then accepted. The failures are
written to a file of JSON lines, each with its source diff, so that they can be labelled.
"""

import json
import re
import shutil
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import argument_parser, print_headings, print_row

DELETED = re.compile(r"^(.+): \w+: deleted, as (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Step:
    commit: str
    followed: int
    failing: int
    untested: int
    deleted: int
    deleted_of_existing: int
    diff_lines: int


def call(folder: Path, *command: object, statuses: tuple[int, ...] = (0,)) -> subprocess.CompletedProcess[bytes]:
    done = subprocess.run([str(word) for word in command], cwd=folder, capture_output=True)
    if done.returncode not in statuses:
        raise SystemExit(f"{command} ended with status {done.returncode}:\n{done.stderr.decode(errors='replace')}")
    return done


def git(folder: Path, *arguments: object) -> str:
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    return call(folder, "git", *identity, *arguments).stdout.decode(errors="surrogateescape")


def export(repository: Path, commit: str, source: Path, blobs: dict[str, bytes]) -> None:
    """Makes the .ctl files of the commit all that the source folder holds."""
    shutil.rmtree(source, ignore_errors=True)
    for row in filter(None, git(repository, "ls-tree", "-r", "-z", commit).split("\0")):
        fields, path = row.split("\t", 1)
        blob = fields.split()[2]
        if path.lower().endswith(".ctl"):
            if blob not in blobs:
                blobs[blob] = call(repository, "git", "cat-file", "blob", blob).stdout
            (source / path).parent.mkdir(parents=True, exist_ok=True)
            (source / path).write_bytes(blobs[blob])


def save(clone: Path) -> int:
    """Commits everything, leaves what a fresh clone has, and gives the lines that changed in the suite."""
    git(clone, "add", "--all")
    rows = git(clone, "diff", "--cached", "--numstat", "-M", "--", "semipure-out").splitlines()
    git(clone, "commit", "--quiet", "--allow-empty", "--message", "next")
    git(clone, "clean", "-dxfq")
    return sum(int(count) for row in rows for count in row.split("\t")[:2])


def step(clone: Path, semipure: list[object], commit: str, log: Path) -> Step:
    def command(name: str) -> tuple[Any, str]:
        done = call(clone, *semipure, name, "source", "--since", "HEAD", "--json", statuses=(0, 1))
        return json.loads(done.stdout), done.stderr.decode(errors="replace")

    checked, _ = command("check")
    report, notes = command("accept")
    deleted = DELETED.findall(notes)
    texts = [path.read_text(errors="replace") for path in (clone / "source").rglob("*.ctl")]

    def exists(function: str) -> bool:
        """Goes by the text alone, so that it does not rest on semipure's own matching."""
        owner, _, name = function.rpartition("::")
        within = [text for text in texts if not owner or re.search(rf"\b(class|struct)\s+{owner}\b", text)]
        return any(re.search(rf"\w[\s>&]+{re.escape(name)}\s*\([^;]*?\)[^;]*?{{", text) for text in within)

    entry = {"commit": commit, "check": checked, "deleted": deleted, "left": report["totals"].get("tests_failed", 0)}
    with log.open("a") as file:
        print(json.dumps(entry), file=file)
    return Step(
        commit=commit,
        followed=len(checked["followed"]),
        failing=checked["failed"],
        untested=sum(group["kind"] == "untested-change" for group in checked["failures"]),
        deleted=len(deleted),
        deleted_of_existing=sum(exists(function) for function, _ in deleted),
        diff_lines=save(clone),
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("repository", type=Path, help="a git repository")
    parser.add_argument("last", help="the last of the commits")
    parser.add_argument("--commits", type=int, default=40)
    parser.add_argument("--effort", type=float, default=0.1)
    parser.add_argument("--seconds", type=int, default=60, help="the limit for the search of one function")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--log", type=Path, default="failures.jsonl")
    options = parser.parse_args()
    history = ["log", "--first-parent", "--format=%h", f"--max-count={options.commits + 1}", options.last]
    first, *commits = reversed(git(options.repository, *history, "--", "*.ctl").split())
    options.log.write_text("")
    blobs: dict[str, bytes] = {}
    semipure: list[object] = [options.semipure, "--jobs", options.jobs]
    with tempfile.TemporaryDirectory() as name:
        clone = Path(name)
        git(clone, "init", "--quiet")
        settings = {"effort": options.effort, "seconds_per_function": options.seconds, "exclude": ["**/scripts/tests"]}
        (clone / "pipeline.yaml").write_text(json.dumps(settings))
        export(options.repository, first, clone / "source", blobs)
        call(clone, *semipure, "run", "source")
        print(f"{first}: {save(clone)} lines in {len(git(clone, 'ls-files', 'semipure-out').splitlines())} files\n")
        print_headings(["commit", "followed", "failing", "untested", "deleted", "whose function exists", "diff lines"])
        steps = []
        for commit in commits:
            export(options.repository, commit, clone / "source", blobs)
            steps.append(step(clone, semipure, commit, options.log))
            print_row(vars(steps[-1]).values())
        columns = list(zip(*(vars(one).values() for one in steps), strict=True))
        print_row(["all", *map(sum, columns[1:])])
        print(f"\nmedian diff: {statistics.median(one.diff_lines for one in steps)} lines")
        # This shows a failure that --since left out.
        print(call(clone, *semipure, "check", "source", statuses=(0, 1)).stdout.decode().splitlines()[-1])


if __name__ == "__main__":
    main()
