//! What `mutate` prints.

use console::style;
use semipure_oracle::mutation::Mutant;
use semipure_pipeline::counted;
use semipure_pipeline::mutate::{InFunction, Score, Unasserted};

use super::summary;
use crate::terminal;

/// `next` is the command that kills the survivors, if this one did not try to.
pub fn score(score: &Score, next: Option<String>) {
    for InFunction { file, function, item: Mutant { line, original, replacement, .. }, .. } in &score.survivors {
        let change = if replacement.is_empty() { "is dropped".to_owned() } else { format!("becomes `{replacement}`") };
        let label = style("survived").red();
        terminal::result(format_args!("{label} {file}:{line} in {function}: `{original}` {change}"));
    }
    for InFunction { file, function, item: Unasserted { subject, .. }, .. } in &score.unasserted {
        let label = style("unasserted").yellow();
        terminal::result(format_args!("{label} {file}: {function} writes {subject}, and no test of it reads that"));
    }
    let Score { mutants, uncovered, killed, equivalent, survived, .. } = score;
    summary::row("mutants", format!("{mutants}, of which {uncovered} in lines that no test covers"));
    summary::row("covered", format!("{killed} killed, {survived} survived, {equivalent} proved equivalent"));
    summary::row("score", score.score.map_or_else(|| "none".to_owned(), |score| format!("{:.1}%", score * 100.0)));
    if score.tests_added > 0 {
        summary::row("added", counted(score.tests_added, "test"));
    }
    if let Some(next) = next
        && *survived > 0
    {
        summary::row("next", next);
    }
}
