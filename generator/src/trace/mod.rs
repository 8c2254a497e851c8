//! The tracker of a symbolic run: it follows the calls and records the path.

mod duel;
mod inputs;
mod operations;

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use semipure_runtime::ir::{BlockId, Function, Terminator};
use semipure_runtime::{Argument, ClassId, GlobalId, Operation, Raised, Sight, Tag, Tracker, Type, Value};

use crate::candidate::{Candidate, Variable};
use crate::distance::{Comparison, Comparisons};
use crate::run::{Approach, Goal, OrderedMap, Run, Runner, Step, StepKind, Visit, outcome_bit};
use crate::samples;
use crate::term::Terms;

const MOST_STEPS: usize = 4_000;
const MOST_VISITS: usize = 24;
/// How far below the explored function untracked decisions still count as news.
const FEATURE_DEPTH: usize = 2;

pub(crate) struct Recorder<'r> {
    runner: Runner<'r>,
    given: &'r Candidate,
    answers_questions: bool,
    /// Set once the arrangement has run, while the machine holds the recorder.
    pub(crate) arranged: Rc<Cell<bool>>,
    used: Candidate,
    variables: Vec<Variable>,
    terms: Terms,
    steps: Vec<Step>,
    decided: FxHashSet<Tag>,
    goals: indexmap::IndexSet<Goal, FxBuildHasher>,
    approaches: OrderedMap<u32, Approach>,
    features: OrderedMap<u64, u32>,
    calls: Vec<Call>,
    visits: Vec<Visit>,
    /// The block of the explored function that runs now, as far as its branches tell.
    block: Option<BlockId>,
    /// The variable of each question asked so far, and how often each site has asked.
    asked: FxHashMap<(GlobalId, Value), usize>,
    asks_at: FxHashMap<u64, u32>,
    wants: Wants,
    duel: duel::Duel,
    assumptions: usize,
    work: u64,
}

/// The objects that a run would have needed.
#[derive(Default)]
pub(crate) struct Wants {
    pub(crate) globals: Vec<GlobalId>,
    /// The last question that was answered with `nullptr`: the world, the key and the class.
    pub(crate) answer: Option<(GlobalId, Value, ClassId)>,
}

#[derive(Clone, Copy, Default)]
struct Call {
    function: u64,
    is_own: bool,
    is_model: bool,
    /// How many of the active calls, up to this one, are not of models.
    users_calls: usize,
    statement: u32,
    /// The statements of all the callers.
    path: u64,
    comparisons: Comparisons,
    /// Whether it is a model that only takes a name apart, which is followed like the user's own code.
    is_lucid: bool,
    /// Its index among the run's visits.
    visit: Option<usize>,
}

pub(crate) fn hash(item: impl Hash) -> u64 {
    FxBuildHasher.hash_one(item)
}

impl<'r> Recorder<'r> {
    pub(crate) fn new(runner: Runner<'r>, given: &'r Candidate, answers_questions: bool) -> Recorder<'r> {
        Recorder {
            runner,
            given,
            answers_questions,
            arranged: Rc::default(),
            used: Candidate {
                scenario: given.scenario.clone(),
                globals: Vec::new(),
                answers: Vec::new(),
                populates: given.populates,
            },
            variables: Vec::new(),
            terms: Terms::default(),
            steps: Vec::new(),
            decided: FxHashSet::default(),
            goals: indexmap::IndexSet::default(),
            approaches: OrderedMap::default(),
            features: OrderedMap::default(),
            calls: Vec::new(),
            visits: Vec::new(),
            block: None,
            asked: FxHashMap::default(),
            asks_at: FxHashMap::default(),
            wants: Wants::default(),
            duel: duel::Duel::default(),
            assumptions: 0,
            work: 0,
        }
    }

    pub(crate) fn finish(mut self, ending: Result<Value, Raised>, machine_steps: u64) -> (Run, Wants) {
        self.terms.seal();
        let is_cut = self.terms.is_cut() || self.steps.len() >= MOST_STEPS;
        let run = Run {
            is_exact: !self.duel.has_lost_track
                && !is_cut
                && self.variables.iter().all(|it| samples::has_fixed_shape(it.ty)),
            contrast: None,
            work: 150 + machine_steps + self.work + 6 * self.terms.len() as u64,
            candidate: self.used,
            variables: self.variables,
            terms: self.terms,
            steps: self.steps,
            goals: self.goals.into_iter().collect(),
            approaches: self.approaches,
            features: self.features,
            visits: self.visits,
            ending,
            is_whole: self.arranged.get(),
            assumptions: self.assumptions,
        };
        (run, self.wants)
    }

    fn current(&self) -> Call {
        self.calls.last().copied().unwrap_or_default()
    }

    /// A place in the current function, told apart by the statement of the outermost call that leads there.
    /// A place in a model is told apart by its caller too, or all calls of `dpGet` would be one.
    fn site(&self, place: impl Hash) -> u64 {
        let call = self.current();
        let outermost = self.calls.first().filter(|_| !call.is_own).map(|call| (call.function, call.statement));
        let caller = self.calls.iter().rfind(|call| !call.is_model).filter(|_| call.is_model);
        hash((outermost, caller.map(|call| (call.function, call.statement)), call.function, place))
    }

    fn record(&mut self, site: u64, condition: Tag, taken: bool, kind: StepKind) {
        // A condition that has been decided cannot go the other way, but a branch of the function itself is a target.
        let is_new = self.decided.insert(condition);
        if (is_new || matches!(kind, StepKind::Own { .. })) && self.steps.len() < MOST_STEPS {
            let depth = self.current().users_calls.saturating_sub(1);
            let kind = if self.duel.is_old && kind != StepKind::Hint { StepKind::Rival } else { kind };
            self.steps.push(Step { site, condition, taken, kind, block: self.block, depth });
        }
    }

    fn own_branch(&mut self, block: BlockId, covers: [Option<u32>; 2], condition: Tag, taken: bool) {
        let call = self.current();
        self.goals.extend(covers[usize::from(taken)].map(Goal::Outcome));
        let margin = call
            .comparisons
            .last
            .and_then(Comparison::boundary)
            .filter(|_| condition != 0 && !self.decided.contains(&condition));
        self.goals.extend(margin.map(|margin| Goal::Boundary(block, margin)));
        if let Some(other) = covers[usize::from(!taken)] {
            let distance = call.comparisons.distance();
            let approach = Approach { distance, steps: self.steps.len() };
            let best = self.approaches.entry(other).or_insert(approach);
            if distance <= best.distance {
                *best = approach;
            }
        }
    }
}

