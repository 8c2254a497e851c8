//! Reducing a run's inputs to what a person would write, while it still shows what it is kept for.

use std::rc::Rc;

use semipure_runtime::scenario::{Input, Recipe};
use semipure_runtime::{Data, Type, Value};

use crate::exec::run::Run;
use crate::exec::runner::Runner;
use crate::input::candidate::{Candidate, Source, value_size, visit_recipes};
use crate::input::exports::Exports;
use crate::input::samples::number;
use crate::input::samples::{self, coerce, sample};
use crate::solve::same_path::SamePath;
use crate::tuning::{MIN_SHRINKING_RUNS, SHRINKING_SLACK, SHRINKING_WORK};

/// A shorter text is tidied when the test gets its believable values.
const LONG_TEXT: usize = 60;

struct Shrinker<'s> {
    runner: Runner<'s>,
    best: Rc<Run>,
    still_shows: &'s dyn Fn(&Run) -> bool,
    work: u64,
    runs: usize,
}

pub(crate) fn shrink(runner: Runner, run: Rc<Run>, still_shows: &dyn Fn(&Run) -> bool) -> Rc<Run> {
    let mut shrinker = Shrinker { runner, best: run, still_shows, work: 0, runs: 0 };
    // Dropping one call can make a later one needless.
    for _ in 0..2 {
        shrinker.drop_calls();
    }
    shrinker.drop_arrangement();
    let mut variable = 0;
    while variable < shrinker.best.variables.len() {
        shrinker.simplify(variable);
        variable += 1;
    }
    shrinker.prepare_by_calling();
    shrinker.best
}

impl Shrinker<'_> {
    /// Returns whether the change was kept.
    fn attempt(&mut self, change: impl FnOnce(&mut Candidate)) -> bool {
        let mut candidate = self.best.candidate.clone();
        change(&mut candidate);
        if candidate == self.best.candidate || (self.work > SHRINKING_WORK && self.runs >= MIN_SHRINKING_RUNS) {
            return false;
        }
        if self.runner.leaves_checkpoint(&self.best.candidate, &candidate) {
            return false;
        }
        candidate.populates = false;
        let run = self.runner.run(&candidate);
        (self.work, self.runs) = (self.work + run.work, self.runs + 1);
        let is_kept = (self.still_shows)(&run)
            && run.is_whole
            && run.cost().1 <= self.best.cost().1 + SHRINKING_SLACK
            && run.is_as_certain_as(&self.best)
            && run.illegal_names() <= self.best.illegal_names();
        if is_kept {
            self.best = Rc::new(run);
        }
        is_kept
    }

    fn drop_calls(&mut self) {
        let Runner { program, function, .. } = self.runner;
        for index in (0..self.best.candidate.scenario.setup.len()).rev() {
            self.attempt(|candidate| drop(candidate.scenario.setup.remove(index)));
        }
        for index in (0..self.best.candidate.scenario.objects.len()).rev() {
            self.attempt(|candidate| drop(candidate.scenario.objects.remove(index)));
        }
        let mut sizes = Vec::new();
        visit_recipes(program, &mut self.best.candidate.scenario.clone(), &mut |recipe| {
            sizes.push((recipe.calls.len(), recipe.fields.len()))
        });
        // From the last, so that dropping a call with objects in it renumbers nothing that is still to come.
        for (number, (calls, fields)) in sizes.into_iter().enumerate().rev() {
            let mut edit = |change: &dyn Fn(&mut Recipe)| {
                let mut countdown = number;
                self.attempt(|candidate| {
                    visit_recipes(program, &mut candidate.scenario, &mut |recipe| {
                        if countdown == 0 {
                            change(recipe);
                        }
                        countdown = countdown.wrapping_sub(1);
                    });
                })
            };
            for index in (0..calls).rev() {
                edit(&|recipe| {
                    drop(recipe.calls.drain(index.min(recipe.calls.len())..(index + 1).min(recipe.calls.len())))
                });
            }
            for index in (0..fields).rev() {
                edit(&|recipe| {
                    drop(recipe.fields.drain(index.min(recipe.fields.len())..(index + 1).min(recipe.fields.len())))
                });
            }
        }
        let required = function.required_parameters();
        while self.best.candidate.scenario.call.arguments.len() > required
            && self.attempt(|candidate| drop(candidate.scenario.call.arguments.pop()))
        {}
    }

    /// Leaves facts and globals as they are by default, in ever smaller groups.
    fn drop_arrangement(&mut self) {
        let candidate = self.best.candidate.clone();
        let facts: Vec<_> = candidate
            .answers
            .iter()
            .filter(|answer| answer.is_arranged() && answer.fallback.data != Data::Empty)
            .map(|answer| answer.site)
            .collect();
        self.drop_in_groups(&facts, &|candidate, sites| {
            let answers = candidate.answers.iter_mut().filter(|answer| sites.contains(&answer.site));
            answers.for_each(|answer| answer.fact.value = answer.fallback.clone());
        });
        let globals: Vec<_> =
            candidate.globals.iter().filter(|it| it.value != it.initial).map(|it| it.global).collect();
        self.drop_in_groups(&globals, &|candidate, ids| {
            candidate
                .globals
                .iter_mut()
                .filter(|it| ids.contains(&it.global))
                .for_each(|it| it.value = it.initial.clone());
        });
    }

    fn drop_in_groups<T>(&mut self, items: &[T], drop: &dyn Fn(&mut Candidate, &[T])) {
        if !items.is_empty() && !self.attempt(|candidate| drop(candidate, items)) && items.len() > 1 {
            let (first, second) = items.split_at(items.len() / 2);
            self.drop_in_groups(second, drop);
            self.drop_in_groups(first, drop);
        }
    }

    fn simplify(&mut self, index: usize) {
        let program = self.runner.program;
        // What failed once is likely to fail again, so the next round goes on from the proposal that worked.
        let mut skipped = 0;
        for _ in 0..200 {
            let run = self.best.clone();
            let Some(variable) = run.variables.get(index) else { return };
            let value = run.value_of(index);
            let name = match variable.source {
                Source::Answer(at) if !run.candidate.answers[at].is_arranged() => return,
                Source::Global(at) if run.candidate.globals[at].initial == *value => return,
                source => run.candidate.name(program, source),
            };
            let simpler = simpler(value, &name, self.runner.exports);
            let proposals = simpler.into_iter().filter_map(|it| samples::as_input(&it, variable.ty));
            // The terms tell without a run that a number or a text would go another way.
            let is_list = value.as_list().is_some() || value.as_mapping().is_some();
            let proposals = proposals.filter(|it| is_list || SamePath::of(&run).try_change(index, it));
            let works = |proposal| self.attempt(|candidate| candidate.set(program, variable.source, proposal));
            let Some(failed) = proposals.skip(skipped).take(100).position(works) else { return };
            skipped = if value.as_list().is_some() { skipped + failed } else { 0 };
        }
    }

    /// A library's `init` function says more than the values that it gives to the globals.
    fn prepare_by_calling(&mut self) {
        let program = self.runner.program;
        let changed: Vec<_> = self
            .best
            .candidate
            .globals
            .iter()
            .filter(|it| it.value != it.initial)
            .map(|it| it.global)
            .take(3)
            .collect();
        for global in changed {
            let is_init = |id: &&_| {
                let function = program.function(**id);
                **id != self.runner.function.id && function.name.to_lowercase().contains("init")
            };
            let Some(init) = program.writers_of(global).iter().find(is_init).copied() else { continue };
            let written = crate::input::flow::state_used(program, program.function(init), true);
            self.attempt(|candidate| {
                if !candidate.scenario.setup.iter().any(|call| call.function == init) {
                    let reset = candidate
                        .globals
                        .iter_mut()
                        .filter(|it| written.contains(&crate::input::flow::State::Global(it.global)));
                    reset.for_each(|it| it.value = it.initial.clone());
                    let mut call = crate::input::objects::invocation(program, init, 1);
                    call.arguments.retain(|argument| matches!(argument, Input::Value(_)));
                    candidate.scenario.setup.insert(0, call);
                }
            });
        }
    }
}

