//! `semipure promote`.

use std::path::Path;

use anyhow::{Result, ensure};

use super::is_called;
use crate::cli::Options;
use crate::output::Output;
use crate::repository::Repository;
use crate::store::{Suites, suite_path};
use crate::{Status, terminal};

pub fn run(path: Option<&Path>, function: &str, tests: &[String], options: &Options) -> Result<Status> {
    let repository = Repository::open(path, options)?;
    let output = Output::open(&repository)?;
    let mut suites = Suites::read(&repository.out)?;
    let mut promoted = Vec::new();
    for (source, suite) in suites.current.iter_mut().filter(|(source, _)| repository.selects(source)) {
        for stored in suite.functions.iter_mut().filter(|stored| is_called(&stored.name, function)) {
            for case in stored.tests.iter_mut().filter(|case| tests.is_empty() || tests.contains(&case.name)) {
                case.pinned = true;
                promoted.push((repository.out.join(suite_path(source)), stored.name.clone(), case.name.clone()));
            }
        }
    }
    for wanted in tests {
        ensure!(
            promoted.iter().any(|(.., name)| name == wanted),
            "the suite has no test `{wanted}` of a function `{function}`"
        );
    }
    ensure!(!promoted.is_empty(), "the suite has no tests of a function `{function}`");
    suites.write(&output)?;
    output.close()?;
    for (file, function, name) in promoted {
        terminal::result(format_args!("{function}: {name} is now kept by hand, in {}", file.display()));
    }
    Ok(Status::Done)
}
