//! What the commands print that replay or change the suite.

use console::style;
use semipure_oracle::Mismatch;
use semipure_pipeline::check::{CauseKind, Check, Group, Undecided};
use semipure_pipeline::generate::{Plan, Promoted, Review, Run};
use semipure_pipeline::{REPORT_PAGE, counted};
use semipure_report::assignments;

use super::{follow, summary};
use crate::terminal;

/// So many tests of one group are shown, and so many mismatches of one test.
pub const MAX_SHOWN: usize = 8;

pub fn run(run: &Run) {
    follow::steps(&run.followed);
    groups(&run.recorded);
    groups(&run.failures);
    totals(run);
}

fn totals(run: &Run) {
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
    follow::steps(&check.followed);
    groups(&check.failures);
    for Undecided { file, function, compared, .. } in &check.undecided {
        let why = if *compared {
            "no difference was found, and there is no proof"
        } else {
            "its earlier text is not at hand"
        };
        terminal::result(format_args!(
            "{} {function} ({file}) changed and passes its tests; {why}",
            style("undecided").yellow()
        ));
    }
    if check.functions_without_tests > 0 {
        terminal::result(format_args!(
            "not checked: {} without a stored test",
            counted(check.functions_without_tests, "function")
        ));
    }
    let untested = check.failures.iter().filter(|group| group.kind == CauseKind::UntestedChange).count();
    if untested > 0 {
        terminal::result(format_args!("{} besides the stored tests", counted(untested, "untested change")));
    }
    terminal::result(format_args!("tests: {} passed, {} failed", check.passed, check.failed));
}

pub fn plan(Plan { followed, edits, .. }: &Plan) {
    follow::steps(followed);
    edits.iter().for_each(terminal::result);
    let deleted = edits.iter().filter(|edit| edit.kind.deletes()).count();
    terminal::result(format_args!(
        "nothing is written; of {} listed, accept would delete {deleted}",
        counted(edits.len(), "test")
    ));
}

pub fn review(Review { accepted, pinned, followed, skipped, run, .. }: &Review) {
    if accepted + pinned + followed + skipped == 0 {
        return terminal::result("nothing to review: every test holds");
    }
    terminal::result(format_args!(
        "\ncauses: {accepted} accepted, {pinned} pinned, {followed} followed, {skipped} skipped"
    ));
    run.iter().for_each(totals);
}

pub fn promoted(tests: &[Promoted]) {
    for Promoted { file, function, name, .. } in tests {
        terminal::result(format_args!("{function}: {name} is now kept by hand, in {}", file.display()));
    }
}

fn groups(groups: &[Group]) {
    for one in groups {
        group(one, MAX_SHOWN);
        follow::candidates(&one.candidates);
        terminal::result("");
    }
}

/// Prints a cause with its diff, and at most `shown` of its tests.
pub fn group(group: &Group, shown: usize) {
    let is_untested = group.kind == CauseKind::UntestedChange;
    let count = counted(group.tests.len(), if is_untested { "input" } else { "failing test" });
    terminal::result(format_args!("{}: {count}", style(&group.cause).bold()));
    for line in group.diff.lines() {
        let styled = match line.chars().next() {
            Some('+') => style(line).green(),
            Some('-') => style(line).red(),
            _ => style(line).dim(),
        };
        terminal::result(format_args!("    {styled}"));
    }
    let [before, after] = if is_untested { ["was", "is"] } else { ["expected", "actual"] };
    for test in group.tests.iter().take(shown) {
        if is_untested {
            terminal::result(format_args!("  {} {} ({})", style("DIFFERS").red(), test.function, test.file));
        } else {
            terminal::result(format_args!(
                "  {} {}: {} ({})",
                style("FAILED").red(),
                test.function,
                test.name,
                test.file
            ));
        }
        if !test.mismatches.is_empty() && !test.inputs.is_empty() {
            terminal::result(format_args!("    input     {}", assignments(&test.inputs)));
        }
        for Mismatch { subject, expected, actual } in test.mismatches.iter().take(shown) {
            terminal::result(format_args!(
                "    {before:<8}  {subject}: {expected}\n    {after:<8}  {subject}: {actual}"
            ));
        }
    }
    let mut others: Vec<_> = group.tests.iter().skip(shown).map(|test| test.function.as_str()).collect();
    let count = others.len();
    others.dedup();
    if count > 0 {
        terminal::result(format_args!("  and {count} more, of {}; --json lists them", others.join(", ")));
    }
}
