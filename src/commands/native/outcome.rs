//! What `check --native` found, as JSON and as text.

use std::fmt::{self, Display};

use semipure_oracle::Mismatch;
use semipure_oracle::native::{Cause, Cluster, Confirmation, Verdict};
use semipure_report::Environment;
use serde::{Serialize, Serializer};

use crate::pipeline::summary::counted;
use crate::terminal;

const MOST_CLUSTERS_SHOWN: usize = 10;
const MOST_TESTS_SHOWN: usize = 5;

/// Whether a score that no earlier range took is in this one.
type Holds = fn(f64) -> bool;

/// The ranges of scores, with their names.
const BANDS: [(&str, Holds); 4] = [
    ("1", |score| score >= 1.0),
    ("0.5 to 1", |score| score >= 0.5),
    ("0 to 0.5", |score| score > 0.0),
    ("0", |_| true),
];

#[derive(Serialize)]
pub struct Outcome {
    environment: Environment,
    passed: usize,
    pub failed: usize,
    /// The tests whose results are not in the log.
    unknown: usize,
    /// The tests that were not run, as they fail on our runtime already.
    failing_here: usize,
    pub accepted: usize,
    by_score: Vec<Band>,
    pub clusters: Vec<Blamed>,
}

#[derive(Serialize)]
struct Band {
    score: &'static str,
    tests: usize,
    passed: usize,
}

#[derive(Serialize)]
pub struct Blamed {
    #[serde(flatten)]
    pub cluster: Cluster,
    pub tests: Vec<TestResult>,
}

#[derive(Clone, Serialize)]
pub struct TestResult {
    pub file: String,
    pub function: String,
    pub name: String,
    pub confidence: f64,
    #[serde(rename = "mismatches", serialize_with = "as_mismatches")]
    pub verdict: Verdict,
}

fn as_mismatches<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    verdict.mismatches().serialize(serializer)
}

impl TestResult {
    pub fn has_failed(&self) -> bool {
        !self.verdict.mismatches().is_empty()
    }
}

impl Outcome {
    pub fn new<'t>(
        environment: Environment,
        tests: impl Iterator<Item = &'t TestResult>,
        clusters: Vec<Blamed>,
        failing_here: usize,
    ) -> Outcome {
        let (unknown, known): (Vec<_>, Vec<_>) = tests.partition(|test| test.verdict == Verdict::Unknown);
        let mut by_score = Vec::from(BANDS.map(|(score, _)| Band { score, tests: 0, passed: 0 }));
        for test in &known {
            let band = &mut by_score[BANDS.iter().take_while(|(_, holds)| !holds(test.confidence)).count()];
            band.tests += 1;
            band.passed += usize::from(!test.has_failed());
        }
        let passed = by_score.iter().map(|band| band.passed).sum();
        let (failed, unknown) = (known.len() - passed, unknown.len());
        Outcome { environment, passed, failed, unknown, failing_here, accepted: 0, by_score, clusters }
    }

    pub fn is_success(&self) -> bool {
        self.failed == self.accepted && self.unknown == 0 && self.failing_here == 0
    }
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.clusters.iter().take(MOST_CLUSTERS_SHOWN).try_for_each(|blamed| writeln!(out, "{blamed}"))?;
        if self.clusters.len() > MOST_CLUSTERS_SHOWN {
            writeln!(out, "--json lists {} more", counted(self.clusters.len() - MOST_CLUSTERS_SHOWN, "cluster"))?;
        }
        writeln!(out, "environment: {}", self.environment)?;
        let row = |band: &Band| vec![band.score.to_owned(), band.tests.to_string(), band.passed.to_string()];
        let rows: Vec<_> = self.by_score.iter().filter(|band| band.tests > 0).map(row).collect();
        write!(out, "{}", terminal::table(&["score", "tests", "passed"], &rows))?;
        let notes = [
            (self.accepted, "now expecting the native result"),
            (self.unknown, "without a result in the log"),
            (self.failing_here, "left out, failing on semipure's own runtime; see semipure check"),
        ];
        for (count, note) in notes.into_iter().filter(|(count, _)| *count > 0) {
            writeln!(out, "{} {note}", counted(count, "test"))?;
        }
        write!(out, "tests: {} passed, {} failed", self.passed, self.failed)
    }
}

impl Display for Blamed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Cluster { class, suspicion, confirmation, .. } = &self.cluster;
        let failing = counted(self.tests.len(), "failing test");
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
        for test in self.tests.iter().take(MOST_TESTS_SHOWN) {
            writeln!(out, "  FAILED {}: {} ({})", test.function, test.name, test.file)?;
            for Mismatch { subject, expected, actual } in test.verdict.mismatches().iter().take(1) {
                writeln!(out, "    expected  {subject}: {expected}\n    actual    {subject}: {actual}")?;
            }
        }
        match self.tests.len().saturating_sub(MOST_TESTS_SHOWN) {
            0 => Ok(()),
            more => writeln!(out, "  and {more} more; --json lists them"),
        }
    }
}
