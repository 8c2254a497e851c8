//! Proofs that an edge can never be taken.
//!
//! The proof follows the only way into the deciding block backwards, for as long as there is only one, and asks Z3
//! whether the conditions on that way can hold together. Whatever it does not understand is a free variable.

use rustc_hash::FxHashMap;
use semipure_runtime::ir::{Base, BlockId, Function, Instruction, Operand, Program, Slot, Terminator};
use semipure_runtime::{Context, Operation, Tag, Type, Value};

use crate::exec::term::{Node, Operands, Terms};
use crate::input::flow::{self, Graph};
use crate::results::exploration::Finding;
use crate::results::kinds::FindingKind;
use crate::search::Search;
use crate::solve::Constraint;

const MAX_BLOCKS: usize = 40;
const MAX_PROOFS: usize = 20;

/// The uncovered edges whose conditions contradict those before them.
pub(crate) fn edges(search: &mut Search) -> Vec<u32> {
    let (program, function) = (search.runner.program, search.runner.function);
    let reachable = flow::reachable_from(function, 0);
    let corpus = &search.corpus;
    let is_missed =
        |edge: &u32| corpus.targets[*edge as usize].closest.first().is_some_and(|(nearest, _)| nearest.distance >= 0.0);
    let ways = corpus.uncovered().filter(is_missed).filter_map(|edge| {
        let way = only_way(function, &corpus.graph, &reachable, edge);
        let (terms, mut constraints) = Evaluator::new(program, function).along(&way)?;
        let goal = constraints.pop().filter(|goal| terms[goal.term].inputs != 0)?;
        constraints.retain(|other| terms[other.term].inputs & terms[goal.term].inputs != 0);
        (!constraints.is_empty() || terms[goal.term].depth > 1).then_some((edge, terms, goal, constraints))
    });
    let ways: Vec<_> = ways.take(MAX_PROOFS).collect();
    ways.into_iter()
        .filter(|(_, terms, goal, others)| search.solver.refutes(terms, *goal, others))
        .map(|(edge, ..)| edge)
        .collect()
}

pub(crate) fn finding(function: &Function, edge: u32) -> Finding {
    Finding {
        kind: FindingKind::UnreachableBranch.name(),
        function: function.id,
        line: function.branches[edge as usize],
        message: "the conditions on the way here decide this one, so one of its outcomes is never taken".to_owned(),
        scenario: None,
        plausibility: 38,
    }
}

/// Blocks that every run which takes the edge passes one after another, and last the edge's target.
fn only_way(function: &Function, graph: &Graph, reachable: &[bool], edge: u32) -> Vec<BlockId> {
    let (block, target) = graph.edges[edge as usize];
    let mut way = vec![target, block];
    while let Some(first) = way.last().copied().filter(|first| *first != 0 && way.len() < MAX_BLOCKS) {
        let before: Vec<_> = graph.predecessors(first).iter().filter(|other| reachable[**other as usize]).collect();
        match before[..] {
            [only] if function.blocks[*only as usize].handler != Some(first) => way.push(*only),
            _ => break,
        }
    }
    way.reverse();
    way
}

struct Evaluator<'f> {
    program: &'f dyn Program,
    function: &'f Function,
    terms: Terms,
    slots: FxHashMap<Slot, Option<Tag>>,
    variables: usize,
    /// The slots that the current statement has read.
    read: Vec<Slot>,
    /// Whether the current statement rests on something that the manual leaves open, or is not understood.
    is_uncertain: bool,
}

impl<'f> Evaluator<'f> {
    fn new(program: &'f dyn Program, function: &'f Function) -> Evaluator<'f> {
        Evaluator {
            program,
            function,
            terms: Terms::default(),
            slots: FxHashMap::default(),
            variables: 0,
            read: Vec::new(),
            is_uncertain: false,
        }
    }

    /// The conditions on the way; `None` if the last one is not understood.
    fn along(mut self, way: &[BlockId]) -> Option<(Terms, Vec<Constraint>)> {
        let mut constraints = Vec::new();
        for pair in way.windows(2) {
            let block = &self.function.blocks[pair[0] as usize];
            block.instructions.iter().for_each(|instruction| self.execute(instruction));
            if let Terminator::Branch { condition, targets, .. } = block.end {
                let term = self
                    .operand(condition)
                    .and_then(|tag| self.apply(Operation::Truth, &[tag]))
                    .filter(|_| targets[0] != targets[1]);
                constraints.push(term.map(|term| Constraint { term, holds: targets[1] == pair[1] }));
            }
        }
        (*constraints.last()?)?;
        Some((self.terms, constraints.into_iter().flatten().collect()))
    }

    fn execute(&mut self, instruction: &Instruction) {
        match instruction {
            Instruction::Statement(_) => (self.read, self.is_uncertain) = (Vec::new(), false),
            Instruction::Assume(_) | Instruction::Fail(_) => self.is_uncertain = true,
            _ => {}
        }
        self.read.extend(instruction.operands().into_iter().filter_map(flow::slot_of));
        let operands: Option<Vec<Tag>> =
            instruction.operands().into_iter().map(|operand| self.operand(operand)).collect();
        let result = operands.and_then(|operands| match instruction {
            Instruction::Copy { .. } => Some(operands[0]),
            Instruction::Convert { ty, .. } => self.apply(Operation::Convert(*ty), &operands),
            Instruction::Truth { .. } => self.apply(Operation::Truth, &operands),
            Instruction::Unary { op, .. } => self.apply(Operation::Unary(*op), &operands),
            Instruction::Binary { op, .. } => self.apply(Operation::Binary(*op), &operands),
            _ => None,
        });
        for place in flow::places(instruction).1 {
            if let Base::Slot(slot) = place.base {
                self.slots.remove(&slot);
            }
        }
        if let Instruction::Call { callee, .. } = instruction
            && flow::has_unknown_signature(self.program, callee)
        {
            self.read.iter().for_each(|slot| _ = self.slots.remove(slot));
        }
        self.slots.extend(instruction.result().map(|slot| (slot, result)));
    }

    fn operand(&mut self, operand: Operand) -> Option<Tag> {
        if self.is_uncertain {
            return None;
        }
        let slot = match operand {
            Operand::Constant(index) => return Some(self.terms.of(&self.function.constants[index as usize])),
            Operand::Slot(slot) | Operand::Take(slot) => slot,
        };
        if let Some(known) = self.slots.get(&slot).copied().flatten() {
            return Some(known);
        }
        let ty = self.function.slots[slot as usize].1;
        if ty != Type::Bool && !ty.is_integer() {
            return None;
        }
        let tag = self.terms.input(self.variables, crate::input::samples::sample(ty, "", 1));
        self.variables += 1;
        self.slots.insert(slot, Some(tag));
        Some(tag)
    }

    /// The values only serve to give each term its type.
    fn apply(&mut self, operation: Operation, operands: &[Tag]) -> Option<Tag> {
        let mut values: Vec<Value> = operands.iter().map(|operand| self.terms[*operand].value.clone()).collect();
        let value = operation.apply(&mut Context::default(), &mut values).ok()?;
        let is_same = matches!(operation, Operation::Truth | Operation::Convert(_))
            && value.ty() == self.terms[operands[0]].value.ty();
        Some(if is_same {
            operands[0]
        } else {
            self.terms.apply(Node::Apply(operation), Operands::from_slice(operands), &value)
        })
    }
}
