//! The side that does the work. Without a supervisor, a guard still catches panics.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{env, process, thread};

use semipure_purify::Project;
use semipure_runtime::FunctionId;

use super::{BRIEF, Brief, Message, PULSE, Pace, Stage, Task};
use crate::terminal;

static GIVEN: OnceLock<Brief> = OnceLock::new();
static LOST: Mutex<BTreeMap<Task, String>> = Mutex::new(BTreeMap::new());

/// Makes this process a worker if a supervisor started it.
pub fn enlist() -> Option<Pace> {
    let brief: Brief = serde_json::from_str(&env::var(BRIEF).ok()?).ok()?;
    let brief = GIVEN.get_or_init(|| brief);
    lost().extend(brief.lost.iter().cloned());
    console::set_colors_enabled(brief.has_colour);
    thread::spawn(|| {
        while send(&Message::Pulse(memory_stats::memory_stats().map_or(0, |used| used.physical_mem as u64))) {
            thread::sleep(PULSE);
        }
    });
    Some(brief.pace)
}

/// Whether there is a supervisor to tell. If it has been killed, this process ends too.
pub fn send(message: &Message) -> bool {
    if GIVEN.get().is_none() {
        return false;
    }
    let line = serde_json::to_string(message).expect("a message has no map") + "\n";
    if io::stdout().lock().write_all(line.as_bytes()).is_err() {
        process::exit(2);
    }
    true
}

pub(super) fn is_retry() -> bool {
    GIVEN.get().is_some_and(|brief| brief.is_retry)
}

/// Does the work of a task. The error says why it was given up.
pub fn guard<T>(task: Task, work: impl FnOnce() -> T) -> Result<T, String> {
    if let Some(reason) = lost().get(&task) {
        return Err(reason.clone());
    }
    send(&Message::Begin(Cow::Borrowed(&task)));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        #[cfg(debug_assertions)]
        super::faults::strike(&task);
        work()
    }));
    send(&Message::End(Cow::Borrowed(&task)));
    outcome.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        let reason = task.explain(&format!("panicked: {}", message.unwrap_or("no message")));
        terminal::warn(format_args!("{task}: {reason}"));
        lost().insert(task, reason.clone());
        reason
    })
}

/// Why the function's translation or the replay of its tests was given up, if so.
pub fn loss(project: &Project, function: FunctionId) -> Option<String> {
    let lost = Some(lost()).filter(|lost| !lost.is_empty())?;
    [Stage::Translating, Stage::Replaying].iter().find_map(|stage| lost.get(&stage.of(project, function)).cloned())
}

fn lost() -> MutexGuard<'static, BTreeMap<Task, String>> {
    LOST.lock().unwrap_or_else(PoisonError::into_inner)
}
