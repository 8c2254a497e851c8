//! What keeps branches uncovered. As in Covana (Xiao, Xie, Tillmann and de Halleux), a call of the outside or an object
//! is only blamed if the condition of a missed branch depends on it by data flow.

use indexmap::IndexSet;
use semipure_runtime::ir::{
    Base, BlockId, Callee, Function, Instruction, Operand, Place, Program, Slot, Step, Terminator,
};
use semipure_runtime::{Fault, Limit, Operation, Type};

use super::exploration::{Blocker, Pruning};
use super::kinds::BlockerKind;
use crate::exec::run::{OrderedMap, Run};
use crate::exec::term::{Node, Term};
use crate::input::candidate::Source;
use crate::input::flow::{self, slot_of};
use crate::search::Search;

/// Kind, name and line.
type Cause = (BlockerKind, String, u32);

pub(crate) fn blockers(search: &Search, impossible: &[u32]) -> (Vec<Blocker>, Pruning) {
    let (corpus, function, program) = (&search.corpus, search.runner.function, search.runner.program);
    let code = DataFlow::new(program, function);
    let mut unexplained: Vec<u32> = corpus.uncovered().filter(|edge| !impossible.contains(edge)).collect();
    let mut lost: OrderedMap<Cause, usize> = OrderedMap::default();
    let is_reached = |edge: &u32| !corpus.targets[*edge as usize].closest.is_empty();
    for edge in corpus.uncovered().filter(is_reached) {
        let (block, target) = corpus.graph.edges[edge as usize];
        let behind = flow::reachable_from(function, target);
        let before = unexplained.len();
        unexplained.retain(|other| {
            *other != edge && (is_reached(other) || !behind[corpus.graph.edges[*other as usize].0 as usize])
        });
        // An assumption or assertion that fails is an edge that no test should cover.
        if impossible.contains(&edge) || flow::only_fails(function, target) {
            continue;
        }
        let (nearest, run) = &corpus.targets[edge as usize].closest[0];
        let line = function.branches[edge as usize];
        let cause = if nearest.distance < 0.0 { fault_cause(function, run) } else { None };
        let cause = cause.or_else(|| solver_cause(search, &code, edge, line)).or_else(|| code.cause_of(block, line));
        // What the function's own constants decide is nothing that the user could lift.
        if let Some(cause) = cause {
            *lost.entry(cause).or_default() += before - unexplained.len();
        }
    }
    let furthest = corpus.faults.values().max_by_key(|run| run.goals.len());
    if let Some(cause) = furthest.and_then(|run| fault_cause(function, run))
        && (corpus.tests.is_empty() || !unexplained.is_empty())
    {
        *lost.entry(cause).or_default() += unexplained.len();
    }

    let pruned = |kind, all: &IndexSet<String>| {
        all.iter().filter(|name| !lost.keys().any(|cause| cause.0 == kind && cause.1 == **name)).count()
    };
    let calls = code.instructions.iter().filter_map(|(instruction, _)| code.outside_call(instruction)).collect();
    let objects = code.objects().collect();
    let pruning = Pruning {
        outside_calls_pruned: pruned(BlockerKind::ExternalCall, &calls),
        outside_calls: calls.len(),
        objects_pruned: pruned(BlockerKind::Object, &objects),
        objects: objects.len(),
    };
    let mut blockers: Vec<_> = lost
        .into_iter()
        .map(|((kind, name, line), branches)| Blocker { kind: kind.name(), name, line, branches })
        .collect();
    blockers.sort_by_key(|blocker| (std::cmp::Reverse(blocker.branches), blocker.line));
    (blockers, pruning)
}