/// Values that are plainer than `value`, plainest first. None of them leads back to it.
fn simpler(value: &Value, name: &str, exports: &Exports) -> Vec<Value> {
    match &value.data {
        Data::List(list) => {
            let with = |items: Vec<Value>| Value::list(list.ty, items);
            let length = list.items.len();
            let mut proposals =
                Vec::from_iter((length > 0 && samples::collects_errors(name)).then(|| with(Vec::new())));
            if length > 1 {
                let prefixes = [1, length / 2, length - 1].map(|end| with(list.items[..end].to_vec()));
                proposals.extend(
                    prefixes
                        .into_iter()
                        .chain((0..length.min(60)).map(|at| with([&list.items[..at], &list.items[at + 1..]].concat()))),
                );
            }
            for (at, item) in list.items.iter().enumerate().take(60) {
                let replaced = |item| with([&list.items[..at], &[item], &list.items[at + 1..]].concat());
                proposals.extend(simpler(item, name, exports).into_iter().take(3).map(replaced));
            }
            proposals
        }
        Data::Mapping(mapping) => {
            let entries = || mapping.entries.iter().map(|(key, value)| (key.clone(), value.clone())).enumerate();
            let without = |at| Value::mapping(entries().filter(|(other, _)| *other != at).map(|(_, entry)| entry));
            (0..mapping.entries.len()).map(without).collect()
        }
        Data::String(text) => simpler_texts(text, name, exports),
        _ => {
            let Some(current) = number(value).filter(|_| value_size(value) > 1 && value.ty() != Type::Time) else {
                return Vec::new();
            };
            let digits = current.abs().log10().floor() as i32;
            let rounded = (0..6).flat_map(|kept| {
                let unit = 10_f64.powi(digits - kept);
                [f64::trunc, |x: f64| x.trunc() + x.signum()]
                    .map(|round| format!("{:.9e}", round(current / unit) * unit).parse().unwrap_or(current))
            });
            let proposals = [1.0, 0.0, current.signum(), current / 1000.0, current / 10.0]
                .map(f64::trunc)
                .into_iter()
                .chain(rounded);
            let weight = |value: &Value| {
                (
                    value_size(value),
                    semipure_runtime::format::plain(value).iter().filter(|digit| **digit != b'0').count(),
                )
            };
            proposals
                .filter_map(|number| coerce(&number.into(), value.ty()))
                .filter(|it| weight(it) < weight(value))
                .collect()
        }
    }
}

fn simpler_texts(text: &[u8], name: &str, exports: &Exports) -> Vec<Value> {
    if samples::is_sample_text(text) || exports.is_real_name(text) {
        return Vec::new();
    }
    let (first, second) = text.split_at(text.len() / 2);
    let halves = [first, second].into_iter().filter(|_| text.len() > LONG_TEXT).map(Value::string);
    [sample(Type::String, name, 1)].into_iter().chain(halves).collect()
}
