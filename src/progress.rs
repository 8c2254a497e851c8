//! A bar with an estimate on a terminal, and a line for each tenth in a log.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use semipure_pipeline::{Meter, Progress};

use crate::terminal;

/// Less than this is over before anyone reads about it.
const FEWEST_WORTH_LINES: usize = 100;

pub struct OnStderr;

struct Counter {
    bar: Option<ProgressBar>,
    verb: &'static str,
    done: AtomicUsize,
    total: usize,
}

impl Progress for OnStderr {
    fn note(&self, line: &str) {
        terminal::note(line);
    }

    fn warn(&self, line: &str) {
        terminal::warn(line);
    }

    /// The estimate goes by the weights of the functions, as the large ones come first.
    fn begin(&self, verb: &'static str, total: usize, weight: u64) -> Box<dyn Meter> {
        let style =
            ProgressStyle::with_template("{prefix} [{bar:30}] {msg}, about {eta} left").expect("the template is valid");
        let bar = || ProgressBar::new(weight).with_style(style.progress_chars("=> ")).with_prefix(verb);
        Box::new(Counter { bar: io::stderr().is_terminal().then(bar), verb, done: AtomicUsize::new(0), total })
    }
}

impl Meter for Counter {
    fn advance(&self, weight: u64) {
        let (done, total) = (self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total);
        match &self.bar {
            Some(bar) => {
                bar.set_message(format!("{done}/{total} functions"));
                bar.inc(weight);
            }
            None if total >= FEWEST_WORTH_LINES && done * 10 / total > (done - 1) * 10 / total => {
                terminal::note(format_args!("{} {done}/{total} functions", self.verb));
            }
            None => {}
        }
    }
}

impl Drop for Counter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