fn fault_cause(function: &Function, run: &Run) -> Option<Cause> {
    let raised = run.fault()?;
    let line = raised.trace.iter().rfind(|(id, _)| *id == function.id).map_or(function.line, |(_, line)| *line);
    Some(match &raised.fault {
        _ if !run.is_whole => {
            (BlockerKind::Object, function.name.split("::").next().unwrap_or_default().to_owned(), function.line)
        }
        Fault::Limit(Limit::Steps) => {
            (BlockerKind::LoopBound, "step limit".to_owned(), flow::loop_around(function, line).unwrap_or(line))
        }
        Fault::Limit(Limit::Depth) => (BlockerKind::LoopBound, "depth limit".to_owned(), line),
        Fault::Limit(Limit::Size) => (BlockerKind::LoopBound, "size limit".to_owned(), line),
        Fault::Limit(Limit::Nesting) => (BlockerKind::LoopBound, "nesting limit".to_owned(), line),
        Fault::Limit(Limit::Memory) => (BlockerKind::LoopBound, "memory limit".to_owned(), line),
        Fault::Unsupported(what) => (BlockerKind::Unsupported, what.clone(), line),
        Fault::Error(kind, _) => (BlockerKind::Fault, kind.name().to_owned(), line),
        Fault::Thrown(_) | Fault::Exit(_) => (BlockerKind::ExternalCall, "exit".to_owned(), line),
    })
}

/// The condition was known in full, and not solved: for want of a fitting answer from the outside,
/// or else most likely because of a built-in in it.
fn solver_cause(search: &Search, code: &DataFlow, edge: u32, line: u32) -> Option<Cause> {
    let (run, constraint) = search.corpus.targets[edge as usize].openings.last()?;
    if run.path[..*constraint].iter().any(|earlier| earlier.condition == run.path[*constraint].condition) {
        return None;
    }
    let asks_outside =
        |term: &&Term| matches!(term.node, Node::Input(at) if matches!(run.variables[at].source, Source::Answer(_)));
    if run.terms.below(run.path[*constraint].condition).iter().any(asks_outside)
        && let Some(cause @ (BlockerKind::ExternalCall, ..)) =
            code.cause_of(search.corpus.graph.edges[edge as usize].0, line)
    {
        return Some(cause);
    }
    let mut calls = run.terms.below(run.path[*constraint].condition).into_iter().filter_map(|term| match term.node {
        Node::Apply(Operation::Call(builtin) | Operation::Written(builtin, _)) if !term.node.is_length() => {
            Some(builtin.name)
        }
        _ => None,
    });
    Some((BlockerKind::SolverLimit, calls.next_back().unwrap_or("condition").to_owned(), line))
}

/// The instructions of a function, each with its line.
struct DataFlow<'p> {
    program: &'p dyn Program,
    function: &'p Function,
    instructions: Vec<(&'p Instruction, u32)>,
    /// Where each block's instructions end.
    ends: Vec<usize>,
}

