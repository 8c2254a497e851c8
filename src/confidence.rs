//! The `confidence` part of pipeline.yaml, and the evidence that scores rest on.

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use semipure_oracle::confidence::{Declared, Evidence};
use semipure_oracle::native::Record;
use serde::Deserialize;

use crate::repository::Repository;
use crate::terminal;

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Confidence")]
pub struct Settings {
    /// φ for statement classes and operation classes, which overrides all other evidence.
    pub declared: IndexMap<String, f64>,
    /// Tests that score less are set apart as doubtful.
    pub doubtful_below: Option<f64>,
    /// A test that scores less fails the run.
    pub fail_below: Option<f64>,
}

impl Settings {
    pub fn is_doubtful(&self, score: f64) -> bool {
        self.doubtful_below.is_some_and(|threshold| score < threshold)
    }

    pub fn fails(&self, score: f64) -> bool {
        self.fail_below.is_some_and(|threshold| score < threshold)
    }

    /// The declared values, once all the settings are found valid.
    fn checked(&self) -> Result<Declared> {
        for (key, threshold) in [("doubtful_below", self.doubtful_below), ("fail_below", self.fail_below)] {
            let value = threshold.unwrap_or_default();
            ensure!((0.0..=1.0).contains(&value), "confidence.{key} is {value}, and a confidence lies between 0 and 1");
        }
        Declared::new(self.declared.iter().map(|(key, phi)| (key.as_str(), *phi))).context("confidence.declared")
    }
}

/// The declared values, the native evidence in the output folder, and the documented cases.
pub fn evidence(repository: &Repository) -> Result<Evidence> {
    let evidence = Evidence::default().with_declared(repository.config.confidence.checked()?);
    let Repository { out, environment, .. } = repository;
    Ok(match Record::load(out, environment)? {
        Some(record) => evidence.with_native(record.summary(), record.tallies()),
        None => evidence,
    })
}

/// Tells of native evidence that the scores ignore.
pub fn mention_unused_evidence(Repository { out, environment, .. }: &Repository) {
    let others = Record::environments(out);
    if !others.is_empty() && !others.contains(environment) {
        let others = others.join(", ");
        terminal::note(format_args!(
            "`{environment}` has no evidence yet, and that of {others} is not used; see --environment"
        ));
    }
}
