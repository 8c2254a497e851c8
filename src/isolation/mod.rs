//! Makes a panic, a crash, a hang or a blow-up of memory cost one function.
//!
//! A batch command does its work in a child of itself, the worker, which tells the supervisor of each [`Task`] that it
//! begins and ends. If the worker dies, the supervisor starts another, which resumes. A task that kills a worker with
//! no other beside it, or that hangs, is given up: from then on its [`guard`] gives an error and runs nothing.

#[cfg(debug_assertions)]
mod faults;
mod supervisor;
mod vetting;
mod worker;

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroU64;
use std::time::Duration;

use semipure_purify::Project;
use semipure_runtime::FunctionId;
use serde::{Deserialize, Serialize};

pub use self::supervisor::supervise;
pub use self::vetting::vet;
pub use self::worker::{enlist, guard, loss, send};

/// The environment variable that makes a process a worker, and holds its [`Brief`].
const BRIEF: &str = "SEMIPURE_WORKER";

/// Time is counted in the worker's pulses, so that a suspended run does not seem to hang.
const PULSE: Duration = Duration::from_millis(100);

/// When to give up on one function.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "GiveUpAfter")]
pub struct Limits {
    /// How long one stage of the work on it may take. It is never less than twice a `seconds_per_function` that is set.
    pub seconds: NonZeroU64,
    /// How much memory it may take.
    pub megabytes: NonZeroU64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    Parsing,
    Translating,
    /// Running the function's callers, to see what they pass.
    Mining,
    Exploring,
    Replaying,
    /// Running a rendered file.
    Verifying,
    Mutating,
    Comparing,
}

/// One stage of the work on a function, or on a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Task {
    stage: Stage,
    file: String,
    function: Option<String>,
}

/// What a worker learns from those before it.
#[derive(Default, Serialize, Deserialize)]
struct Brief {
    /// The tasks that are given up, each with what happened.
    lost: Vec<(Task, String)>,
    is_retry: bool,
    pace: Pace,
    has_colour: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Full,
    /// While suspects are tried.
    OneAtATime,
}

/// A line of the worker's standard output.
#[derive(Serialize, Deserialize)]
pub enum Message<'a> {
    Limits(Limits),
    Begin(Cow<'a, Task>),
    End(Cow<'a, Task>),
    /// With the bytes of memory in use.
    Pulse(u64),
    /// For standard output.
    Result(Cow<'a, str>),
    /// For standard error.
    Note(Cow<'a, str>),
    /// With the exit status.
    Done(u8),
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { seconds: const { NonZeroU64::new(600).unwrap() }, megabytes: const { NonZeroU64::new(2048).unwrap() } }
    }
}

impl Stage {
    pub fn of(self, project: &Project, function: FunctionId) -> Task {
        let (file, name) = crate::pipeline::place(project, function);
        Task { function: Some(name), ..self.of_file(file) }
    }

    pub fn of_file(self, file: &str) -> Task {
        Task { stage: self, file: file.to_owned(), function: None }
    }
}

impl Task {
    /// What reports say of a task that is given up.
    fn explain(&self, cause: &str) -> String {
        let doing = match self.stage {
            Stage::Parsing => "parsing it",
            Stage::Translating => "translating it",
            Stage::Mining => "running its callers",
            Stage::Exploring => "exploring it",
            Stage::Replaying => "replaying its tests",
            Stage::Verifying => "running the rendered file",
            Stage::Mutating => "mutating it",
            Stage::Comparing => "comparing it",
        };
        format!("semipure gave up {doing}, as it {cause}")
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.function {
            Some(function) => write!(out, "{function} ({})", self.file),
            None => out.write_str(&self.file),
        }
    }
}
