//! The `confidence` part of pipeline.yaml.

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use semipure_oracle::confidence::Declared;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Confidence {
    /// φ for statement classes and operation classes, which overrides all other evidence.
    pub declared: IndexMap<String, f64>,
    /// Tests that score less are set apart as doubtful.
    pub doubtful_below: Option<f64>,
    /// A test that scores less fails the run.
    pub fail_below: Option<f64>,
}

impl Confidence {
    pub(crate) fn is_doubtful(&self, score: f64) -> bool {
        self.doubtful_below.is_some_and(|threshold| score < threshold)
    }

    pub(crate) fn fails(&self, score: f64) -> bool {
        self.fail_below.is_some_and(|threshold| score < threshold)
    }

    /// The declared values, once all the settings are found valid.
    pub(crate) fn checked(&self) -> Result<Declared> {
        for (key, threshold) in [("doubtful_below", self.doubtful_below), ("fail_below", self.fail_below)] {
            let value = threshold.unwrap_or_default();
            ensure!((0.0..=1.0).contains(&value), "confidence.{key} is {value}, and a confidence lies between 0 and 1");
        }
        Declared::new(self.declared.iter().map(|(key, phi)| (key.as_str(), *phi))).context("confidence.declared")
    }
}
