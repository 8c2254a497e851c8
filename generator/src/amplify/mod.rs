//! Test amplification: variations of tests that tell a function from mutants which the tests let pass.
//!
//! Shrinking leaves blank values and arrays of one element, under which a lost assignment or a wrong index shows
//! nothing. So each test is tried with distinct values, with longer arrays, and with the decisions in a mutated line
//! taken otherwise. Last, random decisions are, since a fault often shows only where a later check passes.

mod variations;

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::ir::{Function, Program};
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Limits, Machine, Operation};

use crate::exec::distance::boundary_gaps;
use crate::exec::outputs::Outputs;
use crate::exec::run::{ConstraintKind, Goal, Run};
use crate::exec::runner::Runner;
use crate::exec::term::Node;
use crate::input::candidate::Candidate;
use crate::results::believable::dressed;
use crate::results::exploration::Test;
use crate::results::select::Chosen;
use crate::results::{describe, shown};
use crate::search::Search;
use crate::search::boundaries::with_gap;
use crate::search::settings::Settings;
use crate::solve::SolverTier;
use crate::tuning::{
    LARGEST_VARIATION, MAX_AMPLIFYING_WORK, PLAYS_PER_MUTANT, TESTS_PER_DECISION, TESTS_PER_MUTANT, WORK_PER_MUTANT,
    WORK_PER_STAGE,
};

/// Of a variation, which is run once for each survivor.
const LIMITS: Limits = Limits { steps: 20_000, ..Limits::TEST };

/// A survivor is a mutant that the tests let pass.
pub struct Survivor<'s> {
    /// This is the program with the fault in it.
    pub program: &'s dyn Program,
    /// The faulty statement starts on this line.
    pub line: u32,
}

/// What sets a variation apart, which its name tells.
#[derive(Clone, Copy)]
enum Change {
    Values(&'static str),
    Boundary(Goal),
    Decision,
}

struct Amplifier<'s> {
    search: Search<'s>,
    /// Those that still live, each with how many tests were varied for it.
    survivors: Vec<(&'s Survivor<'s>, usize)>,
    decisions: FxHashMap<(u64, bool), usize>,
    found: Vec<Test>,
}

/// Looks for variations of the `tests` that kill `survivors`. Each result differs in its outputs on some survivor,
/// and no two were kept for the same one.
pub fn amplify(program: &dyn Program, tests: &[Scenario], survivors: &[Survivor], settings: &Settings) -> Vec<Test> {
    let Some(function) = tests.first().map(|test| program.function(test.call.function)) else { return Vec::new() };
    let runner = Runner::new(program, function, &settings.knowledge.exports, LIMITS);
    let mut amplifier = Amplifier {
        search: Search::new(runner, settings),
        survivors: survivors.iter().map(|survivor| (survivor, 0)).collect(),
        decisions: FxHashMap::default(),
        found: Vec::new(),
    };
    let mut runs: Vec<_> = tests.iter().map(|test| Rc::new(runner.run(&Candidate::new(test.clone(), false)))).collect();
    runs.retain(|run| run.is_test());
    // A test that goes far uses more of what was computed on the way.
    runs.sort_by_key(|run| std::cmp::Reverse(run.goals.len()));
    for vary in [Amplifier::vary_values, Amplifier::vary_decisions] {
        let budget = amplifier.search.work() + WORK_PER_STAGE;
        for run in &runs {
            if amplifier.search.work() < budget {
                vary(&mut amplifier, run);
            }
        }
    }
    let work = (WORK_PER_MUTANT * amplifier.survivors.len() as u64).min(MAX_AMPLIFYING_WORK);
    amplifier.wander(runs, (work as f64 * settings.effort.min(1.0)) as u64);
    amplifier.found
}