impl<'p> DataFlow<'p> {
    fn new(program: &'p dyn Program, function: &'p Function) -> DataFlow<'p> {
        let ends = function.blocks.iter().scan(0, |end, block| {
            *end += block.instructions.len();
            Some(*end)
        });
        DataFlow { program, function, instructions: function.instructions_with_lines().collect(), ends: ends.collect() }
    }

    /// The name of the built-in or undefined function that a call of a model stands for.
    fn outside_call(&self, instruction: &Instruction) -> Option<String> {
        let Instruction::Call { callee: Callee::Function(id), .. } = instruction else { return None };
        let model = self.program.function(*id);
        if !model.is_model {
            return None;
        }
        let unmodelled = self.function.unmodelled_call(self.program, instruction);
        Some(unmodelled.map_or(model.name.trim_start_matches("sp_"), |call| call.name).to_owned())
    }

    fn objects(&self) -> impl Iterator<Item = String> {
        let inputs = &self.function.slots[..self.function.first_parameter() + self.function.parameters.len()];
        inputs.iter().filter_map(|(_, ty)| class_name(*ty))
    }

    /// Follows the data flow back from the condition that ends `block`, nearest definitions first.
    fn cause_of(&self, block: BlockId, line: u32) -> Option<Cause> {
        let Terminator::Branch { condition, .. } = self.function.blocks[block as usize].end else { return None };
        let mut wanted: IndexSet<(Slot, usize)> =
            slot_of(condition).map(|slot| (slot, self.ends[block as usize])).into_iter().collect();
        let (mut next, mut weaker) = (0, None);
        while let Some((slot, before)) = wanted.get_index(next).copied()
            && next < 200
        {
            next += 1;
            let is_input = (slot as usize) < self.function.first_parameter() + self.function.parameters.len();
            if let Some(class) = class_name(self.function.slots[slot as usize].1)
                && is_input
            {
                return Some((BlockerKind::Object, class, line));
            }
            for at in self.definitions(slot, before) {
                let (instruction, line) = self.instructions[at];
                if let Some(name) = self.outside_call(instruction).or_else(|| self.outside_call_of_callee(instruction))
                {
                    return Some((BlockerKind::ExternalCall, name, line));
                }
                if let (Some(callee), None) = (flow::callee_of(self.program, self.function, instruction), &weaker) {
                    weaker = Some((BlockerKind::SolverLimit, self.program.function(callee).name.clone(), line));
                }
                if matches!(instruction, Instruction::Increment { .. } | Instruction::Update { .. }) && weaker.is_none()
                {
                    weaker = flow::loop_around(self.function, line)
                        .map(|line| (BlockerKind::LoopBound, self.function.slots[slot as usize].0.clone(), line));
                }
                wanted.extend(reads(instruction).into_iter().map(|slot| (slot, at)));
            }
        }
        weaker
    }

    /// A callee's result is taken to depend on the first call of the outside that no model knows.
    fn outside_call_of_callee(&self, instruction: &Instruction) -> Option<String> {
        let callee = self.program.function(flow::callee_of(self.program, self.function, instruction)?);
        let code = DataFlow::new(self.program, callee);
        let decisions =
            (0..).zip(&callee.blocks).filter(|(_, block)| matches!(block.end, Terminator::Return(Operand::Take(_))));
        let results = decisions.filter_map(|(id, _): (usize, _)| {
            code.instructions[..code.ends[id]].iter().rev().take(3).find_map(|(it, _)| code.outside_call(it))
        });
        results.into_iter().next()
    }

    /// The instructions that may give the slot the value it has at `before`: the last one for a temporary,
    /// and for a variable those on lines up to there, last first.
    fn definitions(&self, slot: Slot, before: usize) -> Vec<usize> {
        let defines = |at: &usize| writes(self.instructions[*at].0).contains(&slot);
        if self.function.slots[slot as usize].0.is_empty() {
            let line = self.instructions.get(before.saturating_sub(1)).map_or(0, |(_, line)| *line);
            return (0..before)
                .rev()
                .take_while(|at| self.instructions[*at].1 == line)
                .filter(defines)
                .take(2)
                .collect();
        }
        let line = self.instructions.get(before.saturating_sub(1)).map_or(0, |(_, line)| *line);
        let mut all: Vec<_> =
            (0..self.instructions.len()).filter(defines).filter(|at| self.instructions[*at].1 <= line).collect();
        all.sort_by_key(|at| std::cmp::Reverse(self.instructions[*at].1));
        all
    }
}

fn class_name(ty: Type) -> Option<String> {
    Some(ty.element().unwrap_or(ty).object_class()?.name.clone())
}

fn base_slot(place: &Place) -> Option<Slot> {
    if let Base::Slot(slot) = place.base { Some(slot) } else { None }
}

fn writes(instruction: &Instruction) -> Vec<Slot> {
    flow::places(instruction).1.into_iter().filter_map(base_slot).chain(instruction.result()).collect()
}

fn reads(instruction: &Instruction) -> Vec<Slot> {
    let places = flow::places(instruction).0;
    let indices = places
        .iter()
        .flat_map(|place| &place.path)
        .filter_map(|step| if let Step::Index(index) = step { Some(*index) } else { None });
    let operands = instruction.operands().into_iter().chain(indices).filter_map(slot_of);
    places.iter().copied().filter_map(base_slot).chain(operands).collect()
}
