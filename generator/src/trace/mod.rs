//! The tracker of a symbolic run: it builds terms, records the path, and answers the models' questions.

mod duel;

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use semipure_runtime::ir::{BlockId, Function, Terminator};
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::scenario::{Fact, Scenario};
use semipure_runtime::{ClassId, Data, GlobalId, Operation, Raised, Tag, Tracker, Type, Value};

use crate::candidate::{Answer, Candidate, Setting, Source, Variable, visit_values};
use crate::distance::Comparison;
use crate::run::{Approach, Goal, OrderedMap, Run, Runner, Step, StepKind};
use crate::samples::{self, sample};
use crate::term::{Node, Operands, Terms};

const MOST_STEPS: usize = 4_000;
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
    statement: u32,
    /// The statements of all the callers.
    path: u64,
    /// The last comparison of the current statement, and how many it has made.
    comparison: Option<Comparison>,
    comparisons: u8,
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
            block: None,
            asked: FxHashMap::default(),
            asks_at: FxHashMap::default(),
            wants: Wants::default(),
            duel: duel::Duel::default(),
            assumptions: 0,
            work: 0,
        }
    }

    /// The scenario with a variable for each of its values.
    pub(crate) fn tag_inputs(&mut self) -> Scenario {
        let mut scenario = self.given.scenario.clone();
        let mut leaves = 0;
        visit_values(self.runner.program, &mut scenario, &mut |value, ty, _| {
            if samples::is_plain(ty) {
                value.tag = self.variable(Source::Leaf(leaves), ty, value);
            }
            leaves += 1;
        });
        scenario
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
            ending,
            is_whole: self.arranged.get(),
            assumptions: self.assumptions,
        };
        (run, self.wants)
    }

    fn variable(&mut self, source: Source, ty: Type, value: &Value) -> Tag {
        let tag = self.terms.input(self.variables.len(), value.clone());
        self.variables.push(Variable { source, ty: if ty.is_open() { Type::Any } else { ty }, tag });
        tag
    }

    /// The tagged value of a global.
    fn use_setting(&mut self, setting: Setting) -> Value {
        let (ty, value) = (self.runner.program.global(setting.global).ty, setting.value.clone());
        self.used.globals.push(setting);
        let tag = if samples::is_plain(ty) {
            self.variable(Source::Global(self.used.globals.len() - 1), ty, &value)
        } else {
            0
        };
        value.tagged(tag)
    }

    fn given_global(&mut self, id: GlobalId) -> Option<Value> {
        let setting = self.given.globals.iter().find(|setting| setting.global == id)?;
        Some(self.use_setting(setting.clone()))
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
            let depth = self.calls.iter().filter(|call| !call.is_model).count().saturating_sub(1);
            let kind = if self.duel.is_old && kind != StepKind::Hint { StepKind::Rival } else { kind };
            self.steps.push(Step { site, condition, taken, kind, block: self.block, depth });
        }
    }

    fn own_branch(&mut self, block: BlockId, covers: [Option<u32>; 2], condition: Tag, taken: bool) {
        let call = self.current();
        self.goals.extend(covers[usize::from(taken)].map(Goal::Outcome));
        let margin = call
            .comparison
            .and_then(Comparison::boundary)
            .filter(|_| condition != 0 && !self.decided.contains(&condition));
        self.goals.extend(margin.map(|margin| Goal::Boundary(block, margin)));
        if let Some(other) = covers[usize::from(!taken)] {
            // Getting further into `a && b && c` counts for more than any distance.
            let distance = f64::from(8 - call.comparisons.min(8)) + call.comparison.map_or(0.9, Comparison::distance);
            let approach = Approach { distance, steps: self.steps.len() };
            let best = self.approaches.entry(other).or_insert(approach);
            if distance <= best.distance {
                *best = approach;
            }
        }
    }

    /// Notes that an operation succeeded or failed, where other inputs could make it do the opposite.
    fn guard(&mut self, operation: Operation, operands: &Operands, succeeded: bool) {
        let can_fail = match operation {
            Operation::Index => true,
            Operation::Store => self.terms[operands[1]].inputs != 0,
            Operation::Binary(BinaryOp::Divide | BinaryOp::Remainder) => self.terms[operands[1]].inputs != 0,
            _ => false,
        };
        if can_fail || !succeeded {
            let mut operands = operands.clone();
            if operation == Operation::Store {
                operands[2] = self.terms.of(&Value::from(0));
            }
            let condition = self.terms.apply(Node::Succeeds(operation), operands, &Value::from(succeeded));
            self.record(self.site((self.current().statement, operation)), condition, succeeded, StepKind::Guard);
        }
    }

    /// Inside a model only the asked values themselves are followed, not the spelling of names.
    fn model_operation(&mut self, operation: Operation, operands: &[&Value], failed: bool) -> bool {
        let first = operands[0];
        if first.tag != 0 && first.as_bytes() == Some(b"") && matches!(operation, Operation::Call(_)) {
            let operands = Operands::from_slice(&[first.tag]);
            let condition = self.terms.apply(Node::Apply(Operation::Truth), operands, &Value::from(false));
            self.record(self.site(self.current().statement), condition, false, StepKind::Hint);
        }
        let is_about_text = operands.iter().any(|operand| operand.as_bytes().is_some());
        match operation {
            Operation::Call(builtin) => failed || builtin.name == "dynlen",
            Operation::Written(..) | Operation::Store => false,
            Operation::Index => first.tag != 0,
            Operation::Binary(_) => !is_about_text,
            _ => true,
        }
    }

    fn term_of(&mut self, operation: Operation, operands: &[&Value], result: Option<&Value>) -> Tag {
        let is_shallow = self.calls.len() <= FEATURE_DEPTH + 1;
        let Some(call) = self.calls.last_mut() else { return 0 };
        if let (Operation::Binary(op), [left, right], false) = (operation, operands, call.is_model)
            && op.is_comparison()
        {
            call.comparison = is_shallow.then(|| Comparison::new(op, left, right)).flatten();
            call.comparisons = call.comparisons.saturating_add(1);
        }
        let in_model = call.is_model;
        let is_tracked = |value: &&Value| {
            value.tag != 0 || value.as_list().is_some_and(|list| list.items.iter().any(|item| item.tag != 0))
        };
        // An element keeps its own term where its position is certain.
        let own_tag =
            result.filter(|_| operation == Operation::Index && operands[1].tag == 0).map_or(0, |element| element.tag);
        if !operands.iter().any(is_tracked) || self.terms.is_full() || has_certain_shape(operation, operands) {
            return own_tag;
        }
        if in_model && !self.model_operation(operation, operands, result.is_none()) {
            return if operation == Operation::Index { result.map_or(0, |element| element.tag) } else { 0 };
        }
        self.work += operands
            .iter()
            .map(|operand| operand.as_list().map_or(1, |list| 1 + list.items.len() as u64 / 2))
            .sum::<u64>();
        let operands: Operands = operands.iter().map(|operand| self.terms.of(operand)).collect();
        self.guard(operation, &operands, result.is_some());
        let Some(result) = result.filter(|_| own_tag == 0) else { return own_tag };
        let tag = self.terms.apply(Node::Apply(operation), operands, result);
        if self.terms[tag].inputs == 0 { 0 } else { tag }
    }

    fn new_answer(&mut self, key: &Value, fallback: &Value) -> Value {
        let name = String::from_utf8_lossy(key.as_bytes().unwrap_or_default());
        let number = self.used.answers.iter().filter(|answer| answer.is_arranged()).count() % 9 + 1;
        let is_empty = is_empty_text_or_array(fallback);
        let topic = name.rsplit_once('.').map_or(&*name, |(_, last)| last);
        match fallback.data {
            Data::Empty => self.runner.knowledge.type_of(&name).map_or(Value::from(1), |ty| sample(ty, topic, number)),
            _ if is_empty && self.given.populates && !name.contains(" argument ") => {
                sample(fallback.ty(), topic, number)
            }
            _ => samples::untagged(fallback.clone()),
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
            path,
            ..Call::default()
        });
    }

    fn leave(&mut self) {
        // `if (isReady(x))` is as far from going the other way as the callee's `return x > 5` was.
        if let Some((left, caller)) = self.calls.pop().zip(self.calls.last_mut()).filter(|(left, _)| !left.is_model) {
            caller.comparison = left.comparison.or(caller.comparison);
        }
    }

    fn statement(&mut self, _: &Function, index: u32) {
        let Some(call) = self.calls.last_mut() else { return };
        (call.statement, call.comparison, call.comparisons) = (index, None, 0);
        if call.is_own {
            self.goals.insert(Goal::Statement(index));
        }
    }

    fn branch(&mut self, function: &Function, block: BlockId, condition: Tag, taken: bool) {
        let call = self.current();
        let Terminator::Branch { targets, covers, .. } = function.blocks[block as usize].end else { return };
        if condition == 0 && (call.is_model || self.calls.len() > FEATURE_DEPTH + 1) {
            return;
        }
        let site = self.site(block);
        *self.features.entry(hash((site, taken))).or_default() += 1;
        if let Some(gap) = call.comparison.and_then(Comparison::small_gap).filter(|_| condition == 0 && !call.is_model)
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

    fn sees_every_operation(&self) -> bool {
        self.runner.rival.is_some()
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
        match self.runner.rival {
            Some(rival) if self.duel.is_old => return self.old_global_initialised(rival, id, value),
            // The old version cannot be given it, so it stays as it starts.
            Some(rival) if rival.counterparts.old_global(id).is_none() && !matches!(value.data, Data::Object(_)) => {
                return self.duel.has_lost_track = true;
            }
            _ => {}
        }
        let global = self.runner.program.global(id);
        let initial = match samples::as_input(value, global.ty) {
            Some(initial) => initial,
            None if global.ty.object_class().is_some() => return self.wants.globals.push(id),
            None if global.ty.is_open() => sample(global.ty, &global.name, 1),
            None => Value::default_of(global.ty),
        };
        let is_empty = is_empty_text_or_array(&initial);
        let first = if is_empty && self.given.populates { sample(global.ty, &global.name, 1) } else { initial.clone() };
        *value = self.use_setting(Setting { global: id, value: first, initial });
    }

    fn ask(&mut self, world: GlobalId, key: &Value, fallback: &Value) -> Option<Value> {
        self.duel.has_lost_track |= !samples::is_plain(fallback.ty());
        if let Some(class) = fallback.ty().object_class().filter(|_| !self.duel.is_old) {
            self.wants.answer = Some((world, key.clone().tagged(0), class.id));
        }
        if !self.answers_questions || !samples::is_plain(fallback.ty()) {
            return None;
        }
        self.duel.has_lost_track |= key.tag != 0 || fallback.tag != 0;
        let key = key.clone().tagged(0);
        if let Some(variable) = self.asked.get(&(world, key.clone())) {
            let tag = self.variables[*variable].tag;
            let is_arranged =
                matches!(self.variables[*variable].source, Source::Answer(at) if self.used.answers[at].is_arranged());
            let answer = Some(self.terms[tag].value.clone().tagged(tag))
                .filter(|answer| answer == fallback || (self.duel.is_old && is_arranged));
            self.duel.has_lost_track |= answer.is_none();
            return answer;
        }
        let call = self.current();
        let place = hash((call.path, call.function, call.statement));
        let count = self.asks_at.entry(place).or_default();
        *count += 1;
        let site = hash((place, *count));
        let fits = |answer: &&Answer| fallback.data == Data::Empty || answer.fact.value.ty() == fallback.ty();
        let known = || self.given.answers.iter().filter(fits).filter(|answer| answer.fact.world == world);
        let known =
            known().find(|answer| answer.fact.key == key).or_else(|| known().find(|answer| answer.site == site));
        self.work += 10 + self.given.answers.len() as u64 / 4;
        let value = match known {
            Some(answer) if answer.is_arranged() => answer.fact.value.clone(),
            Some(_) if fallback.data != Data::Empty => samples::untagged(fallback.clone()),
            _ => self.new_answer(&key, fallback),
        };
        self.asked.insert((world, key.clone()), self.variables.len());
        let tag = self.variable(Source::Answer(self.used.answers.len()), fallback.ty(), &value);
        let fallback = samples::untagged(fallback.clone());
        self.used.answers.push(Answer { fact: Fact { world, key, value: value.clone() }, fallback, site });
        Some(value.tagged(tag))
    }
}

