//! Makes a panic, a crash, a hang or a blow-up of memory cost one function.
//!
//! A batch command does its work in a child of itself, the worker, which tells the supervisor of each [`Task`] that it
//! begins and ends. If the worker dies, the supervisor starts another, which resumes. A task that kills a worker with
//! no other beside it, or that hangs, is given up: from then on the pipeline skips it.

#[cfg(debug_assertions)]
mod faults;
mod supervisor;
mod worker;

use std::borrow::Cow;
use std::time::Duration;

use semipure_pipeline::{Limits, Task};
use serde::{Deserialize, Serialize};

pub use self::supervisor::supervise;
pub use self::worker::{Worker, send};

/// The environment variable that makes a process a worker, and holds its [`WorkerState`].
const STATE: &str = "SEMIPURE_WORKER";

/// Time is counted in the worker's heartbeats, so that a suspended run does not seem to hang.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// What a worker learns from those before it.
#[derive(Default, Serialize, Deserialize)]
struct WorkerState {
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
    Heartbeat(u64),
    /// For standard output.
    Result(Cow<'a, str>),
    /// For standard error.
    Note(Cow<'a, str>),
    /// With the exit status.
    Done(u8),
}
