"""Measures how many real edits the tests of the older version notice.

An edit counts if the function's own text differs, comments and layout aside, and `diff` shows that it behaves
differently. It is noticed if one of that function's stored tests fails. What `check` finds by searching does not count.
"""

import glob
import itertools
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import argument_parser, print_headings, print_row

# A function is its file and its name.
Function = tuple[str, str]
TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|\S""", re.DOTALL)


@dataclass(frozen=True)
class Edits:
    differing: set[Function]
    noticed: set[Function]


def call(*command: object) -> Any:  # noqa: ANN401
    """Runs a command with --json. Status 1 is a result: something differs."""
    done = subprocess.run([*map(str, command), "--json"], capture_output=True, text=True, check=False)
    if done.returncode > 1:
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


def tokens_from(text: str, line: int) -> list[str]:
    """Gives the tokens from a line to the brace that closes the first one."""
    tokens, depth = [], 0
    for match in TOKEN.finditer("\n".join(text.split("\n")[line - 1 :])):
        if not match[0].startswith(("//", "/*")):
            tokens.append(match[0])
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if match[0] == "}" and depth == 0:
            break
    return tokens


def texts(semipure: Path, root: Path, only: list[str]) -> dict[Function, list[str]]:
    with tempfile.TemporaryDirectory() as out:
        functions = call(semipure, "scan", root, "--out", out, *only)["functions"]
    return {
        (it["file"], it["name"]): tokens_from((root / it["file"]).read_text("latin-1"), it["line"]) for it in functions
    }


def selection(files: set[str]) -> list[str]:
    return [word for file in sorted(files) for word in ("--only", glob.escape(file))]


def compare(semipure: Path, old: Path, new: Path) -> Edits:
    scripts = {path.relative_to(old).as_posix() for path in old.rglob("*.ctl")}
    changed = {it for it in scripts if (new / it).is_file() and (new / it).read_bytes() != (old / it).read_bytes()}
    if not changed:
        return Edits(set(), set())
    before, after = (texts(semipure, root, selection(changed)) for root in (old, new))
    edited = {function for function in before.keys() & after.keys() if before[function] != after[function]}
    if not edited:
        return Edits(set(), set())
    compared = call(semipure, "diff", old, new, *selection({file for file, _ in edited}))["functions"]
    differing = edited & {(it["file"], it["name"]) for it in compared if it["verdict"] == "differs"}
    if not differing:
        return Edits(set(), set())
    only = selection({file for file, _ in differing})
    with tempfile.TemporaryDirectory() as out:
        call(semipure, "run", old, "--out", out, *only)
        groups = call(semipure, "check", new, "--out", out, *only)["failures"]
    failing = {
        (it["file"], it["function"]) for group in groups if group["kind"] != "untested-change" for it in group["tests"]
    }
    return Edits(differing, differing & failing)


def export(repository: Path, revision: str, folder: Path) -> Path:
    archive = subprocess.run(["git", "-C", repository, "archive", revision, "*.ctl"], capture_output=True, check=True)
    (folder / revision).mkdir()
    subprocess.run(["tar", "-x", "-C", folder / revision], input=archive.stdout, check=True)
    return folder / revision


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("versions", nargs="+", help="folders, or with --git revisions, from the oldest to the newest")
    parser.add_argument("--git", type=Path, help="the repository that has the revisions")
    arguments = parser.parse_args()
    print_headings(["from", "to", "edits that differ", "noticed", "missed"])
    total = noticed = 0
    with tempfile.TemporaryDirectory() as scratch:
        folders = [export(arguments.git, it, Path(scratch)) if arguments.git else Path(it) for it in arguments.versions]
        for old, new in itertools.pairwise(folders):
            edits = compare(arguments.semipure, old, new)
            total, noticed = total + len(edits.differing), noticed + len(edits.noticed)
            if edits.differing:
                missed = ", ".join(sorted(name for _, name in edits.differing - edits.noticed))
                print_row([old.name, new.name, len(edits.differing), len(edits.noticed), missed])
    print_row(["all", "", total, f"{noticed} ({noticed / max(total, 1):.0%})", ""])


if __name__ == "__main__":
    main()
