//! The tracker of a symbolic run: it follows the calls and records the path.

use std::cell::Cell;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use semipure_runtime::ir::{BlockId, Function, Terminator};
use semipure_runtime::{FunctionId, GlobalId, Operation, Raised, Tag, Tracker, Type, Value};

use crate::exec::comparisons::ComparisonLog;
use crate::exec::distance::{Comparison, Comparisons};
use crate::exec::run::{BranchDistance, ConstraintKind, Goal, NullAnswer, OrderedMap, PathConstraint, Run, hash};
use crate::exec::runner::Runner;
use crate::exec::term::Terms;
use crate::input::candidate::{Answer, Candidate, GlobalValue, Variable};
use crate::tuning::{MAX_TERMS_OF_A_RECURSION, ROUNDS_OF_A_LOOP};

const MAX_PATH_LENGTH: usize = 4_000;
const WORK_PER_TERM: u64 = 6;
/// How far below the explored function untracked decisions still count as news.
pub(super) const FEATURE_DEPTH: usize = 2;

pub(crate) struct PathRecorder<'r> {
    pub(super) runner: Runner<'r>,
    pub(super) given: &'r Candidate,
    pub(super) answers_questions: bool,
    /// Set once the arrangement has run, while the machine holds the recorder.
    pub(crate) arranged: Rc<Cell<bool>>,
    pub(super) used: Candidate,
    pub(super) variables: Vec<Variable>,
    pub(super) terms: Terms,
    pub(super) path: Vec<PathConstraint>,
    pub(super) decided: FxHashSet<Tag>,
    pub(super) goals: indexmap::IndexSet<Goal, FxBuildHasher>,
    pub(super) distances: OrderedMap<u32, BranchDistance>,
    pub(super) features: OrderedMap<u64, u32>,
    pub(super) calls: Vec<Call>,
    /// The block of the explored function that runs now, as far as its branches tell.
    pub(super) block: Option<BlockId>,
    /// The variable of each question asked so far, and how often each site has asked.
    pub(super) asked: FxHashMap<(GlobalId, Value), usize>,
    pub(super) asks_at: FxHashMap<u64, u32>,
    pub(super) missing: Missing,
    first_raised: Option<(u64, usize)>,
    /// Whether the old version is running.
    pub(super) is_old: bool,
    /// It is there only if the caller has asked for the comparisons.
    pub(super) comparison_log: Option<ComparisonLog>,
    pub(super) assumptions: usize,
    pub(super) work: u64,
}

/// What a recorder holds before the explored function has been called.
#[derive(Clone)]
pub(super) struct Recording {
    globals: Vec<GlobalValue>,
    answers: Vec<Answer>,
    variables: Vec<Variable>,
    pub(super) terms: Terms,
    path: Vec<PathConstraint>,
    decided: FxHashSet<Tag>,
    features: OrderedMap<u64, u32>,
    asked: FxHashMap<(GlobalId, Value), usize>,
    asks_at: FxHashMap<u64, u32>,
    missing: Missing,
    comparison_log: Option<ComparisonLog>,
    assumptions: usize,
    work: u64,
}

impl Recording {
    pub(super) fn work(&self) -> u64 {
        self.work + WORK_PER_TERM * self.terms.len() as u64
    }
}

/// What a run would have needed.
#[derive(Clone, Default)]
pub(crate) struct Missing {
    pub(crate) globals: Vec<GlobalId>,
    pub(crate) objects: Vec<NullAnswer>,
    /// This function sets a constant that the run has read without calling it.
    pub(crate) initialiser: Option<FunctionId>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Call {
    pub(super) function: u64,
    pub(super) is_own: bool,
    pub(super) is_model: bool,
    /// How many of the active calls, up to this one, are not of models.
    pub(super) users_calls: usize,
    pub(super) statement: u32,
    /// The statements of all the callers.
    pub(super) call_stack: u64,
    pub(super) comparisons: Comparisons,
    /// Whether it is a model that only takes a name apart, which is followed like the user's own code.
    pub(super) is_transparent: bool,
}

impl<'r> PathRecorder<'r> {
    pub(crate) fn new(runner: Runner<'r>, given: &'r Candidate, answers_questions: bool) -> PathRecorder<'r> {
        // A run is mostly as long as the one that it comes from, and growing the tables costs more than filling them.
        let asks = given.answers.len();
        PathRecorder {
            runner,
            given,
            answers_questions,
            arranged: Rc::default(),
            used: Candidate {
                scenario: given.scenario.clone(),
                globals: Vec::new(),
                answers: Vec::with_capacity(asks),
                populates: given.populates,
            },
            variables: Vec::with_capacity(asks + 8),
            terms: Terms::with_capacity(4 * asks + 100),
            path: Vec::with_capacity(asks + 16),
            decided: FxHashSet::with_capacity_and_hasher(asks + 16, FxBuildHasher),
            goals: indexmap::IndexSet::default(),
            distances: OrderedMap::default(),
            features: OrderedMap::with_capacity_and_hasher(asks + 16, FxBuildHasher),
            calls: Vec::new(),
            block: None,
            asked: FxHashMap::with_capacity_and_hasher(asks, FxBuildHasher),
            asks_at: FxHashMap::with_capacity_and_hasher(asks, FxBuildHasher),
            missing: Missing::default(),
            first_raised: None,
            is_old: false,
            comparison_log: None,
            assumptions: 0,
            work: 0,
        }
    }

