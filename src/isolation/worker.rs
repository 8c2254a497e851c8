//! The side that does the work.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, process, thread};

use semipure_generator::Backend;
use semipure_pipeline::{Isolation, Limits, Task};

use super::{HEARTBEAT, Message, Pace, STATE, WorkerState};

static IS_SUPERVISED: AtomicBool = AtomicBool::new(false);

/// This process as the pipeline's host. The default has no supervisor to tell of its tasks.
#[derive(Default)]
pub struct Worker(WorkerState);

impl Worker {
    /// Makes this process a worker if a supervisor started it.
    pub fn start() -> Option<Worker> {
        let state: WorkerState = serde_json::from_str(&env::var(STATE).ok()?).ok()?;
        IS_SUPERVISED.store(true, Ordering::Relaxed);
        console::set_colors_enabled(state.has_colour);
        thread::spawn(|| {
            while send(&Message::Heartbeat(memory_stats::memory_stats().map_or(0, |used| used.physical_mem as u64))) {
                thread::sleep(HEARTBEAT);
            }
        });
        Some(Worker(state))
    }

    /// Whether it must run one task at a time, so that a crash has one suspect.
    pub fn is_bisecting(&self) -> bool {
        self.0.pace == Pace::OneAtATime
    }
}

impl Isolation for Worker {
    fn set_limits(&self, limits: Limits) {
        send(&Message::Limits(limits));
    }

    fn begin(&self, task: &Task) {
        send(&Message::Begin(Cow::Borrowed(task)));
        #[cfg(debug_assertions)]
        super::faults::strike(task);
    }

    fn end(&self, task: &Task) {
        send(&Message::End(Cow::Borrowed(task)));
    }

    fn given_up(&self) -> Vec<(Task, String)> {
        self.0.lost.clone()
    }

    fn is_retry(&self) -> bool {
        self.0.is_retry
    }

    /// In a process of its own, a crash or hang of Z3 costs one query.
    fn solver(&self) -> Backend {
        env::current_exe().map(|program| Backend::Child(program, vec!["solver".to_owned()])).unwrap_or_default()
    }

    fn ends_with_command(&self) -> bool {
        true
    }
}

/// Whether there is a supervisor to tell. If it has been killed, this process ends too.
pub fn send(message: &Message) -> bool {
    if !IS_SUPERVISED.load(Ordering::Relaxed) {
        return false;
    }
    let line = serde_json::to_string(message).expect("a message has no map") + "\n";
    if io::stdout().lock().write_all(line.as_bytes()).is_err() {
        process::exit(2);
    }
    true
}
