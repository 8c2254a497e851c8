//! Numbers and times that the solver has left where no plant has them.

use semipure_runtime::{Data, Value};

use super::{Change, Dresser};
use crate::input::candidate::Source;
use crate::input::samples::{SOME_TIME, number};
use crate::solve::same_path::SamePath;

/// The start of the year 2000, in milliseconds.
const EARLIEST: i64 = 946_684_800_000;

impl Dresser<'_> {
    /// The solver may put the clock back to meet a timestamp of 0. All such times move to the present together.
    pub(super) fn present_times(&self) -> Option<Change> {
        let run = &*self.best;
        let early = |variable: usize| match run.value_of(variable).data {
            Data::Time(time) if time < EARLIEST => Some((run.variables[variable].source, time)),
            _ => None,
        };
        let times: Vec<_> = (0..run.variables.len()).filter_map(early).collect();
        let is_clock = |source: &Source| matches!(source, Source::Answer(at) if self.runner.program.global(run.candidate.answers[*at].fact.world).name == "sp_clock");
        let moved = times.iter().map(|(source, time)| (*source, Data::Time(time + SOME_TIME).into()));
        if times.iter().any(|(source, _)| is_clock(source)) { Some(moved.collect()) } else { None }
    }

    /// A dialog answers with the number of a button.
    pub(super) fn whole_answers(&self) -> Vec<Change> {
        let (run, mut changes) = (&*self.best, Vec::new());
        for (index, variable) in run.variables.iter().enumerate() {
            let Source::Answer(at) = variable.source else { continue };
            let answer = &run.candidate.answers[at];
            let Some(list) = answer.fact.value.as_list().filter(|_| answer.is_fraction_from_a_dialog()) else {
                continue;
            };
            let rounded = |round: fn(f64) -> f64| {
                let items = list.items.iter().map(|item| round(number(item).unwrap_or_default()).into());
                Value::list(list.ty, items.collect())
            };
            let mut wholes = [rounded(f64::floor), rounded(f64::ceil)].into_iter();
            let fitting = wholes.find(|whole| SamePath::of(run).try_change(index, whole));
            changes.extend(fitting.map(|whole| vec![(variable.source, whole)]));
        }
        changes
    }
}