/// Whether the operation only moves elements about in an array whose length does not depend on the inputs.
/// The elements carry their terms themselves.
fn has_certain_shape(operation: Operation, operands: &[&Value]) -> bool {
    let is_certain = |position: usize| operands.get(position).is_none_or(|operand| operand.tag == 0);
    match operation {
        Operation::Index | Operation::Store => is_certain(0) && is_certain(1),
        Operation::Call(builtin) | Operation::Written(builtin, _) => match builtin.name {
            "dynClear" | "list.clear" | "mappingClear" => true,
            "dynlen" | "list.count" | "list.isEmpty" | "mappinglen" => is_certain(0),
            "dynRemove" => is_certain(0) && is_certain(1),
            "dynAppend" | "list.append" | "dynInsertAt" => {
                let is_whole_array =
                    operands[1].as_list().is_some() && operands[0].ty().element() != Some(operands[1].ty());
                let is_argument = matches!(operation, Operation::Written(_, 1));
                (is_certain(0) && is_certain(2) && (is_certain(1) || !is_whole_array) && !is_argument)
                    || (is_argument && is_whole_array)
            }
            name => {
                name.starts_with("makeDyn") || name.starts_with("Debug") || name == "makeMapping" || name == "makeError"
            }
        },
        _ => false,
    }
}

fn is_empty_text_or_array(value: &Value) -> bool {
    value.as_bytes() == Some(b"") || value.as_list().is_some_and(|list| list.items.is_empty())
}
