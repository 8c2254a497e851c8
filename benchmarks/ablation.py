"""Measures the search without each of its parts in turn, on the hard functions and on a repository."""

import json
import tempfile
from pathlib import Path

from measure import argument_parser, measure, print_headings, print_row

HARD = Path(__file__).parent.absolute() / "hard"
PARTS = [
    "direct",
    "novelty",
    "fitnex",
    "recovery",
    "sequences",
    "mutation",
    "evolution",
    "z3",
    "query-cache",
    "run-cache",
    "checkpoints",
]


def covered(semipure: Path, source: Path, only: list[str], settings: dict[str, object]) -> list[object]:
    """Gives the branches that a fresh run covers, and its CPU seconds."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pipeline.yaml").write_text(json.dumps(settings))
        selection = [word for glob in only for word in ("--only", glob)]
        cost = measure([semipure, "run", source, "--config", "pipeline.yaml", "--json", *selection], folder)
    totals = json.loads(cost.stdout)["totals"]
    return [f"{totals['branches_covered']} of {totals['branches']}", f"{cost.cpu_seconds:.1f}"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--only", action="append", default=[], help="a glob of the repository's files")
    parser.add_argument("--hard-effort", type=float, default=10)
    options = parser.parse_args()
    print_headings(["without", "hard: branches", "CPU s", "repository: branches", "CPU s"])
    for parts in [[], *([part] for part in PARTS)]:
        hard = covered(options.semipure, HARD, [], {"search_without": parts, "effort": options.hard_effort})
        real = covered(options.semipure, options.repository.absolute(), options.only, {"search_without": parts})
        print_row([parts[0] if parts else "nothing", *hard, *real])


if __name__ == "__main__":
    main()
