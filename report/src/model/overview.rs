//! What concerns a run as a whole.

use serde::{Deserialize, Serialize};

use super::{Finding, Totals, is_default};

/// Each list has what affects the most functions first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limitations {
    /// Constructs that cannot be translated.
    pub unsupported: Vec<Limitation>,
    /// Names that nothing defines.
    pub undefined: Vec<Limitation>,
    /// Built-ins of the environment that have no model, and so may answer anything.
    pub unmodelled: Vec<Limitation>,
    /// Behaviour that the manual leaves open.
    pub assumed: Vec<Limitation>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limitation {
    pub name: String,
    pub functions: usize,
    /// One place where it occurs.
    pub file: String,
    pub line: u32,
}

/// A name that had several definitions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NameChoice {
    /// The file that uses the name.
    pub file: String,
    pub name: String,
    /// The file whose definition was taken.
    pub chosen: String,
    pub reason: String,
    pub candidates: usize,
}

/// A test that was found and not emitted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DroppedTest {
    pub file: String,
    pub function: String,
    pub test: String,
    pub reason: String,
}

/// A threshold from pipeline.yaml, and whether the run meets it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gate {
    /// Its key under `gates`.
    pub name: String,
    pub passed: bool,
    pub detail: String,
}

/// How many possible blockers the search met, and how many of them no missed branch depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pruning {
    pub outside_calls: usize,
    pub outside_calls_pruned: usize,
    pub objects: usize,
    pub objects_pruned: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    /// The totals of the last run.
    pub before: Totals,
    #[serde(skip_serializing_if = "is_default")]
    pub functions: Vec<FunctionChange>,
    /// New findings are marked in the report's own list.
    #[serde(skip_serializing_if = "is_default")]
    pub findings_gone: Vec<Finding>,
}

/// Each pair is before, then after.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FunctionChange {
    pub file: String,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub added: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub removed: bool,
    pub tests: [usize; 2],
    pub branches_covered: [usize; 2],
    pub confidence: [f64; 2],
}
