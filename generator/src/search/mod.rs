//! The search: strategies take turns at proposing inputs, each with a fair share of the work.

mod corpus;
mod direct;
mod divergence;
mod edges;
mod evolution;
mod fitnex;
mod flips;
pub(crate) mod lessons;
mod mutation;
mod novelty;
mod sequences;
pub(crate) mod sharpen;

use std::rc::Rc;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::{Fault, Limit, Limits};

pub(crate) use self::corpus::Corpus;
pub(crate) use self::flips::failed_guard;
use crate::candidate::Candidate;
use crate::random::Random;
use crate::run::{Run, Runner};
use crate::solve::Solver;
use crate::trace::hash;
use crate::{Hints, Settings, Strategies, flow, objects};

/// Work is counted in steps of the interpreter.
const BASE_BUDGET: f64 = 3_000_000.0;
const BUDGET_PER_OUTCOME: f64 = 150_000.0;
const MOST_BUDGET: f64 = 40_000_000.0;
/// How long the search goes on without coming closer to anything.
const BASE_PATIENCE: f64 = 500_000.0;
const PATIENCE_PER_OUTCOME: f64 = 12_000.0;
const PATIENCE_IN_RUNS: u64 = 150;
/// What is spent on kinds of result once every outcome is covered.
const AFTERTHOUGHT: u64 = 60_000;
/// A random strategy may have nothing in one turn and something in the next.
const MOST_IDLE_TURNS: usize = 60;
/// Only a search with much effort is ever without progress for this long.
const STUCK: u64 = 2_000_000;
const HEAD_START: u64 = 10_000;
/// What a strategy can save up while it has nothing to try. With more it would starve the others when it wakes.
const MOST_CREDIT: u64 = 30_000;
/// A turn that makes progress counts for this many times less of its strategy's share.
const DISCOUNT: u64 = 16;
/// After so much work without progress, the costlier strategies join in.
const SLOWING: u64 = 100_000;
const FEW_ANSWERS: usize = 3;
/// One way of choosing the next input.
trait Strategy {
    /// Its share of the work.
    fn weight(&self) -> u64;

    /// Whether it has something so promising that it should not wait for its turn.
    fn is_urgent(&self, _: &Search) -> bool {
        false
    }

    /// Makes one attempt. Returns false if it has nothing to try for now.
    fn attempt(&mut self, search: &mut Search) -> bool;
}

pub(crate) struct Search<'p> {
    pub(crate) runner: Runner<'p>,
    pub(crate) solver: Solver,
    random: Random,
    pub(crate) corpus: Corpus,
    tried: FxHashSet<u64>,
    /// How often the repair of a failing operation has come to nothing, by its site.
    failed_repairs: FxHashMap<u64, u32>,
    /// By site: how many more times Z3 is worth asking there.
    z3_credit: FxHashMap<u64, i32>,
    run_work: u64,
    /// The work done when the corpus last made progress.
    progressed_at: u64,
    deadline: Option<Instant>,
    /// False in the search of a callee on behalf of its callers.
    studies_callees: bool,
}

