//! The search: strategies take turns at proposing inputs, and a corpus keeps the runs that achieved something.

pub(crate) mod boundaries;
mod corpus;
mod direct;
mod divergence;
mod evolution;
mod fitnex;
mod flips;
mod mutation;
mod novelty;
mod recovery;
mod scheduler;
mod sequences;
pub(crate) mod settings;
mod shapes;
mod shared;
pub(crate) mod switches;

use std::rc::Rc;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::{Fault, Limit, Limits};

pub(crate) use self::corpus::Corpus;
pub(crate) use self::flips::failed_guard;
use self::scheduler::{Budget, Scheduler, Strategy};
use self::settings::{Hints, Settings, Strategies};
use self::switches::Switch;
use crate::exec::run::{Run, hash};
use crate::exec::runner::Runner;
use crate::input::candidate::Candidate;
use crate::input::random::Random;
use crate::input::{flow, objects};
use crate::solve::Solver;
use crate::tuning::{FEW_ANSWERS, HEAD_START, SLOWING, STUCK};

/// The state of the search of one function. Its work is counted in steps of the interpreter.
pub(crate) struct Search<'p> {
    pub(crate) runner: Runner<'p>,
    pub(crate) solver: Solver,
    pub(crate) random: Random,
    pub(crate) corpus: Corpus,
    /// The inputs that build the function's object, if that is hard.
    pub(crate) start: Option<Candidate>,
    /// The hashes of the candidates that have been run.
    tried: FxHashSet<u64>,
    /// How often the repair of a failing operation has come to nothing, by its site.
    failed_repairs: FxHashMap<u64, u32>,
    /// How often leaving each way has led to a costly run that covered nothing new.
    costly_flips: FxHashMap<(u64, bool), u32>,
    /// By site: how many more times Z3 is worth asking there.
    z3_credit: FxHashMap<u64, i32>,
    /// The work of the runs and the strategies. The solver counts its own.
    pub(crate) run_work: u64,
    /// The work done when the corpus last made progress.
    progressed_at: u64,
    deadline: Option<Instant>,
    skips_repeats: bool,
}

