//! Variations of tests that tell a function from mutants which the tests let pass.
//!
//! Shrinking leaves blank values and arrays of one element, under which a lost assignment or a wrong index shows
//! nothing. So each test is tried with distinct values, with longer arrays, and with the decisions in a mutated line
//! taken otherwise. The work is a few runs for each test and mutant, and no search.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::ir::{Function, Program};
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Data, Limits, Machine, Operation, Tag, Value};

use super::{Search, with_gap};
use crate::candidate::{Candidate, Source};
use crate::distance::boundary_gaps;
use crate::duel::Outputs;
use crate::run::{Goal, Run, Runner, Step, StepKind};
use crate::select::Chosen;
use crate::solve::Effort;
use crate::term::Node;
use crate::{Settings, Test, describe, samples};

/// How many tests are varied as a whole for one mutant, and from how many tests one decision is taken otherwise.
const TESTS_PER_MUTANT: usize = 3;
const TESTS_PER_DECISION: usize = 2;
/// Runs spent on finding the values of one test that may change.
const MOST_TRIES: usize = 10;
/// Longer inputs are not worth reading for one mutant.
const LARGEST: usize = 400;
/// Of a variation, which is run once for each survivor.
const LIMITS: Limits = Limits { steps: 20_000, ..Limits::TEST };

/// The program with a fault in the statement that starts at `line`.
pub struct Survivor<'s> {
    pub program: &'s dyn Program,
    pub line: u32,
}

struct Sharpener<'s> {
    search: Search<'s>,
    /// Those that still live, each with how many tests were varied for it.
    survivors: Vec<(&'s Survivor<'s>, usize)>,
    decisions: FxHashMap<(u64, bool), usize>,
    found: Vec<Test>,
}

/// Each of the results differs in its outputs on some survivor, and no two were kept for the same one.
pub fn sharpen(program: &dyn Program, tests: &[Scenario], survivors: &[Survivor], settings: &Settings) -> Vec<Test> {
    let Some(function) = tests.first().map(|test| program.function(test.call.function)) else { return Vec::new() };
    let runner = Runner { program, function, knowledge: &settings.knowledge, limits: LIMITS, rival: None };
    let mut sharpener = Sharpener {
        search: Search::new(runner, settings),
        survivors: survivors.iter().map(|survivor| (survivor, 0)).collect(),
        decisions: FxHashMap::default(),
        found: Vec::new(),
    };
    let mut runs: Vec<_> = tests.iter().map(|test| Rc::new(runner.run(&Candidate::new(test.clone(), false)))).collect();
    runs.retain(|run| run.is_test());
    // A test that goes far uses more of what was computed on the way.
    runs.sort_by_key(|run| std::cmp::Reverse(run.goals.len()));
    runs.iter().for_each(|run| sharpener.vary_values(run));
    runs.iter().for_each(|run| sharpener.vary_decisions(run));
    sharpener.found
}

