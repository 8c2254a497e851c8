//! The last step of a test: values that a plant could have, where the search has left placeholders and blanks.

mod items;
mod loose;
mod numbers;
mod plant;
mod texts;
mod tidy;
mod words;

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::scenario::{Fact, Scenario};
use semipure_runtime::{Type, Value};

use self::texts::{has_placeholder, texts, with_placeholders_replaced, with_texts};
use self::words::Words;
use super::shown::Relevance;
use crate::exec::run::{OrderedMap, Run};
use crate::exec::runner::Runner;
use crate::input::candidate::{Answer, GlobalValue, Source, Variable, visit_values};
use crate::input::samples::{self, sample};
use crate::input::vocabulary::{FLAGS, placeholders};
use crate::tuning::{DRESSING_RUNS, DRESSING_WORK};

/// New values that are given together or not at all.
type Change = Vec<(Source, Value)>;

struct Dresser<'d> {
    runner: Runner<'d>,
    best: Rc<Run>,
    relevance: Relevance,
    /// The literals of the function and its callees.
    written: OnceCell<FxHashSet<Value>>,
    still_shows: &'d dyn Fn(&Run) -> bool,
    /// Whether new texts have to leave each comparison at its boundary.
    keeps_boundaries: bool,
    work: u64,
}

/// A variable of the test that is worth a believable value.
struct Holder {
    variable: usize,
    source: Source,
    ty: Type,
    name: String,
    value: Value,
}

/// Gives the holders whose texts `rewrite` changes, with their new values.
fn changes_of(holders: &[Holder], rewrite: &mut dyn FnMut(&[u8]) -> Vec<u8>) -> Change {
    let values = holders.iter().map(|holder| (holder, with_texts(&holder.value, rewrite)));
    values.filter(|(holder, new)| holder.value != *new).map(|(holder, new)| (holder.source, new)).collect()
}

/// Gives a run in detail that still shows what this one is kept for. `seeds` tell what the project passes.
pub(crate) fn dressed(runner: Runner, run: &Run, seeds: &[Scenario], still_shows: &dyn Fn(&Run) -> bool) -> Rc<Run> {
    let mut dresser = Dresser::new(runner, run, still_shows);
    // Each step costs a run, so those that do not build on each other share one. Of two changes the later holds.
    let mut changes = [dresser.blanks_and_defaults(), dresser.by_relevance(), dresser.whole_answers()].concat();
    changes.extend(dresser.present_times());
    dresser.try_all(changes);
    dresser.choose_texts(seeds);
    dresser.try_all(dresser.unread_fields());
    dresser.best
}

/// Does the same for the texts alone, as for a finding, or for a run that other runs start from.
pub(crate) fn with_believable_texts(runner: Runner, run: &Run, still_shows: &dyn Fn(&Run) -> bool) -> Rc<Run> {
    let mut dresser = Dresser::new(runner, run, still_shows);
    dresser.choose_texts(&[]);
    dresser.best
}

