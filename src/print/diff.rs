//! What `diff` prints.

use console::style;
use semipure_pipeline::diff::Comparison::{Added, Differs, Removed, Same, Undecided};
use semipure_pipeline::diff::{Comparison, Diff, Difference};
use semipure_report::assignments;

use crate::terminal;

pub fn diff(diff: &Diff) {
    let with = |comparison: Comparison| diff.functions.iter().filter(move |function| function.comparison == comparison);
    super::follow::steps(&diff.followed);
    for function in with(Differs) {
        terminal::result(format_args!("{} {} ({})", style("differs").red().bold(), function.name, function.file));
        for Difference { inputs, subject, old, new, .. } in function.first.iter().chain(&function.more) {
            let inputs = if inputs.is_empty() { "no input".to_owned() } else { assignments(inputs) };
            terminal::result(format_args!("  with {inputs}\n    {subject} was {old}\n    {subject} is  {new}"));
        }
    }
    for function in with(Removed).chain(with(Added)).chain(with(Undecided)) {
        terminal::result(format_args!("{} {} ({})", style(function.comparison).yellow(), function.name, function.file));
        super::follow::candidates(&function.candidates);
    }
    for (file, cause) in &diff.unreadable {
        terminal::result(format_args!("{} {file} changed, and is not compared: {cause}", style("unreadable").yellow()));
    }
    let counts = [Differs, Same, Undecided, Added, Removed]
        .map(|comparison| format!("{comparison}: {}", with(comparison).count()));
    terminal::result(counts.join(", "));
}
