//! Evidence from the user's own WinCC OA.
//!
//! Probes and tests become jobs in plain CTRL scripts that print their results. A [`Session`] gets those from a
//! [`Runner`] or from a [`Log`] carried over by hand, and a [`Record`] keeps what the probes of one environment gave.

mod answer;
mod blame;
mod boundaries;
mod calibration;
mod log;
mod models;
mod names;
mod plan;
mod probe;
mod record;
mod runner;
mod script;
mod session;
mod suite;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::{fmt, io};

pub use answer::ABSENT;
use answer::Answer;
pub use blame::{Cause, Cluster, Confirmation, blame};
pub use log::{Identity, Log};
pub use models::THROWAWAY_PROJECT;
pub use plan::Usage;
pub use probe::Probe;
pub use record::{Difference, Observation, Record, StoredFailure, TestRun};
pub use runner::Runner;
use script::{Batch, Job};
pub use session::{SCRIPT_FOLDER, Session};
pub use suite::NativeResult;

pub use crate::render::TestName;

#[deprecated(note = "renamed to `render::TestFile`")]
pub type Sheet = crate::render::TestFile;
#[deprecated(note = "renamed to `NativeResult`")]
pub use suite::NativeResult as Verdict;

#[derive(Debug, thiserror::Error)]
pub enum NativeError {
    #[error("cannot start the runner {}: {cause}; see runner.command in pipeline.yaml", program.display())]
    Start { program: PathBuf, cause: io::Error },
    #[error("the runner {} {what}", program.display())]
    Runner { program: PathBuf, what: String },
    #[error("{0}")]
    Write(String),
    #[error("cannot use the evidence in {}: {cause}", path.display())]
    Evidence { path: PathBuf, cause: String },
    #[error("`{0}` cannot name an environment; use letters, digits, `-`, `_` and `.`")]
    Name(String),
    #[error("the results come from two environments, {0} and {1}")]
    MixedLogs(Identity, Identity),
    #[error(
        "the evidence of `{name}` is from {stored}, and these results are from {met}; give them their own name with --environment"
    )]
    OtherEnvironment { name: String, stored: Identity, met: Identity },
}

impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} on {}", self.version, self.platform)
    }
}