impl<'p> Search<'p> {
    pub(crate) fn new(runner: Runner<'p>, settings: &Settings) -> Search<'p> {
        let deadline = Instant::now().checked_add(settings.time_limit);
        Search {
            runner,
            solver: Solver::new(settings.backend.clone(), deadline),
            random: Random::new(settings.seed, flow::constants(runner.program, runner.function)),
            corpus: Corpus::new(runner.function, runner.rival.map(|rival| rival.changed_lines)),
            tried: FxHashSet::default(),
            failed_repairs: FxHashMap::default(),
            z3_credit: FxHashMap::default(),
            run_work: 0,
            progressed_at: 0,
            studies_callees: true,
            deadline,
        }
    }

    fn work(&self) -> u64 {
        self.run_work + self.solver.work + self.solver.z3.work
    }

    fn is_slowing(&self) -> bool {
        !self.corpus.is_complete() && self.work() - self.progressed_at > SLOWING
    }

    /// Whether the function is a puzzle, where the search is slowing though its runs mostly leave the outside
    /// alone. Long code that talks to the outside needs breadth, and only gets the costly methods once it is stuck.
    fn is_puzzling(&self) -> bool {
        let is_closed = || self.corpus.novel.last().is_some_and(|run| run.candidate.answers.len() <= FEW_ANSWERS);
        self.is_slowing() && (is_closed() || self.is_stuck())
    }

    fn is_stuck(&self) -> bool {
        self.work() - self.progressed_at > STUCK
    }

    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(crate) fn explore(&mut self, hints: &Hints, settings: &Settings) {
        self.cover(hints, settings);
        if settings.strategies != Strategies::RandomOnly {
            self.provoke_faults();
            self.seek_boundaries();
        }
    }

    fn cover(&mut self, hints: &Hints, settings: &Settings) {
        let is_random = settings.strategies == Strategies::RandomOnly;
        self.start(hints, is_random);
        let outcomes = self.runner.function.branches.len() as f64;
        let budget = ((BASE_BUDGET + BUDGET_PER_OUTCOME * outcomes).min(MOST_BUDGET) * settings.effort) as u64;
        let patience = ((BASE_PATIENCE + PATIENCE_PER_OUTCOME * outcomes) * settings.effort) as u64;
        let mut strategies: Vec<(u64, Box<dyn Strategy + 'p>)> = Vec::new();
        if self.runner.rival.is_some() {
            strategies.push((0, Box::new(divergence::Divergence::default())));
        }
        if !is_random {
            strategies.push((0, Box::new(direct::Direct::new(settings.effort))));
            strategies.push((0, Box::new(novelty::Novelty::default())));
            strategies.push((0, Box::new(fitnex::Fitnex::default())));
            strategies.push((0, Box::new(sequences::Sequences::new(self.runner))));
        }
        if !is_random && self.runner.rival.is_none() {
            strategies.push((0, Box::new(evolution::Evolution::default())));
            if self.studies_callees {
                strategies.push((0, Box::new(lessons::Transfer::new(settings))));
            }
        }
        // Solved inputs read better than random ones, so they get the first word.
        strategies.push((HEAD_START, Box::new(mutation::Mutation { is_blind: is_random })));
        let mut progress = 0;
        self.progressed_at = self.work();
        let mut idle_turns = 0;
        while self.work() < budget && idle_turns < MOST_IDLE_TURNS && !self.is_late() {
            if self.corpus.progress != progress {
                (progress, self.progressed_at) = (self.corpus.progress, self.work());
            }
            // Where one run is long, a fixed amount of work would be too few attempts.
            let in_runs = (PATIENCE_IN_RUNS * self.run_work / self.tried.len().max(1) as u64).min(3 * patience);
            if self.work() - self.progressed_at
                > if self.corpus.is_complete() { AFTERTHOUGHT } else { patience.max(in_runs) }
            {
                break;
            }
            strategies.sort_by_cached_key(|(spent, strategy)| (!strategy.is_urgent(self), spent / strategy.weight()));
            let before = self.work();
            self.run_work += 50;
            match strategies.iter_mut().position(|(_, strategy)| strategy.attempt(self)) {
                Some(turn) => {
                    let share = (strategies[turn].0 / strategies[turn].1.weight()).saturating_sub(MOST_CREDIT);
                    for (spent, idle) in &mut strategies[..turn] {
                        *spent = (share * idle.weight()).max(*spent);
                    }
                    let charge = (self.work() - before) / if self.corpus.progress == progress { 1 } else { DISCOUNT };
                    (strategies[turn].0, idle_turns) = (strategies[turn].0 + charge, 0);
                }
                None => idle_turns += 1,
            }
        }
    }

    fn start(&mut self, hints: &Hints, is_random: bool) {
        let Runner { program, function, .. } = self.runner;
        let own = [(1, false, true), (1, true, false), (0, false, false)];
        let own = own.map(|(number, all, populates)| {
            Candidate::new(objects::scenario(program, function, number, all), populates)
        });
        let given = hints.kept.iter().chain(&hints.seeds).map(|scenario| Candidate::new(scenario.clone(), false));
        let mut ran_out = None;
        for candidate in own.into_iter().chain(given) {
            let run = if is_random { self.execute(&candidate) } else { self.pursue(&candidate) };
            let is_out_of_steps =
                |run: &Rc<Run>| run.fault().is_some_and(|raised| raised.fault == Fault::Limit(Limit::Steps));
            ran_out = ran_out.or(run.filter(is_out_of_steps));
        }
        // Some functions are just long.
        if let Some(run) = ran_out.filter(|_| self.corpus.tests.is_empty()) {
            let patient = Runner { limits: Limits::TEST, ..self.runner };
            let run = Rc::new(patient.run(&run.candidate));
            self.runner = if run.is_test() { patient } else { self.runner };
            self.corpus.absorb(&run);
        }
    }

    /// Runs a candidate, unless it has been run.
    pub(crate) fn execute(&mut self, candidate: &Candidate) -> Option<Rc<Run>> {
        self.run_work += candidate.size() as u64;
        self.tried.insert(hash(candidate)).then(|| self.execute_again(candidate))
    }

    pub(crate) fn execute_again(&mut self, candidate: &Candidate) -> Rc<Run> {
        let run = Rc::new(self.runner.run(candidate));
        self.run_work += run.work;
        self.corpus.absorb(&run);
        run
    }
}