    pub(super) fn into_recording(self) -> Recording {
        Recording {
            globals: self.used.globals,
            answers: self.used.answers,
            variables: self.variables,
            terms: self.terms,
            path: self.path,
            decided: self.decided,
            features: self.features,
            asked: self.asked,
            asks_at: self.asks_at,
            missing: self.missing,
            comparison_log: self.comparison_log,
            assumptions: self.assumptions,
            work: self.work,
        }
    }

    pub(super) fn resume(&mut self, recording: Recording) {
        Recording {
            globals: self.used.globals,
            answers: self.used.answers,
            variables: self.variables,
            terms: self.terms,
            path: self.path,
            decided: self.decided,
            features: self.features,
            asked: self.asked,
            asks_at: self.asks_at,
            missing: self.missing,
            comparison_log: self.comparison_log,
            assumptions: self.assumptions,
            work: self.work,
        } = recording;
    }

    pub(crate) fn finish(mut self, ending: Result<Value, Raised>, machine_steps: u64) -> (Run, Missing) {
        self.terms.seal();
        let run = Run {
            comparisons: self.comparison_log.map_or_else(Vec::new, ComparisonLog::finish),
            outputs: Vec::new(),
            output_texts: Vec::new(),
            final_globals: Vec::new(),
            difference: None,
            work: 150 + machine_steps + self.work + WORK_PER_TERM * self.terms.len() as u64,
            candidate: self.used,
            variables: self.variables,
            terms: self.terms,
            path: self.path,
            goals: self.goals.into_iter().collect(),
            distances: self.distances,
            features: self.features,
            first_raised: self.first_raised,
            null_answers: std::mem::take(&mut self.missing.objects),
            ending,
            is_whole: self.arranged.get(),
            assumptions: self.assumptions,
        };
        (run, self.missing)
    }

    pub(super) fn current(&self) -> Call {
        self.calls.last().copied().unwrap_or_default()
    }

    /// A place in the current function, told apart by the statement of the outermost call that leads there.
    /// A place in a model is told apart by its caller too, or all calls of `dpGet` would be one.
    pub(super) fn site(&self, place: impl Hash) -> u64 {
        let call = self.current();
        let outermost = if call.is_own { None } else { self.calls.first() };
        let caller = if call.is_model { self.calls.iter().rfind(|call| !call.is_model) } else { None };
        let statement = |call: &Call| (call.function, call.statement);
        hash((outermost.map(statement), caller.map(statement), call.function, place))
    }

    pub(super) fn record(&mut self, site: u64, condition: Tag, taken: bool, kind: ConstraintKind) {
        // A condition that has been decided cannot go the other way, but a branch of the function itself is a target.
        let is_new = self.decided.insert(condition);
        if (is_new || matches!(kind, ConstraintKind::Own { .. })) && self.path.len() < MAX_PATH_LENGTH {
            let depth = self.current().users_calls.saturating_sub(1);
            let kind = if self.is_old && kind != ConstraintKind::Hint { ConstraintKind::Differential } else { kind };
            self.path.push(PathConstraint { site, condition, taken, kind, block: self.block, depth });
        }
    }

    fn own_branch(&mut self, block: BlockId, covers: [Option<u32>; 2], condition: Tag, taken: bool) {
        let call = self.current();
        self.goals.extend(covers[usize::from(taken)].map(Goal::Edge));
        if let Some(margin) = call.comparisons.last.and_then(Comparison::boundary)
            && condition != 0
            && !self.decided.contains(&condition)
        {
            self.goals.insert(Goal::Boundary(block, margin));
        }
        if let Some(other) = covers[usize::from(!taken)] {
            let distance = call.comparisons.distance();
            let nearest = BranchDistance { distance, path_length: self.path.len() };
            let best = self.distances.entry(other).or_insert(nearest);
            if distance <= best.distance {
                *best = nearest;
            }
        }
    }
}

