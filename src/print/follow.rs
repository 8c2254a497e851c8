//! What was followed, and what the user has to name.

use console::style;
use indexmap::IndexMap;
use semipure_pipeline::follow::{Candidate, Step, StepKind};
use semipure_pipeline::{counted, quoted};

use crate::terminal;

const MAX_LINES: usize = 20;

/// Functions that moved together share a line, and so do the files of a folder.
pub fn steps(steps: &[Step]) {
    let mut lines = Vec::new();
    let mut moves: IndexMap<(&str, &str), Vec<&Step>> = IndexMap::new();
    for step @ Step { kind, old_file, new_file, old, new, .. } in steps {
        match kind {
            StepKind::Function if old == new => {
                moves.entry(differing_starts(old_file, new_file)).or_default().push(step)
            }
            StepKind::Function if old_file == new_file => lines.push(format!("{old} to {new} ({new_file})")),
            StepKind::Function => lines.push(format!("{old} ({old_file}) to {new} ({new_file})")),
            StepKind::Parameters => lines.push(format!("{old} to {new} ({new_file})")),
            _ => lines.push(format!("the name {old} to {new}")),
        }
    }
    let moved = moves.iter().map(|((from, to), steps)| match steps[..] {
        [only] => format!("{} from {} to {}", only.old, only.old_file, only.new_file),
        [first, ..] if steps.iter().all(|step| step.old_file == first.old_file) => {
            format!("{} from {} to {}", counted(steps.len(), "function"), first.old_file, first.new_file)
        }
        _ => format!("{} from ./{from} to ./{to}", counted(steps.len(), "function")),
    });
    let lines: Vec<_> = moved.chain(lines).collect();
    for line in lines.iter().take(MAX_LINES) {
        terminal::result(format_args!("{} {line}", style("followed").cyan()));
    }
    if lines.len() > MAX_LINES {
        terminal::result(format_args!("and {} more; check --json lists them", lines.len() - MAX_LINES));
    }
}

/// Gives two paths without the parts at their ends that they share.
fn differing_starts<'p>(old: &'p str, new: &'p str) -> (&'p str, &'p str) {
    let shared = old.rsplit('/').zip(new.rsplit('/')).take_while(|(old, new)| old == new);
    let length = shared.map(|(part, _)| part.len() + 1).sum::<usize>().saturating_sub(1);
    (&old[..old.len() - length], &new[..new.len() - length])
}

pub fn candidates(candidates: &[Candidate]) {
    for Candidate { name, renamed, .. } in candidates {
        terminal::result(format_args!("  if it is {name} now, add: --renamed {}", quoted(renamed.clone())));
    }
}
