//! Getting the answers to jobs, from a runner or from logs that were carried over by hand.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::runner::Run;
use super::{Answer, Batch, Identity, Job, Log, NativeError, Runner, THROWAWAY_PROJECT};

/// Where the scripts go, in the output folder.
pub const SCRIPT_FOLDER: &str = "scripts/native";

/// Each hang costs the whole time limit, and so many of them mean that the runner is at fault.
const MAX_HANGS: usize = 5;

/// Writes a script, given its path in the output folder and its text.
type Writer<'w> = Box<dyn FnMut(&str, &str) -> Result<(), String> + 'w>;

pub struct Session<'w> {
    out: PathBuf,
    write: Writer<'w>,
    runner: Option<Runner>,
    /// The imported logs, or the runner's first.
    pub(super) log: Log,
    hangs: usize,
    waiting: Vec<PathBuf>,
}

impl<'w> Session<'w> {
    /// Asks the runner who it is, which also tells whether it works.
    pub fn with_runner(out: &Path, write: Writer<'w>, runner: Runner) -> Result<Session<'w>, NativeError> {
        let mut session = Session::by_hand(out, write, Log::default())?;
        let hello = Batch::new(format!("{SCRIPT_FOLDER}/hello.ctl"), String::new(), Vec::new());
        let run = runner.run(out, &session.write(&hello, &[])?)?;
        if run.timed_out || run.log.identities.is_empty() {
            return Err(failure(&runner, &run));
        }
        (session.log, session.runner) = (run.log, Some(runner));
        Ok(session)
    }

    /// Answers come from `log`, and the scripts for the other jobs are left in the output folder.
    pub fn by_hand(out: &Path, write: Writer<'w>, log: Log) -> Result<Session<'w>, NativeError> {
        if let [first, second, ..] = Vec::from_iter(&log.identities)[..] {
            return Err(NativeError::MixedLogs(first.clone(), second.clone()));
        }
        Ok(Session { out: out.to_owned(), write, runner: None, log, hangs: 0, waiting: Vec::new() })
    }

    /// The scripts with the jobs that no imported log answers.
    pub fn finish(self) -> Vec<PathBuf> {
        self.waiting
    }

    pub fn identity(&self) -> Option<&Identity> {
        self.log.identities.first()
    }

    /// Tells whether the imported log is a bundle's, and so has the results of both probes and tests.
    pub fn is_of_bundle(&self) -> bool {
        self.log.is_of_bundle()
    }

    pub(super) fn is_stand_in(&self) -> bool {
        self.log.stand_in
    }

    /// One for each job; `None` where the log does not tell.
    pub(super) fn answers(&mut self, batch: &Batch) -> Result<Vec<Option<Answer>>, NativeError> {
        if let Some(runner) = self.runner.clone() {
            let answers = self.run(&runner, batch)?;
            return Ok(batch.jobs.iter().map(|job| answers.get(&job.id).cloned()).collect());
        }
        let answers: Vec<_> = batch.jobs.iter().map(|job| self.log.answer(&job.id)).collect();
        let open: Vec<_> =
            batch.jobs.iter().zip(&answers).filter(|(_, answer)| answer.is_none()).map(|(job, _)| job).collect();
        if !open.is_empty() {
            let script = self.write(batch, &open)?;
            self.waiting.push(script);
        }
        Ok(answers)
    }

    /// Runs what is left again and again, until whatever stops the interpreter stands alone.
    fn run(&mut self, runner: &Runner, batch: &Batch) -> Result<FxHashMap<String, Answer>, NativeError> {
        let all: Vec<&Job> = batch.jobs.iter().collect();
        let mut answers = FxHashMap::default();
        let mut queue = VecDeque::from([all.clone()]);
        while let Some(jobs) = queue.pop_front() {
            if jobs.is_empty() {
                continue;
            }
            let script = self.write(batch, &jobs)?;
            let run = runner.run(&self.out, &script)?;
            if run.log.has_refusal() {
                let what =
                    format!("did not start the probes, as its project is not the stand-alone {THROWAWAY_PROJECT}");
                return Err(NativeError::Runner { program: runner.program.clone(), what });
            }
            if let Some((known, other)) =
                self.identity().zip(run.log.identities.first()).filter(|(known, other)| known != other)
            {
                return Err(NativeError::MixedLogs(known.clone(), other.clone()));
            }
            answers.extend(jobs.iter().filter_map(|job| Some((job.id.clone(), run.log.answer(&job.id)?))));
            let is_running = |job: &&Job| run.log.running.as_ref() == Some(&job.id);
            let (stuck, open): (Vec<&Job>, Vec<&Job>) =
                jobs.iter().copied().filter(|job| !answers.contains_key(&job.id)).partition(is_running);
            self.hangs += usize::from(run.timed_out);
            let is_silent = run.log.progress() == 0 && !run.log.done && stuck.is_empty();
            if (run.timed_out && (stuck.is_empty() || self.hangs > MAX_HANGS))
                || (is_silent && jobs.len() == all.len() && !self.starts(runner, batch)?)
            {
                return Err(failure(runner, &run));
            }
            match (stuck.first(), jobs.len()) {
                (Some(job), _) if run.timed_out || jobs.len() == 1 => {
                    answers.insert(job.id.clone(), if run.timed_out { Answer::Hung } else { Answer::Killed });
                    queue.push_back(open);
                }
                // A crash may swallow the end of the log, so the suspect gets a run of its own.
                (Some(_), _) => queue.extend([stuck, open]),
                (None, 1) => answers.extend(is_silent.then(|| (jobs[0].id.clone(), Answer::Refused))),
                (None, given) if open.len() < given => queue.push_back(open),
                (None, given) => queue.extend(open.chunks(given.div_ceil(2)).map(<[_]>::to_vec)),
            }
        }
        if !all.is_empty() {
            self.write(batch, &all)?;
        }
        Ok(answers)
    }

    /// Whether the batch's script runs when it has no jobs.
    fn starts(&mut self, runner: &Runner, batch: &Batch) -> Result<bool, NativeError> {
        let script = self.write(batch, &[])?;
        Ok(runner.run(&self.out, &script)?.log.done)
    }

    fn write(&mut self, batch: &Batch, jobs: &[&Job]) -> Result<PathBuf, NativeError> {
        (self.write)(&batch.path, &batch.script(jobs)).map_err(NativeError::Write)?;
        Ok(self.out.join(&batch.path))
    }
}

fn failure(runner: &Runner, run: &Run) -> NativeError {
    let printed = match run.log.noise.as_slice() {
        [] if run.log.progress() == 0 => "; it printed nothing (WCCOActrl needs `-n -log +stderr`)".to_owned(),
        [] => String::new(),
        lines => format!("; its last lines were:\n  {}", lines.join("\n  ")),
    };
    let ending = match run.timed_out {
        true => format!("hangs, and was stopped after {} s (runner.time_limit)", runner.time_limit.as_secs_f64()),
        false => format!("ended with {} and reported no results", run.status),
    };
    NativeError::Runner { program: runner.program.clone(), what: ending + &printed }
}
