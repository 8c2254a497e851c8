//! What the commands print that work with WinCC OA.

use std::fmt::{self, Display};

use semipure_oracle::Mismatch;
use semipure_oracle::native::{Cause, Cluster, Confirmation, Difference};
use semipure_pipeline::native::{Band, Blamed, Bundle, Calibration, Environments, NativeCheck, Reach};
use semipure_pipeline::{Options, counted};
use serde_json::json;

use super::summary;
use crate::terminal;

const MAX_CLASSES_SHOWN: usize = 20;
const MAX_CLUSTERS_SHOWN: usize = 10;
const MAX_FUNCTIONS_SHOWN: usize = 8;
const MAX_TESTS_SHOWN: usize = 5;

pub fn bundle(Bundle { folder, probes, tests, .. }: &Bundle, options: &Options) {
    summary::row("bundle", format!("{}: {}, {}", folder.display(), counted(*tests, "test"), counted(*probes, "probe")));
    summary::row("there", "run start.sh or start.cmd, and bring back results.log".to_owned());
    summary::row("next", format!("{} --native --import results.log", options.command_line("check")));
}

pub fn calibration_as_json(Calibration { record, probes, answered, .. }: &Calibration) {
    let classes =
        record.tallies().map(|(class, tally)| json!({"class": class, "phi": tally.phi(), "cases": tally.cases}));
    let classes: Vec<_> = classes.collect();
    terminal::result(
        json!({"environment": record.summary(), "probes": probes, "answered": answered, "classes": classes}),
    );
}

pub fn calibration(Calibration { record, file, probes, answered, .. }: &Calibration, options: &Options) {
    let mut differing: Vec<_> = record.tallies().filter(|(_, tally)| tally.agreeing < tally.cases).collect();
    differing.sort_by(|(_, first), (_, second)| first.phi().total_cmp(&second.phi()));
    for (class, tally) in differing.iter().take(MAX_CLASSES_SHOWN) {
        terminal::result(format_args!("{class}: φ {:.2} from {}", tally.phi(), counted(tally.cases, "case")));
        if let Some((probe, observation)) = record.counterexample(class) {
            terminal::result(format_args!(
                "    {probe}\n    there  {}\n    here   {}",
                observation.native, observation.ours
            ));
        }
    }
    summary::row("environment", record.summary().to_string());
    summary::row("probes", format!("{answered} of {probes} gave a result"));
    summary::row(
        "classes",
        format!("{} with evidence, {} unlike our runtime", record.tallies().count(), differing.len()),
    );
    summary::row("evidence", file.display().to_string());
    summary::row("next", format!("to score the tests with it: {}", options.command_line("run")));
}

/// The environments go by the names that the user gave.
pub fn environments(Environments { old, new, compared, classes, .. }: &Environments, old_name: &str, new_name: &str) {
    classes.iter().for_each(|class| reach(class, old_name, new_name));
    terminal::result(format_args!("{} of {compared} classes differ between {old} and {new}", classes.len()));
}

fn reach(Reach { difference, functions, tests, .. }: &Reach, old_name: &str, new_name: &str) {
    let Difference { class, compared, differing, example, old, new } = difference;
    terminal::result(format_args!("{class}: {differing} of {compared} probes differ"));
    terminal::result(format_args!("    {example}\n    {old_name}: {old}\n    {new_name}: {new}"));
    terminal::result(format_args!(
        "  it reaches {} and {}",
        counted(functions.len(), "function"),
        counted(tests.len(), "test")
    ));
    functions.iter().take(MAX_FUNCTIONS_SHOWN).for_each(|function| terminal::result(format_args!("    {function}")));
    if functions.len() > MAX_FUNCTIONS_SHOWN {
        terminal::result("    --json lists the rest, and the tests");
    }
}

pub fn check(check: &NativeCheck) {
    terminal::result(Shown(check));
}

/// Tells the way out of the failures that are left.
pub fn advice(check: &NativeCheck, accept: bool, options: &Options) {
    if accept && check.failed > check.accepted {
        let left = counted(check.failed - check.accepted, "test");
        terminal::note(format_args!(
            "{left} cannot be accepted, for lack of a value to expect; mend the code or edit the suite"
        ));
    } else if check.failed > 0 && !accept {
        let command = options.command_line("check");
        terminal::note(format_args!("to expect these results from now on: {command} --native --accept"));
    }
}

struct Shown<'a, T>(&'a T);

impl Display for Shown<'_, NativeCheck> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.clusters.iter().take(MAX_CLUSTERS_SHOWN).try_for_each(|blamed| writeln!(out, "{}", Shown(blamed)))?;
        if self.0.clusters.len() > MAX_CLUSTERS_SHOWN {
            writeln!(out, "--json lists {} more", counted(self.0.clusters.len() - MAX_CLUSTERS_SHOWN, "cluster"))?;
        }
        writeln!(out, "environment: {}", self.0.environment)?;
        let row = |band: &Band| vec![band.score.to_owned(), band.tests.to_string(), band.passed.to_string()];
        let rows: Vec<_> = self.0.by_score.iter().filter(|band| band.tests > 0).map(row).collect();
        write!(out, "{}", terminal::table(&["score", "tests", "passed"], &rows))?;
        let notes = [
            (self.0.accepted, "now expecting the native result"),
            (self.0.unknown, "without a result in the log"),
            (self.0.failing_here, "left out, failing on semipure's own runtime; see semipure check"),
        ];
        for (count, note) in notes.into_iter().filter(|(count, _)| *count > 0) {
            writeln!(out, "{} {note}", counted(count, "test"))?;
        }
        write!(out, "tests: {} passed, {} failed", self.0.passed, self.0.failed)
    }
}

impl Display for Shown<'_, Blamed> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Cluster { class, suspicion, confirmation, .. } = &self.0.cluster;
        let failing = counted(self.0.tests.len(), "failing test");
        match class {
            Some(class) => writeln!(out, "{class}: {failing}, suspicion {suspicion:.2}")?,
            None => writeln!(out, "{failing} with no class to blame")?,
        }
        match confirmation {
            Some(Confirmation { probe, observation, cause }) => {
                writeln!(
                    out,
                    "  confirmed by  {probe}\n    there  {}\n    here   {}",
                    observation.native, observation.ours
                )?;
                match cause {
                    Cause::ChangedEnvironment { since } => {
                        writeln!(out, "  changed environment: `{since}` gave our result")?
                    }
                    Cause::WrongTranslation => {
                        writeln!(out, "  wrong translation: no environment on record gave our result")?
                    }
                }
            }
            None => writeln!(
                out,
                "  no probe confirms it; the cause may lie in a model, or in something that has no class"
            )?,
        }
        for test in self.0.tests.iter().take(MAX_TESTS_SHOWN) {
            writeln!(out, "  FAILED {}: {} ({})", test.function, test.name, test.file)?;
            for Mismatch { subject, expected, actual } in
                test.verdict.mismatches().iter().flat_map(Mismatch::narrowed).take(1)
            {
                writeln!(out, "    expected  {subject}: {expected}\n    actual    {subject}: {actual}")?;
            }
        }
        match self.0.tests.len().saturating_sub(MAX_TESTS_SHOWN) {
            0 => Ok(()),
            more => writeln!(out, "  and {more} more; --json lists them"),
        }
    }
}
