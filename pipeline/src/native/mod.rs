//! The commands that work with the user's own WinCC OA.

pub(crate) mod bundle;
pub(crate) mod calibrate;
pub(crate) mod check;
pub(crate) mod compare;
mod connection;
mod names;
mod project;
mod results;
mod sign_off;
pub(crate) mod stand_in;

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use semipure_oracle::confidence::{Recorder, Trace};
use semipure_oracle::native::{Record, Usage};
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Limits, Machine};

pub use self::bundle::Bundle;
pub use self::calibrate::Calibration;
pub use self::compare::{Environments, Reach};
pub use self::results::{Band, Blamed, NativeCheck, TestResult};
pub use self::stand_in::Invocation;
use crate::store::Output;
use crate::workspace::Workspace;

/// Without `-n` a manager joins the running system.
const UNCONNECTED: &str = "with `WCCOActrl -n -log +stderr`";

/// How scripts reach WinCC OA, and their results come back, where there is no runner.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ByHand {
    /// The scripts are only written, to be carried to WinCC OA and run there.
    pub write_only: bool,
    /// The results are read from these logs of such a run.
    pub logs: Vec<PathBuf>,
}

/// How far a command got that needs WinCC OA.
#[non_exhaustive]
pub struct Attempt<T> {
    /// There is no result before WinCC OA has run something.
    pub result: Option<T>,
    /// These steps are left to do by hand.
    pub steps: Option<String>,
}

impl ByHand {
    /// Tells whether the configured runner is to be left alone.
    pub fn is_given(&self) -> bool {
        self.write_only || !self.logs.is_empty()
    }
}

fn store(record: &Record, output: &Output) -> Result<()> {
    output.replace(&record.path(), record.text().as_bytes())
}

/// Adds the classes and operands of these tests.
fn add_tests(usage: &mut Usage, workspace: &Workspace, scenarios: &[&Scenario]) {
    const AT_ONCE: usize = 1024;
    let record = |scenario: &&Scenario| {
        let mut recorder = Recorder::keeping_operands();
        let mut machine = Machine::new(&workspace.translation, Limits::TEST).tracked_by(&mut recorder);
        let _ = machine.arrange(scenario).and_then(|arranged| machine.perform(&arranged));
        drop(machine);
        recorder.finish()
    };
    for scenarios in scenarios.chunks(AT_ONCE) {
        scenarios.par_iter().map(record).collect::<Vec<Trace>>().iter().for_each(|trace| usage.add_test(trace));
    }
}