impl Tracker for PathRecorder<'_> {
    fn sees_decisions_of_models(&self) -> bool {
        false
    }

    /// The outside answers alike at each level of a walk through a tree, so most such walks would never end.
    fn is_too_deep(&mut self, function: &Function) -> bool {
        let is_costly = !self.used.answers.is_empty() || self.terms.len() > MAX_TERMS_OF_A_RECURSION;
        if function.is_model || !is_costly || !self.answers_questions || self.runner.old_version.is_some() {
            return false;
        }
        let called = hash((function.id, self.is_old));
        self.calls.iter().filter(|call| call.function == called).count() > ROUNDS_OF_A_LOOP
    }

    fn enter(&mut self, function: &Function) {
        if let Some(log) = &mut self.comparison_log {
            log.enter(function);
        }
        let caller = self.current();
        let is_own = std::ptr::eq(function, self.runner.function) && self.arranged.get();
        let call_stack = hash((caller.call_stack, caller.function, caller.statement));
        if is_own && self.calls.is_empty() {
            self.block = Some(0);
        }
        if self.first_raised.is_none() && self.arranged.get() && !is_own && raises(function) {
            self.first_raised = Some((call_stack, self.path.len()));
        }
        self.calls.push(Call {
            function: hash((function.id, self.is_old)),
            is_own,
            is_model: function.is_model,
            users_calls: caller.users_calls + usize::from(!function.is_model),
            is_transparent: function.is_model
                && (function.name == "sp_dpSubStr" || (caller.is_transparent && !takes_world(function))),
            call_stack,
            ..Call::default()
        });
    }

    fn leave(&mut self) {
        if let Some(log) = &mut self.comparison_log {
            log.leave();
        }
        if let Some((left, caller)) = self.calls.pop().zip(self.calls.last_mut()).filter(|(left, _)| !left.is_model) {
            caller.comparisons.inherit(left.comparisons);
        }
    }

    fn statement(&mut self, _: &Function, index: u32) {
        if let Some(log) = &mut self.comparison_log {
            log.statement(index);
        }
        let Some(call) = self.calls.last_mut() else { return };
        call.statement = index;
        call.comparisons.begin_statement();
        if call.is_own {
            self.goals.insert(Goal::Statement(index));
        }
    }

    fn branch(&mut self, function: &Function, block: BlockId, condition: Tag, taken: bool) {
        if let Some(log) = &mut self.comparison_log {
            log.branch(function, block);
        }
        let call = self.current();
        let Terminator::Branch { targets, covers, .. } = function.blocks[block as usize].end else { return };
        if condition == 0 && (call.is_model || self.calls.len() > FEATURE_DEPTH + 1) {
            return;
        }
        let site = self.site(block);
        *self.features.entry(hash((site, taken))).or_default() += 1;
        if let Some(gap) = call.comparisons.last.and_then(Comparison::small_gap)
            && condition == 0
            && !call.is_model
        {
            self.features.insert(hash((site, gap, ())), 1);
        }
        let mut kind = if call.is_model { ConstraintKind::Model } else { ConstraintKind::Callee };
        if call.is_own {
            self.own_branch(block, covers, condition, taken);
            kind = ConstraintKind::Own { other: covers[usize::from(!taken)] };
        }
        let is_outermost = call.is_own && self.calls.len() == 1;
        if is_outermost {
            self.block = Some(block);
        }
        if condition != 0 {
            self.record(site, condition, taken, kind);
        }
        if is_outermost {
            self.block = Some(targets[usize::from(taken)]);
        }
    }

    fn model_decides(&mut self, condition: Tag, taken: bool) {
        let site = self.site(self.current().statement);
        *self.features.entry(hash((site, taken))).or_default() += 1;
        self.record(site, condition, taken, ConstraintKind::Model);
    }

    fn operation(&mut self, operation: Operation, operands: &[&Value], result: Option<&Value>) -> Tag {
        let tag = self.term_of(operation, operands, result);
        if let (Some(log), Operation::Binary(op), Some(_)) = (&mut self.comparison_log, operation, result)
            && op.is_comparison()
        {
            log.compare(if self.arranged.get() { tag } else { 0 }, self.path.len());
        }
        tag
    }

    fn assumed(&mut self, _: &'static str) {
        self.assumptions += usize::from(!self.current().is_model);
    }

    fn global(&mut self, id: GlobalId) -> Option<Value> {
        if self.is_old { None } else { self.given_global(id) }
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

/// Frameworks without exceptions have one function that adds an error to the list which every call is given.
fn raises(function: &Function) -> bool {
    let takes_list = || function.parameters.first().is_some_and(|first| first.by_reference);
    !function.is_model && takes_list() && (function.name.contains("raise") || function.name.contains("Raise"))
}