impl<'d> Dresser<'d> {
    fn new(runner: Runner<'d>, run: &Run, still_shows: &'d dyn Fn(&Run) -> bool) -> Dresser<'d> {
        let best = Rc::new(runner.run_in_detail(&run.candidate));
        let relevance = Relevance::of(&best);
        Dresser { runner, best, relevance, written: OnceCell::new(), still_shows, keeps_boundaries: false, work: 0 }
    }

    fn choose_texts(&mut self, seeds: &[Scenario]) {
        self.try_all([self.entries_read_as_text(), self.numbers_read_as_text()].concat());
        if !self.try_all(self.patchwork(seeds)) {
            self.keeps_boundaries = true;
            self.try_all(self.patchwork(seeds));
        }
        self.try_all(self.repeated_oddities());
        self.try_all(self.project_values(seeds));
        self.try_all(self.words_one_by_one());
        // Equal texts may have to stay equal, and a text with a space or a dot may take another way.
        self.try_all(self.words_everywhere(false));
        self.try_all(self.words_everywhere(true));
        self.try_all(self.datapoints_for_elements());
        self.try_all(self.exported_datapoints());
        self.try_all(self.project_facts(seeds));
    }

    /// Makes as many of the changes as it can, trying them in ever smaller groups. Returns whether it made them all.
    fn try_all(&mut self, changes: Vec<Change>) -> bool {
        if changes.is_empty() {
            return true;
        }
        let mut made = 0;
        let mut accepted = self.best.candidate.clone();
        accepted.populates = false;
        // What was missing for its illegal name stays missing under a legal one.
        accepted.answers.iter_mut().for_each(|answer| answer.is_forced = false);
        let mut groups = VecDeque::from([&changes[..]]);
        for attempt in 0..DRESSING_RUNS {
            let Some(group) = groups.pop_front() else { break };
            if attempt > 0 && self.work > DRESSING_WORK {
                break;
            }
            let mut candidate = accepted.clone();
            for (source, value) in group.iter().flatten() {
                candidate.set(self.runner.program, *source, value.clone());
            }
            let run = self.runner.run_in_detail(&candidate);
            self.work += run.work;
            let ends_alike = run.is_whole && run.is_test() == self.best.is_test();
            let is_as_sound = run.is_as_certain_as(&self.best) && run.illegal_names() <= self.best.illegal_names();
            if ends_alike && is_as_sound && (self.still_shows)(&run) {
                self.relevance = Relevance::of(&run);
                (accepted, self.best) = (candidate, Rc::new(run));
                made += group.len();
            } else if group.len() > 1 {
                groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
            }
        }
        made == changes.len()
    }

    /// A fact or a global that nothing depends on goes back to its default. A fact that is passed on gets a value of
    /// its own, since a blank would hide that it went to the wrong place.
    fn by_relevance(&self) -> Vec<Change> {
        let relevance = &self.relevance;
        let (mut changes, mut number) = (Vec::new(), 1);
        for variable in &self.best.variables {
            if relevance.steers(variable) {
                continue;
            }
            if let Source::Global(at) = variable.source {
                let GlobalValue { global, value, initial } = &self.best.candidate.globals[at];
                // Only another value beforehand shows that the call resets it.
                let is_reset = self.best.final_globals.iter().any(|(id, last)| id == global && last == initial);
                if value != initial && !is_reset && !relevance.comes_out(variable) {
                    changes.push(vec![(variable.source, initial.clone())]);
                }
            }
            let Source::Answer(at) = variable.source else { continue };
            let answer = &self.best.candidate.answers[at];
            let value = &answer.fact.value;
            if relevance.comes_out(variable) && *value == samples::blank(value.ty()) && value.ty() != Type::String {
                number += 1;
                let new = if value.ty() == Type::Bool { true.into() } else { sample(value.ty(), "", number) };
                changes.extend(samples::as_input(&new, variable.ty).map(|new| vec![(variable.source, new)]));
            } else if !relevance.comes_out(variable) && answer.is_arranged() && answer.fallback.ty() == value.ty() {
                changes.push(vec![(variable.source, answer.fallback.clone())]);
            }
        }
        changes
    }

    /// Lists the variables that hold a text and that the test will show.
    fn holders(&self) -> Vec<Holder> {
        let (run, relevance) = (&*self.best, &self.relevance);
        let mut holders = Vec::new();
        for (index, variable) in run.variables.iter().enumerate() {
            let value = &run.terms[variable.tag].value;
            if texts(value).is_empty() {
                continue;
            }
            let name = match variable.source {
                Source::Answer(at)
                    if !run.candidate.answers[at].is_arranged()
                        && !relevance.matters(run, variable)
                        && !self.is_telling_blank(variable) =>
                {
                    continue;
                }
                Source::Answer(at) => run.candidate.answers[at].topic(),
                Source::Global(at)
                    if run.candidate.globals[at].initial == *value && !self.is_telling_blank(variable) =>
                {
                    continue;
                }
                source => run.candidate.name(self.runner.program, source),
            };
            holders.push(Holder {
                variable: index,
                source: variable.source,
                ty: variable.ty,
                name,
                value: value.clone(),
            });
        }
        holders
    }

    /// Tells whether it is an empty text that the outcome shows, or that may be the missing part of a name.
    fn is_telling_blank(&self, variable: &Variable) -> bool {
        let is_blank = self.best.terms[variable.tag].value.as_bytes() == Some(b"");
        is_blank && (self.relevance.comes_out(variable) || self.best.illegal_names() > 0)
    }

    /// Gives each fact the value that the project has for it.
    fn project_facts(&self, seeds: &[Scenario]) -> Vec<Change> {
        let known = |fact: &Fact| {
            seeds.iter().flat_map(|seed| &seed.facts).find(|it| it.world == fact.world && it.key == fact.key)
        };
        let change = |(at, answer): (usize, &Answer)| {
            let value = &known(&answer.fact)?.value;
            (*value != answer.fact.value).then(|| vec![(Source::Answer(at), value.clone())])
        };
        self.best.candidate.answers.iter().enumerate().filter_map(change).collect()
    }

    /// Gives each argument what the project passes for a parameter of its name.
    fn project_values(&self, seeds: &[Scenario]) -> Vec<Change> {
        let mut passed: FxHashMap<String, Value> = FxHashMap::default();
        for mut seed in seeds.iter().cloned() {
            visit_values(self.runner.program, &mut seed, &mut |value, _, name| {
                let is_sample = value.as_bytes().is_some_and(samples::is_sample_text);
                if !texts(value).concat().is_empty() && !has_placeholder(value) && !is_sample {
                    passed.entry(name.to_owned()).or_insert_with(|| value.clone());
                }
            });
        }
        let change =
            |holder: Holder| Some(vec![(holder.source, samples::as_input(passed.get(&holder.name)?, holder.ty)?)]);
        self.holders().into_iter().filter(|holder| has_placeholder(&holder.value)).filter_map(change).collect()
    }

    /// Gives each text the words that fit it, where the terms allow them.
    fn words_one_by_one(&self) -> Vec<Change> {
        let mut words = Words::unlike(self.runner, &self.best);
        self.each_text(|holder, text, fits| {
            if placeholders(text).is_empty() {
                return None;
            }
            let is_flag = words.kind(text, text, &holder.name) == FLAGS;
            let new = with_placeholders_replaced(text, &mut |it| words.next(words.kind(it, text, &holder.name)));
            [new].into_iter().chain(is_flag.then(|| FLAGS[1].into())).find(|new| fits(new))
        })
    }

    /// Replaces each placeholder by one text in all variables. Variables that share a placeholder change together.
    fn words_everywhere(&self, are_neutral: bool) -> Vec<Change> {
        let mut words = Words::unlike(self.runner, &self.best);
        // Each placeholder has its text and the number of its change.
        let mut chosen: OrderedMap<Vec<u8>, (Vec<u8>, usize)> = OrderedMap::default();
        let mut changes: Vec<Change> = Vec::new();
        for holder in self.holders().into_iter().filter(|holder| has_placeholder(&holder.value)) {
            let mut number = changes.len();
            let value = with_texts(&holder.value, &mut |text| {
                with_placeholders_replaced(text, &mut |placeholder| {
                    let kind = if are_neutral {
                        words.neutral_kind(placeholder)
                    } else {
                        words.kind(placeholder, text, &holder.name)
                    };
                    let (word, earlier) =
                        chosen.entry(placeholder.to_vec()).or_insert_with(|| (words.next(kind), number));
                    number = number.min(*earlier);
                    word.clone()
                })
            });
            changes.push(Vec::new());
            changes[number].push((holder.source, value));
        }
        changes.retain(|change| !change.is_empty());
        changes
    }
}
