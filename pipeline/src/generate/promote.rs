//! `semipure promote`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::config::Options;
use crate::host::Host;
use crate::store::{Output, Suites, suite_path};
use crate::workspace::{Repository, is_called};

/// A test that is kept by hand from now on.
#[non_exhaustive]
pub struct Promoted {
    /// This file of the suite holds it.
    pub file: PathBuf,
    pub function: String,
    pub name: String,
}

pub fn promote(function: &str, tests: &[String], options: &Options, host: &Host) -> Result<Vec<Promoted>> {
    let repository = Repository::open(options, host)?;
    let output = Output::open(&repository)?;
    let mut suites = Suites::read(&repository.out)?;
    let mut promoted = Vec::new();
    for (source, suite) in suites.current.iter_mut().filter(|(source, _)| repository.selects(source)) {
        for stored in suite.functions.iter_mut().filter(|stored| is_called(&stored.name, function)) {
            for case in stored.tests.iter_mut().filter(|case| tests.is_empty() || tests.contains(&case.name)) {
                case.pinned = true;
                promoted.push(Promoted {
                    file: repository.out.join(suite_path(source)),
                    function: stored.name.clone(),
                    name: case.name.clone(),
                });
            }
        }
    }
    for wanted in tests {
        ensure!(
            promoted.iter().any(|test| test.name == *wanted),
            "the suite has no test `{wanted}` of a function `{function}`"
        );
    }
    ensure!(!promoted.is_empty(), "the suite has no tests of a function `{function}`");
    suites.write(&output)?;
    output.close()?;
    Ok(promoted)
}
