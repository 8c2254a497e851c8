//! What the commands print that replay or change the suite.

use std::fmt::{self, Display};

use console::style;
use semipure_oracle::Mismatch;
use semipure_pipeline::check::Check;
use semipure_pipeline::generate::{Promoted, Run};
use semipure_pipeline::replay::Group;
use semipure_pipeline::{REPORT_PAGE, counted};
use semipure_report::assignments;

use super::summary;
use crate::terminal;

/// So many tests of one group are shown, and so many mismatches of one test.
const MAX_SHOWN: usize = 8;

pub fn run(run: &Run) {
    run.failures.iter().map(Shown).for_each(terminal::result);
    summary::print(&run.report);
    summary::row("output", run.out.display().to_string());
    summary::row("report", run.out.join(REPORT_PAGE).display().to_string());
    let next = if !run.failures.is_empty() {
        format!("mend the code, or if the change is meant: {}", run.options.command_line("accept"))
    } else if run.options.shard.is_some() {
        "when all shards are done: semipure merge DIR... --out DIR".to_owned()
    } else {
        format!("after a change: {}", run.options.command_line("check"))
    };
    summary::row("next", next);
}

pub fn check(check: &Check) {
    check.failures.iter().map(Shown).for_each(terminal::result);
    terminal::result(format_args!("tests: {} passed, {} failed", check.passed, check.failed));
}

pub fn promoted(tests: &[Promoted]) {
    for Promoted { file, function, name, .. } in tests {
        terminal::result(format_args!("{function}: {name} is now kept by hand, in {}", file.display()));
    }
}

struct Shown<'g>(&'g Group);

impl Display for Shown<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Shown(group) = self;
        writeln!(out, "{}: {}", style(&group.cause).bold(), counted(group.tests.len(), "failing test"))?;
        for line in group.diff.lines() {
            let styled = match line.chars().next() {
                Some('+') => style(line).green(),
                Some('-') => style(line).red(),
                _ => style(line).dim(),
            };
            writeln!(out, "    {styled}")?;
        }
        for test in group.tests.iter().take(MAX_SHOWN) {
            writeln!(out, "  {} {}: {} ({})", style("FAILED").red(), test.function, test.name, test.file)?;
            if !test.mismatches.is_empty() && !test.inputs.is_empty() {
                writeln!(out, "    input     {}", assignments(&test.inputs))?;
            }
            for Mismatch { subject, expected, actual } in test.mismatches.iter().take(MAX_SHOWN) {
                writeln!(out, "    expected  {subject}: {expected}\n    actual    {subject}: {actual}")?;
            }
        }
        let mut others: Vec<_> = group.tests.iter().skip(MAX_SHOWN).map(|test| test.function.as_str()).collect();
        let count = others.len();
        others.dedup();
        if count > 0 {
            writeln!(out, "  and {count} more, of {}; --json lists them", others.join(", "))
        } else {
            Ok(())
        }
    }
}
