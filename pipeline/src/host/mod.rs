//! What the pipeline asks of the program that it runs in.

mod isolation;
mod progress;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::isolation::{Activity, InProcess, Isolation, Limits, Task};
pub use self::progress::{Meter, Progress, Silent};

#[derive(Clone)]
pub(crate) struct Host {
    pub progress: Arc<dyn Progress>,
    pub isolation: Arc<dyn Isolation>,
    /// The tasks that are given up, each with the reason.
    given_up: Arc<Mutex<BTreeMap<Task, String>>>,
}

impl Host {
    pub fn new(progress: Arc<dyn Progress>, isolation: Arc<dyn Isolation>) -> Host {
        let given_up = Arc::new(Mutex::new(isolation.given_up().into_iter().collect()));
        Host { progress, isolation, given_up }
    }

    pub fn note(&self, line: impl Display) {
        self.progress.note(&line.to_string());
    }

    pub fn warn(&self, line: impl Display) {
        self.progress.warn(&line.to_string());
    }

    /// Does the work of a task. The error says why the task was given up.
    pub fn guard<T>(&self, task: Task, work: impl FnOnce() -> T) -> Result<T, String> {
        if let Some(reason) = self.why_given_up(&task) {
            return Err(reason);
        }
        let _span = tracing::debug_span!("task", activity = ?task.activity, on = ?task.to_string()).entered();
        let result = panic::catch_unwind(AssertUnwindSafe(|| {
            self.isolation.begin(&task);
            work()
        }));
        self.isolation.end(&task);
        result.map_err(|payload| {
            let message =
                payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
            let reason = task.explain(&format!("panicked: {}", message.unwrap_or("no message")));
            self.warn(format_args!("{task}: {reason}"));
            self.given_up().insert(task, reason.clone());
            reason
        })
    }

    pub fn why_given_up(&self, task: &Task) -> Option<String> {
        self.given_up().get(task).cloned()
    }

    /// Drops large data, or leaves it to the end of the process, which frees it at once rather than piece by piece.
    pub fn discard<T>(&self, data: T) {
        if self.isolation.ends_with_command() {
            std::mem::forget(data);
        }
    }

    fn given_up(&self) -> MutexGuard<'_, BTreeMap<Task, String>> {
        self.given_up.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
