//! The side that starts workers, watches them, and finds the task that kills them.

use std::collections::BTreeSet;
use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::{HEARTBEAT, Limits, Message, Pace, STATE, Task, WorkerState};
use crate::terminal;

/// Memory is measured for the whole worker, so a task is allowed so many more megabytes for each one beside it.
const ALLOWANCE: u64 = 256;

#[derive(Default)]
struct Supervisor {
    state: WorkerState,
    limits: Limits,
    /// The tasks that ran when a worker died, and have not ended well since.
    suspects: BTreeSet<Task>,
    /// Those that have.
    cleared: BTreeSet<Task>,
    /// What earlier workers said, which a later one says again.
    said: BTreeSet<String>,
}

/// A worker's age in heartbeats, and its bytes of memory.
#[derive(Clone, Copy, Default)]
struct Usage {
    heartbeats: u64,
    memory: u64,
}

/// What is known of one worker.
#[derive(Default)]
struct Watch {
    now: Usage,
    /// Each with the usage when it began, oldest first.
    running: Vec<(Task, Usage)>,
    /// The usage when the latest task ended.
    idle: Usage,
    notes: Vec<String>,
}

enum Ending {
    Done(u8),
    /// With the cause.
    Died(String),
    Hung(Task, String),
    /// No suspect is left, so the work can go on with all jobs.
    SuspectsCleared,
}

/// Runs this command line in workers until one comes to its end, and gives its exit status.
pub fn supervise() -> Result<u8> {
    let program = env::current_exe().context("cannot find semipure's own program")?;
    let mut supervisor = Supervisor::default();
    supervisor.state.has_colour = console::colors_enabled();
    loop {
        let mut command = Command::new(&program);
        command.args(env::args_os().skip(1)).env(STATE, serde_json::to_string(&supervisor.state)?);
        // Memory that one search frees is soon needed by the next, so the allocator keeps it for so many milliseconds.
        command.env("MIMALLOC_PURGE_DELAY", "10000");
        let mut worker = command.stdout(Stdio::piped()).spawn().context("cannot start a process to work in")?;
        let mut lines = BufReader::new(worker.stdout.take().context("the worker has no output")?).lines();
        let mut watch = Watch::default();
        let ending = lines.by_ref().map_while(Result::ok).find_map(|line| supervisor.hear(&mut watch, &line));
        if !matches!(ending, None | Some(Ending::Done(_))) {
            worker.kill()?;
        }
        let status = worker.wait()?;
        if !matches!(ending, Some(Ending::Done(_))) {
            terminal::clear_line();
        }
        supervisor.said.extend(watch.notes);
        match ending.unwrap_or_else(|| Ending::Died(format!("crashed ({status})"))) {
            Ending::Done(status) => return Ok(status),
            Ending::Died(cause) => supervisor.bisect(watch.running, &cause)?,
            Ending::Hung(task, cause) => supervisor.give_up(task, &cause),
            Ending::SuspectsCleared => supervisor.state.pace = Pace::Full,
        }
        supervisor.state.is_retry = true;
    }
}

impl Supervisor {
    fn hear(&mut self, watch: &mut Watch, line: &str) -> Option<Ending> {
        // A crash may cut the last line short.
        match serde_json::from_str(line).ok()? {
            Message::Limits(limits) => self.limits = limits,
            Message::Begin(task) => watch.running.push((task.into_owned(), watch.now)),
            Message::End(task) => {
                watch.running.remove(watch.running.iter().rposition(|(running, _)| *running == *task)?);
                watch.idle = watch.now;
                // A second false alarm over the same task leaves the worker on one thread, so that the run ends.
                let is_news = self.suspects.remove(&task) && self.cleared.insert(task.into_owned());
                return (is_news && self.suspects.is_empty()).then_some(Ending::SuspectsCleared);
            }
            Message::Heartbeat(memory) => {
                watch.now = Usage { heartbeats: watch.now.heartbeats + 1, memory };
                return self.excess(watch);
            }
            Message::Result(text) => terminal::result_bytes(text.as_bytes()),
            Message::Note(text) if self.said.contains(&*text) => {}
            Message::Note(text) => {
                terminal::note(&text);
                watch.notes.push(text.into_owned());
            }
            Message::Done(status) => return Some(Ending::Done(status)),
        }
        None
    }

    /// The work between tasks may rightly be large, so only the first worker is held to the limits there.
    fn excess(&self, Watch { now, running, idle, .. }: &Watch) -> Option<Ending> {
        let (task, then) = match running.first() {
            Some((task, then)) => (Some(task), then),
            None if self.state.is_retry => return None,
            None => (None, idle),
        };
        let Limits { seconds, megabytes } = self.limits;
        let age =
            |then: &Usage| HEARTBEAT.as_secs_f64() * (now.heartbeats - then.heartbeats) as f64 / seconds.get() as f64;
        if age(then) > 1.0 {
            let cause = format!("took more than {seconds} s (give_up_after.seconds)");
            // One task may be waiting for another, whose work its thread took over.
            return Some(match task.filter(|_| running.get(1).is_none_or(|(_, then)| age(then) < 0.5)) {
                Some(task) => Ending::Hung(task.clone(), cause),
                None => Ending::Died(cause),
            });
        }
        let allowed = megabytes.get().saturating_add(ALLOWANCE * running.len().saturating_sub(1) as u64);
        let is_bloated = now.memory.saturating_sub(then.memory) >> 20 > allowed;
        is_bloated.then(|| Ending::Died(format!("took more than {megabytes} MB (give_up_after.megabytes)")))
    }

    /// It takes two deaths to give a task up, as the first may have come from outside.
    fn bisect(&mut self, mut running: Vec<(Task, Usage)>, cause: &str) -> Result<()> {
        if running.is_empty() && self.state.is_retry {
            bail!("semipure {cause}, and no one function is to blame; the next run resumes where this one ended");
        }
        match running.pop_if(|(task, _)| self.state.pace == Pace::OneAtATime && self.suspects.contains(task)) {
            Some((task, _)) => self.give_up(task, cause),
            None => {
                terminal::note(format_args!("semipure {cause}; looking for the cause"));
                self.suspects = running.into_iter().map(|(task, _)| task).collect();
                self.state.pace = if self.suspects.is_empty() { Pace::Full } else { Pace::OneAtATime };
            }
        }
        Ok(())
    }

    fn give_up(&mut self, task: Task, cause: &str) {
        let reason = task.explain(cause);
        terminal::warn(format_args!("{task}: {reason}"));
        self.state.lost.push((task, reason));
        self.state.pace = Pace::Full;
        self.suspects.clear();
    }
}
