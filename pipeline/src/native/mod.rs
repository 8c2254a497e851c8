//! The commands that work with the user's own WinCC OA.

pub(crate) mod calibrate;
pub(crate) mod check;
pub(crate) mod compare;
mod results;
pub(crate) mod stand_in;

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use semipure_oracle::confidence::{Recorder, Trace};
use semipure_oracle::native::{Log, Record, Runner, Session, Usage};
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Limits, Machine};

pub use self::calibrate::Calibration;
pub use self::compare::{Environments, Reach};
pub use self::results::{Band, Blamed, NativeCheck, TestResult};
use crate::config::{self, Config};
use crate::store::Output;
use crate::text::counted;
use crate::workspace::Workspace;

const DEFAULT_TIME_LIMIT: u32 = 30;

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

/// A session whose scripts go to `output`.
fn connect<'o>(workspace: &Workspace, by_hand: &ByHand, output: &'o mut Output) -> Result<Session<'o>> {
    let (config, out) = (&workspace.repository.config, workspace.out());
    let write = Box::new(|path: &str, text: &str| output.write(path, text).map_err(|error| format!("{error:#}")));
    if !by_hand.is_given() && !config.runner.command.is_empty() {
        return Ok(Session::with_runner(out, write, runner(config)?)?);
    }
    let mut log = Log::default();
    for path in &by_hand.logs {
        log.read(&fs::read(path).with_context(|| format!("cannot read the log {}", path.display()))?);
    }
    let session = Session::by_hand(out, write, log)?;
    ensure!(
        by_hand.logs.is_empty() || session.identity().is_some(),
        "the log holds nothing from a script of semipure's"
    );
    Ok(session)
}

fn runner(config: &Config) -> Result<Runner> {
    let config::Runner { command, time_limit, .. } = &config.runner;
    let [program, arguments @ ..] = command.as_slice() else { bail!("runner.command is empty") };
    ensure!(
        arguments.iter().any(|argument| argument.contains("{script}")),
        "no argument of runner.command has \"{{script}}\", so it cannot know what to run"
    );
    // A bare name is looked up in PATH, and a relative path starts at pipeline.yaml.
    let program = if program.contains(['/', '\\']) { config.resolve(Path::new(program)) } else { program.into() };
    let time_limit = Duration::from_secs(time_limit.map_or(DEFAULT_TIME_LIMIT, NonZeroU32::get).into());
    Ok(Runner { program, arguments: arguments.to_vec(), time_limit })
}

/// Tells what is left to run by hand. Without `--by-hand` or a log, that there is no runner is an error.
fn hand_over<T>(result: Option<T>, scripts: &[PathBuf], by_hand: &ByHand) -> Result<Attempt<T>> {
    let Some(first) = scripts.first() else { return Ok(Attempt { result, steps: None }) };
    let steps = format!(
        "run {} with WCCOActrl, starting with {}, and repeat this command with --import LOG for each log so far",
        counted(scripts.len(), "script"),
        first.display()
    );
    ensure!(by_hand.is_given(), "pipeline.yaml has no runner.command; add one, or {steps}");
    Ok(Attempt { result, steps: Some(steps) })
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
