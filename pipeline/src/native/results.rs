//! What `check --native` found.

use semipure_oracle::native::{Cluster, NativeResult};
use semipure_report::Environment;
use serde::{Serialize, Serializer};

/// Whether a score that no earlier range took is in this one.
type Holds = fn(f64) -> bool;

/// The ranges of scores, with their names.
const BANDS: [(&str, Holds); 4] = [
    ("1", |score| score >= 1.0),
    ("0.5 to 1", |score| score >= 0.5),
    ("0 to 0.5", |score| score > 0.0),
    ("0", |_| true),
];

/// How the stored tests fare on WinCC OA.
#[derive(Serialize)]
#[non_exhaustive]
pub struct NativeCheck {
    pub environment: Environment,
    pub passed: usize,
    pub failed: usize,
    /// The results of so many tests are not in the log.
    pub unknown: usize,
    /// So many tests were not run, as they fail on our runtime already.
    pub failing_here: usize,
    pub accepted: usize,
    pub by_score: Vec<Band>,
    pub clusters: Vec<Blamed>,
    /// No test scores below `confidence.fail_below`.
    #[serde(skip)]
    pub meets_gate: bool,
}

/// The tests whose confidence lies in one range.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Band {
    pub score: &'static str,
    pub tests: usize,
    pub passed: usize,
}

/// The failing tests that are blamed on one class.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Blamed {
    #[serde(flatten)]
    pub cluster: Cluster,
    pub tests: Vec<TestResult>,
}

/// How one test ended on WinCC OA.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct TestResult {
    pub file: String,
    pub function: String,
    pub name: String,
    pub confidence: f64,
    #[serde(rename = "mismatches", serialize_with = "as_mismatches")]
    pub verdict: NativeResult,
}

fn as_mismatches<S: Serializer>(verdict: &NativeResult, serializer: S) -> Result<S::Ok, S::Error> {
    verdict.mismatches().serialize(serializer)
}

impl TestResult {
    pub(super) fn has_failed(&self) -> bool {
        !self.verdict.mismatches().is_empty()
    }
}

impl NativeCheck {
    pub(super) fn new<'t>(
        environment: Environment,
        tests: impl Iterator<Item = &'t TestResult>,
        clusters: Vec<Blamed>,
        failing_here: usize,
    ) -> NativeCheck {
        let (unknown, known): (Vec<_>, Vec<_>) = tests.partition(|test| test.verdict == NativeResult::Unknown);
        let mut by_score = Vec::from(BANDS.map(|(score, _)| Band { score, tests: 0, passed: 0 }));
        for test in &known {
            let band = &mut by_score[BANDS.iter().take_while(|(_, holds)| !holds(test.confidence)).count()];
            band.tests += 1;
            band.passed += usize::from(!test.has_failed());
        }
        let passed = by_score.iter().map(|band| band.passed).sum();
        let (failed, unknown) = (known.len() - passed, unknown.len());
        NativeCheck {
            environment,
            passed,
            failed,
            unknown,
            failing_here,
            accepted: 0,
            by_score,
            clusters,
            meets_gate: true,
        }
    }

    /// Tells whether every test ran, and passed or was accepted.
    pub fn is_success(&self) -> bool {
        self.failed == self.accepted && self.unknown == 0 && self.failing_here == 0 && self.meets_gate
    }
}
