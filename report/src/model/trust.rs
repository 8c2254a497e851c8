//! How far the tests can be trusted, and on what evidence.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::is_default;

/// Where a score's evidence comes from. A score that rests on several has that of its weakest class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// There is no evidence.
    #[default]
    None,
    /// A value in pipeline.yaml.
    Declared,
    /// Cases whose results the manual states.
    Documented,
    /// Probes run by the user's own WinCC OA.
    Native,
}

impl fmt::Display for Basis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trust {
    /// Where the native evidence was gathered; `None` if there is none.
    pub environment: Option<Environment>,
    /// One sentence on what the scores rest on, for the top of a report.
    pub notice: String,
    #[serde(skip_serializing_if = "is_default")]
    pub doubtful_below: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub fail_below: Option<f64>,
    pub statement_classes: Catalogue,
    pub operation_classes: Catalogue,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Environment {
    pub name: String,
    pub version: String,
    pub platform: String,
    pub cases: usize,
    /// Whether the probes ran on semipure's own runtime, which is no evidence about WinCC OA.
    #[serde(skip_serializing_if = "is_default")]
    pub stand_in: bool,
}

impl fmt::Display for Environment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stand_in {
            true => write!(out, "`{}` (semipure's own runtime, not WinCC OA)", self.name),
            false => write!(out, "`{}` (WinCC OA {} on {})", self.name, self.version, self.platform),
        }
    }
}

/// The classes of one granularity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Catalogue {
    pub count: usize,
    /// How few classes make up 50% of all uses.
    pub covering_50: usize,
    pub covering_90: usize,
    pub covering_99: usize,
    /// The most used first.
    pub classes: Vec<ClassEntry>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassEntry {
    pub class: String,
    pub phi: f64,
    pub basis: Basis,
    /// The outside cases behind φ.
    #[serde(skip_serializing_if = "is_default")]
    pub cases: usize,
    /// How many statements are of the class, or use it.
    pub uses: usize,
    pub functions: usize,
    /// How many tests execute it.
    #[serde(skip_serializing_if = "is_default")]
    pub tests: usize,
}