impl Tracker for Recorder<'_> {
    fn enter(&mut self, function: &Function) {
        let caller = self.current();
        let is_own = std::ptr::eq(function, self.runner.function) && self.arranged.get();
        let path = hash((caller.path, caller.function, caller.statement));
        if is_own && self.calls.is_empty() {
            self.block = Some(0);
        }
        self.calls.push(Call {
            function: hash((function.id, self.duel.is_old)),
            is_own,
            is_model: function.is_model,
            users_calls: caller.users_calls + usize::from(!function.is_model),
            is_lucid: function.is_model
                && (function.name == "sp_dpSubStr" || (caller.is_lucid && !takes_world(function))),
            path,
            ..Call::default()
        });
    }

    fn sees_arguments(&self, function: &Function) -> bool {
        let is_plain_callee = !function.is_model && function.receiver.is_none() && !function.branches.is_empty();
        is_plain_callee && self.block.is_some() && self.runner.rival.is_none() && self.visits.len() < MOST_VISITS
    }

    fn arguments(&mut self, function: &Function, arguments: &[Argument]) {
        let site = self.site(());
        if self.current().is_own || self.visits.iter().any(|visit| visit.site == site) {
            return;
        }
        let arguments = arguments.iter().map(|argument| self.terms.of(&argument.value)).collect();
        self.calls.last_mut().into_iter().for_each(|call| call.visit = Some(self.visits.len()));
        self.visits.push(Visit { function: function.id, site, block: self.block, arguments, outcomes: 0 });
    }

    fn leave(&mut self) {
        if let Some((left, caller)) = self.calls.pop().zip(self.calls.last_mut()).filter(|(left, _)| !left.is_model) {
            caller.comparisons.inherit(left.comparisons);
        }
    }

    fn statement(&mut self, _: &Function, index: u32) {
        let Some(call) = self.calls.last_mut() else { return };
        (call.statement, call.comparisons) = (index, Comparisons::default());
        if call.is_own {
            self.goals.insert(Goal::Statement(index));
        }
    }

    fn branch(&mut self, function: &Function, block: BlockId, condition: Tag, taken: bool) {
        let call = self.current();
        let Terminator::Branch { targets, covers, .. } = function.blocks[block as usize].end else { return };
        if let Some((visit, outcome)) = call.visit.zip(covers[usize::from(taken)]) {
            self.visits[visit].outcomes |= outcome_bit(outcome);
        }
        if condition == 0 && (call.is_model || self.calls.len() > FEATURE_DEPTH + 1) {
            return;
        }
        let site = self.site(block);
        *self.features.entry(hash((site, taken))).or_default() += 1;
        if let Some(gap) =
            call.comparisons.last.and_then(Comparison::small_gap).filter(|_| condition == 0 && !call.is_model)
        {
            self.features.insert(hash((site, gap, ())), 1);
        }
        let mut kind = if call.is_model { StepKind::Model } else { StepKind::Callee };
        if call.is_own {
            self.own_branch(block, covers, condition, taken);
            kind = StepKind::Own { other: covers[usize::from(!taken)] };
        }
        let is_outermost = call.is_own && self.calls.len() == 1;
        self.block = if is_outermost { Some(block) } else { self.block };
        if condition != 0 {
            self.record(site, condition, taken, kind);
        }
        self.block = if is_outermost { Some(targets[usize::from(taken)]) } else { self.block };
    }

    fn sight(&self) -> Sight {
        if self.runner.rival.is_some() { Sight::Everything } else { Sight::Tagged }
    }

    fn operation(&mut self, operation: Operation, operands: &[&Value], result: Option<&Value>) -> Tag {
        let tag = self.term_of(operation, operands, result);
        if self.runner.rival.is_some() && !self.duel.has_lost_track && result.is_some() {
            self.audit(operation, operands, tag);
        }
        tag
    }

    fn assumed(&mut self, _: &'static str) {
        self.assumptions += usize::from(!self.current().is_model);
    }

    fn global(&mut self, id: GlobalId) -> Option<Value> {
        if self.duel.is_old { None } else { self.given_global(id) }
    }

    fn global_initialised(&mut self, id: GlobalId, value: &mut Value) {
        self.adopt_global(id, value);
    }

    fn ask(&mut self, world: GlobalId, key: &Value, fallback: &Value) -> Option<Value> {
        self.answer(world, key, fallback)
    }
}

fn takes_world(model: &Function) -> bool {
    model.parameters.first().is_some_and(|first| first.by_reference && first.ty == Type::Mapping)
}