impl Sharpener<'_> {
    fn vary_values(&mut self, run: &Rc<Run>) {
        let mut lines = lines(self.search.runner.function, run);
        let mut wanted = FxHashSet::default();
        for (survivor, tests) in self.survivors.iter_mut().filter(|(survivor, _)| lines.contains(&survivor.line)) {
            *tests += 1;
            wanted.extend((*tests <= TESTS_PER_MUTANT).then_some(survivor.line));
        }
        lines.retain(|line| wanted.contains(line));
        if lines.is_empty() || self.search.is_late() {
            return;
        }
        if let Some(longer) = self.lengthened(run) {
            self.offer(self.distinct(longer), &lines, "arrays are longer");
        }
        let distinct = self.distinct(run.clone());
        if !Rc::ptr_eq(&distinct, run) {
            self.offer(distinct, &lines, "values are distinct");
        }
    }

    /// With one more element in each array that is passed.
    fn lengthened(&mut self, run: &Run) -> Option<Rc<Run>> {
        let Runner { program, .. } = self.search.runner;
        let mut candidate = run.candidate.clone();
        for variable in run.variables.iter().filter(|variable| matches!(variable.source, Source::Leaf(_))) {
            let value = &run.terms[variable.tag].value;
            let length = value.as_list().map(|list| list.items.len()).filter(|length| (1..=2).contains(length));
            if let Some(longer) = length.and_then(|length| samples::resized(value, length + 1)) {
                candidate.set(program, variable.source, samples::untagged(longer));
            }
        }
        (candidate != run.candidate).then(|| self.search.pursue(&candidate)).flatten().filter(|run| run.is_test())
    }

    /// On the same path, with a value of its own for each input that can have one.
    fn distinct(&self, mut run: Rc<Run>) -> Rc<Run> {
        let runner = self.search.runner;
        let (deciding, mut number) = (deciding_terms(&run), 1);
        let mut changes = Vec::new();
        for variable in &run.variables {
            let value = &run.terms[variable.tag].value;
            if deciding.contains(&variable.tag) && value.as_list().is_none_or(|list| list.items.is_empty()) {
                continue;
            }
            let name = match variable.source {
                Source::Answer(_) => String::new(),
                source => run.candidate.name(runner.program, source),
            };
            let other = samples::as_input(&other_value(value, &name, &mut number), variable.ty);
            changes.extend(other.filter(|other| other != value).map(|other| (variable.source, other)));
        }
        let way = |step: &Step| (step.site, step.taken);
        let mut groups = std::collections::VecDeque::from([&changes[..]]);
        for _ in 0..MOST_TRIES {
            let Some(group) = groups.pop_front().filter(|group| !group.is_empty()) else { break };
            let mut candidate = run.candidate.clone();
            group.iter().for_each(|(source, value)| candidate.set(runner.program, *source, value.clone()));
            let next = runner.run(&candidate);
            let has_same_inputs =
                next.variables.iter().map(|it| it.source).eq(run.variables.iter().map(|it| it.source));
            if next.is_test() && has_same_inputs && next.steps.iter().map(way).eq(run.steps.iter().map(way)) {
                run = Rc::new(next);
            } else if group.len() > 1 {
                groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
            }
        }
        run
    }

    /// Takes each decision in a mutated line the other way, and moves it to its boundary.
    fn vary_decisions(&mut self, run: &Run) {
        let function = self.search.runner.function;
        for (index, step) in run.steps.iter().enumerate() {
            let StepKind::Own { other: Some(outcome) } = step.kind else { continue };
            let starts = function.statements.iter().map(|statement| statement.line);
            let Some(line) = starts.filter(|line| *line <= function.branches[outcome as usize]).max() else { continue };
            let is_wanted = |sharpener: &Self| sharpener.survivors.iter().any(|(survivor, _)| survivor.line == line);
            let tests = self.decisions.entry((step.site, step.taken)).or_default();
            *tests += 1;
            if *tests > TESTS_PER_DECISION || self.search.is_late() {
                continue;
            }
            let mut comparison = &run.terms[step.condition];
            while let [inner] = comparison.operands[..] {
                comparison = &run.terms[inner];
            }
            let gaps = match comparison.node {
                Node::Apply(Operation::Binary(op)) => boundary_gaps(op),
                _ => None,
            };
            for gap in gaps.into_iter().flatten().map(Some).chain([None]) {
                if !is_wanted(self) {
                    break;
                }
                let candidate = match gap {
                    Some(gap) => {
                        let mut terms = run.terms.clone();
                        with_gap(&mut terms, &comparison.operands, gap)
                            .and_then(|goal| self.search.solved(run, &terms, goal, index, Effort::Quick))
                    }
                    None => self.search.flipped(run, index, Effort::Quick),
                };
                if let Some(next) = candidate.and_then(|candidate| self.search.pursue(&candidate)) {
                    self.offer(next, &[line].into_iter().collect(), if gap.is_some() { "at the boundary" } else { "" });
                }
            }
        }
    }

    /// Keeps the run as a test if it kills a survivor in one of these lines.
    fn offer(&mut self, run: Rc<Run>, wanted: &FxHashSet<u32>, remark: &str) {
        let Runner { program, function, .. } = self.search.runner;
        if !run.is_test() || run.candidate.size() > LARGEST {
            return;
        }
        let (scenario, reached) = (run.candidate.to_scenario(), lines(function, &run));
        let Some((expected, steps)) = outputs(program, function, &scenario, LIMITS) else { return };
        let limits = Limits { steps: 2 * steps + 1_000, ..LIMITS };
        let is_killed = |survivor: &Survivor| {
            let actual = || outputs(survivor.program, function, &scenario, limits);
            reached.contains(&survivor.line) && actual().is_none_or(|(it, _)| expected.contrast_with(&it).is_some())
        };
        let before = self.survivors.len();
        self.survivors.retain(|(survivor, _)| !(wanted.contains(&survivor.line) && is_killed(survivor)));
        if self.survivors.len() == before {
            return;
        }
        let chosen = Chosen { run, scenario, own_goals: BTreeSet::new() };
        let mut test = describe::test(program, &self.search.corpus.graph, chosen);
        let parts = [test.circumstance.as_str(), remark].into_iter().filter(|part| !part.is_empty());
        test.circumstance = parts.collect::<Vec<_>>().join(" and ");
        self.found.push(test);
    }
}

/// With the steps that they took.
fn outputs(program: &dyn Program, function: &Function, scenario: &Scenario, limits: Limits) -> Option<(Outputs, u64)> {
    let names: Vec<_> = function.parameters.iter().map(|it| it.by_reference.then_some(it.name.as_str())).collect();
    let mut machine = Machine::new(program, limits);
    let arranged = machine.arrange(scenario).ok()?;
    let ending = machine.perform(&arranged);
    Some((Outputs::of(&mut machine, &arranged, &names, &ending)?, machine.steps()))
}

fn lines(function: &Function, run: &Run) -> FxHashSet<u32> {
    let line = |goal: &Goal| match goal {
        Goal::Statement(index) => Some(function.statements[*index as usize].line),
        _ => None,
    };
    run.goals.iter().filter_map(line).collect()
}

/// All the terms that the path rests on.
fn deciding_terms(run: &Run) -> FxHashSet<Tag> {
    let mut pending: Vec<_> = run.steps.iter().map(|step| step.condition).collect();
    let mut seen = FxHashSet::default();
    while let Some(tag) = pending.pop() {
        if seen.insert(tag) {
            pending.extend(&run.terms[tag].operands);
        }
    }
    seen
}

/// Of the same shape, and unlike those that were made before it, which `number` counts.
fn other_value(value: &Value, name: &str, number: &mut usize) -> Value {
    match &value.data {
        Data::Bool(flag) => Value::from(!flag),
        Data::List(list) if !list.items.is_empty() => {
            Value::list(list.ty, list.items.iter().map(|item| other_value(item, name, number)).collect())
        }
        Data::String(text) if !text.is_empty() && !samples::is_sample_text(text) => value.clone(),
        Data::Mapping(_) | Data::Enum(..) => value.clone(),
        _ => {
            *number += 1;
            samples::sample(value.ty(), name, *number)
        }
    }
}