impl<'p> Search<'p> {
    pub(crate) fn new(runner: Runner<'p>, settings: &Settings) -> Search<'p> {
        let deadline = Instant::now().checked_add(settings.time_limit);
        let is_on = |switch| settings.knowledge.is_on(switch);
        let mut solver = Solver::new(settings.backend.clone(), deadline);
        (solver.smt.searches, solver.smt.caches) = (is_on(Switch::Z3), is_on(Switch::QueryCache));
        Search {
            runner,
            solver,
            random: Random::new(settings.seed, flow::constants(runner.program, runner.function)),
            corpus: Corpus::new(runner.function, runner.old_version.map(|old_version| old_version.changed_lines)),
            start: None,
            tried: FxHashSet::default(),
            failed_repairs: FxHashMap::default(),
            costly_flips: FxHashMap::default(),
            z3_credit: FxHashMap::default(),
            run_work: 0,
            progressed_at: 0,
            skips_repeats: is_on(Switch::RunCache),
            deadline,
        }
    }

    fn work_without_progress(&self) -> u64 {
        self.work() - self.progressed_at
    }

    pub(crate) fn work(&self) -> u64 {
        self.run_work + self.solver.work + self.solver.z3.work
    }

    fn is_slowing(&self) -> bool {
        !self.corpus.is_complete() && self.work_without_progress() > SLOWING
    }

    /// Whether the search is slowing though its runs mostly leave the outside alone, as with a checksum or a parser.
    /// Long code that talks to the outside needs breadth, and only gets the costly methods once it is stuck.
    fn is_stalled(&self) -> bool {
        self.is_slowing() && (self.is_closed() || self.is_stuck())
    }

    fn is_closed(&self) -> bool {
        self.corpus.most_answers <= FEW_ANSWERS
    }

    fn is_stuck(&self) -> bool {
        self.work_without_progress() > STUCK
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

    /// Looks for an input for each branch edge, until the budget is spent.
    fn cover(&mut self, hints: &Hints, settings: &Settings) {
        self.run_first_inputs(hints, settings);
        let budget = Budget::new(self.runner.function, settings.effort);
        self.scheduler(settings).run(self, &budget);
    }

    fn scheduler(&self, settings: &Settings) -> Scheduler<'p> {
        let is_differential = self.runner.old_version.is_some();
        let is_blind = settings.strategies == Strategies::RandomOnly;
        let is_on = |switch| !is_blind && settings.knowledge.is_on(switch);
        let mut scheduler = Scheduler::default();
        if is_differential {
            scheduler.add("divergence", divergence::Divergence::default());
        }
        if is_on(Switch::Direct) {
            scheduler.add("direct", direct::Direct::new(settings.effort));
        }
        if is_on(Switch::Novelty) {
            scheduler.add("novelty", novelty::Novelty::default());
        }
        if is_on(Switch::Fitnex) {
            scheduler.add("fitnex", fitnex::Fitnex::default());
        }
        if is_on(Switch::Recovery) && !is_differential {
            scheduler.add("recovery", recovery::Recovery::default());
        }
        if is_on(Switch::Sequences) {
            scheduler.add("sequences", sequences::Sequences::new(self.runner));
        }
        if is_on(Switch::Evolution) && !is_differential {
            scheduler.add("evolution", evolution::Evolution::default());
        }
        if is_on(Switch::Mutation) || is_blind {
            scheduler.add_delayed("mutation", mutation::RandomMutation { is_blind }, HEAD_START);
        }
        scheduler
    }

    fn run_first_inputs(&mut self, hints: &Hints, settings: &Settings) {
        let Runner { program, function, .. } = self.runner;
        let samples = objects::scenario(program, function, 1, false);
        let samples_with_optional = objects::scenario(program, function, 1, true);
        let blanks = objects::scenario(program, function, 0, false);
        let own = [
            Candidate::new(samples, true),
            Candidate::new(samples_with_optional, false),
            Candidate::new(blanks, false),
        ];
        let own = own.map(|candidate| self.with_known_object(candidate));
        let given = hints.kept.iter().chain(&hints.seeds).map(|scenario| Candidate::new(scenario.clone(), false));

        let mut out_of_steps = None;
        for candidate in own.into_iter().chain(given) {
            let run = match settings.strategies {
                Strategies::All => self.pursue(&candidate),
                Strategies::RandomOnly => self.execute(&candidate),
            };
            if let Some(run) = run
                && out_of_steps.is_none()
                && run.fault().is_some_and(|raised| raised.fault == Fault::Limit(Limit::Steps))
            {
                out_of_steps = Some(run);
            }
        }
        if let Some(run) = out_of_steps
            && self.corpus.tests.is_empty()
        {
            self.retry_with_more_steps(&run.candidate);
        }
    }

    fn with_known_object(&self, candidate: Candidate) -> Candidate {
        let Some(mut known) = self.start.clone() else { return candidate };
        // A constructor has its required arguments already.
        let arguments = &mut known.scenario.call.arguments;
        arguments.extend(candidate.scenario.call.arguments.into_iter().skip(arguments.len()));
        Candidate { populates: candidate.populates, ..known }
    }

    /// Some functions are just long. If this one passes with the limits of a test, the search goes on with those.
    fn retry_with_more_steps(&mut self, candidate: &Candidate) {
        let patient = Runner { limits: Limits::TEST, ..self.runner };
        let run = Rc::new(patient.run(candidate));
        if run.is_test() {
            self.runner = patient;
        }
        self.corpus.absorb(&run);
    }

    /// Runs a candidate, unless it has been run.
    pub(crate) fn execute(&mut self, candidate: &Candidate) -> Option<Rc<Run>> {
        self.run_work += candidate.size() as u64;
        let is_new = self.tried.insert(hash(candidate));
        if is_new || !self.skips_repeats { Some(self.execute_again(candidate)) } else { None }
    }

    fn execute_again(&mut self, candidate: &Candidate) -> Rc<Run> {
        let mut run = self.runner.run(candidate);
        self.corpus.trim(&mut run);
        let run = Rc::new(run);
        self.run_work += run.work;
        self.corpus.absorb(&run);
        run
    }
}