impl Amplifier<'_> {
    fn vary_values(&mut self, run: &Rc<Run>) {
        let mut lines = lines(self.search.runner.function, run);
        let mut wanted = FxHashSet::default();
        for (survivor, tests) in self.survivors.iter_mut().filter(|(survivor, _)| lines.contains(&survivor.line)) {
            *tests += 1;
            if *tests <= TESTS_PER_MUTANT {
                wanted.insert(survivor.line);
            }
        }
        lines.retain(|line| wanted.contains(line));
        if lines.is_empty() || self.search.is_late() {
            return;
        }
        if let Some(longer) = self.search.lengthened(run).map(|longer| self.search.distinct(longer)) {
            self.offer(longer, &lines, Change::Values("with longer lists"));
        }
        let distinct = self.search.distinct(run.clone());
        if !Rc::ptr_eq(&distinct, run) {
            self.offer(distinct, &lines, Change::Values("with distinct values"));
        }
    }

    /// Takes each decision in a mutated line the other way, and moves it to its boundary.
    fn vary_decisions(&mut self, run: &Rc<Run>) {
        let function = self.search.runner.function;
        for (index, constraint) in run.path.iter().enumerate() {
            let ConstraintKind::Own { other: Some(edge) } = constraint.kind else { continue };
            let starts = function.statements.iter().map(|statement| statement.line);
            let Some(line) = starts.filter(|line| *line <= function.branches[edge as usize]).max() else { continue };
            let is_wanted = |amplifier: &Self| amplifier.survivors.iter().any(|(survivor, _)| survivor.line == line);
            let tests = self.decisions.entry((constraint.site, constraint.taken)).or_default();
            *tests += 1;
            if *tests > TESTS_PER_DECISION || self.search.is_late() {
                continue;
            }
            let mut comparison = &run.terms[constraint.condition];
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
                            .and_then(|goal| self.search.solved(run, &terms, goal, index, SolverTier::Propagation))
                    }
                    None => self.search.flipped(run, index, SolverTier::Propagation),
                };
                if let Some(next) = candidate.and_then(|candidate| self.search.pursue(&candidate)) {
                    let boundary = constraint.block.zip(gap).map(|(block, gap)| Goal::Boundary(block, gap));
                    self.offer(
                        next,
                        &[line].into_iter().collect(),
                        boundary.map_or(Change::Decision, Change::Boundary),
                    );
                }
            }
        }
    }

    /// Goes on from runs through a survivor's line by taking any of their decisions otherwise.
    fn wander(&mut self, runs: Vec<Rc<Run>>, work: u64) {
        let (function, budget) = (self.search.runner.function, self.search.work() + work);
        let mut pool: Vec<_> = runs.into_iter().map(|run| (lines(function, &run), run)).collect();
        self.survivors.iter_mut().for_each(|(_, plays)| *plays = 0);
        while self.search.work() < budget && !self.search.is_late() {
            let open = self.survivors.iter().filter(|(_, plays)| *plays < PLAYS_PER_MUTANT);
            let Some((survivor, _)) = open.min_by_key(|(_, plays)| *plays) else { break };
            let line = survivor.line;
            let parents: Vec<_> = pool.iter().filter(|(lines, _)| lines.contains(&line)).map(|(_, run)| run).collect();
            let parent = self.search.random.pick(&parents).map(|parent| Rc::clone(parent));
            let child = parent.and_then(|parent| self.neighbour(&parent)).filter(|child| child.is_test());
            let mut wanted = child.as_ref().map(|child| lines(function, child)).unwrap_or_default();
            pool.extend(child.clone().map(|child| (wanted.clone(), child)));
            wanted.retain(|other| *other == line || self.search.random.one_in(2));
            for (survivor, plays) in &mut self.survivors {
                *plays += usize::from(survivor.line == line);
            }
            if let Some(child) = child
                && wanted.contains(&line)
            {
                self.offer(child, &wanted, Change::Decision);
            }
        }
    }

    fn neighbour(&mut self, run: &Rc<Run>) -> Option<Rc<Run>> {
        let search = &mut self.search;
        let moved = if search.random.one_in(4) {
            search.lengthened(run)
        } else {
            let decisions: Vec<_> =
                (0..run.path.len()).filter(|at| run.path[*at].kind != ConstraintKind::Guard).collect();
            let own: Vec<_> = decisions.iter().copied().filter(|at| run.path[*at].depth == 0).collect();
            let decisions = if own.is_empty() || search.random.one_in(3) { decisions } else { own };
            let constraint = search.random.pick(&decisions).copied();
            constraint
                .and_then(|constraint| search.flipped(run, constraint, SolverTier::Propagation))
                .and_then(|next| search.pursue(&next))
        };
        match moved {
            Some(moved) if !moved.is_test() || !search.random.one_in(3) => Some(moved),
            moved => Some(search.distinct(moved?)),
        }
    }

    /// Keeps the run as a test if it kills a survivor in one of these lines.
    fn offer(&mut self, run: Rc<Run>, wanted: &FxHashSet<u32>, change: Change) {
        let Runner { program, function, .. } = self.search.runner;
        if !run.is_test() || run.candidate.size() > LARGEST_VARIATION {
            return;
        }
        let (scenario, reached) = (run.candidate.to_scenario(), lines(function, &run));
        let Some((expected, steps)) = Outputs::expected(program, &scenario, LIMITS) else { return };
        let limits = Limits { steps: 2 * steps + 1_000, ..LIMITS };
        let is_killed = |survivor: &Survivor| {
            reached.contains(&survivor.line)
                && expected.tell_from(Machine::new(survivor.program, limits), function, &scenario)
        };
        let played = self.survivors.iter().filter(|(survivor, _)| wanted.contains(&survivor.line)).count();
        self.search.run_work += (1 + played as u64) * steps / 2;
        let killed =
            self.survivors.extract_if(.., |(survivor, _)| wanted.contains(&survivor.line) && is_killed(survivor));
        let Some((last, _)) = killed.max_by_key(|(survivor, _)| survivor.line) else { return };
        let still_kills = |other: &Run| {
            let scenario = other.candidate.to_scenario();
            let kills = |(expected, _): (Outputs, u64)| {
                expected.tell_from(Machine::new(last.program, limits), function, &scenario)
            };
            other.goals == run.goals && Outputs::expected(program, &scenario, LIMITS).is_some_and(kills)
        };
        let run = dressed(self.search.runner, &run, &[], &still_kills);
        let scenario = shown::scenario(self.search.runner, &run, &Run::is_test);
        let Some(scenario) = scenario.filter(|_| !run.is_far_fetched()) else { return };
        let own_goals = match change {
            Change::Boundary(goal) => [goal].into(),
            _ => nearest_decision(function, &run, last.line),
        };
        let chosen = Chosen { own_goals, run, scenario, is_ordinary: false };
        let mut test = describe::test(program, &self.search.corpus.graph, chosen);
        if let Change::Values(remark) = change {
            test.circumstance = format!("{} {remark}", test.circumstance).trim_start().to_owned();
        }
        self.found.push(test);
    }
}

/// The edges of the last deciding line up to `line`, after which the test is named.
fn nearest_decision(function: &Function, run: &Run, line: u32) -> BTreeSet<Goal> {
    let line_of = |goal: &Goal| if let Goal::Edge(edge) = goal { function.branches[*edge as usize] } else { 0 };
    let nearest = run.goals.iter().map(line_of).filter(|other| (1..=line).contains(other)).max();
    run.goals.iter().copied().filter(|goal| Some(line_of(goal)) == nearest).collect()
}

fn lines(function: &Function, run: &Run) -> FxHashSet<u32> {
    let line = |goal: &Goal| match goal {
        Goal::Statement(index) => Some(function.statements[*index as usize].line),
        _ => None,
    };
    run.goals.iter().filter_map(line).collect()
}
