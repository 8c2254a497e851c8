//! The last layer: Z3.
//!
//! A query is about *atoms*: the largest terms that the chosen theory cannot express, such as `d[3]` or `dynlen(d)`.
//! Z3 gives values for those, and propagation carries them on to the inputs.

mod backend;
mod encode;

use rustc_hash::FxHashMap;
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Operation, Tag, Value};

pub use self::backend::{Backend, serve};
use self::backend::{Query, Reply};
use self::encode::{Encoder, Theory};
use super::Constraint;
use crate::distance::number;
use crate::term::{Node, Term, Terms};

/// What a query costs at least, and what a unit of Z3's own measure costs, in steps of the interpreter.
const WORK_PER_QUERY: u64 = 40_000;
const WORK_PER_UNIT: u64 = 4;

/// Z3 likes numbers of ten digits, and people do not.
const SMALL: i32 = 1_000;

pub(crate) struct Layer {
    backend: Backend,
    cache: FxHashMap<Query, Reply>,
}

impl Layer {
    pub(crate) fn new(backend: Backend) -> Layer {
        Layer { backend, cache: FxHashMap::default() }
    }

    /// Values for the atoms under which the goal and the `related` constraints hold.
    pub(crate) fn solve(
        &mut self,
        terms: &Terms,
        goal: Constraint,
        related: &[Constraint],
        with_strings: bool,
        work: &mut u64,
    ) -> Option<Vec<(Tag, Value)>> {
        let theory = Theory::for_goal(terms, goal.term, with_strings);
        // Remainders and long sums are far easier over unbounded integers, and the answer is checked anyway.
        let divides = |term: &&Term| term.node == Node::Apply(Operation::Binary(BinaryOp::Remainder));
        let easier = (theory == Theory::Bits && terms.below(goal.term).iter().any(divides)).then_some(Theory::Numbers);
        easier.into_iter().chain([theory]).find_map(|theory| self.solve_in(theory, terms, goal, related, work))
    }

    fn solve_in(
        &mut self,
        theory: Theory,
        terms: &Terms,
        goal: Constraint,
        related: &[Constraint],
        work: &mut u64,
    ) -> Option<Vec<(Tag, Value)>> {
        let mut encoder = Encoder::new(terms, theory);
        encoder.assert_goal(goal)?;
        let mut query = encoder.query_with(related);
        // The earlier steps may include a loop's bound, which a run is free to change.
        for _ in 0..2 {
            match self.ask(&query, work) {
                Reply::Model(values) => {
                    let values = encoder.decode(&values);
                    let is_large =
                        values.iter().any(|(_, value)| number(value).is_some_and(|number| number.abs() > SMALL.into()));
                    return Some(match is_large.then(|| self.ask(&encoder.with_atoms_within(query, SMALL), work)) {
                        Some(Reply::Model(small)) => encoder.decode(&small),
                        _ => values,
                    });
                }
                Reply::Impossible if encoder.is_worth_solving_alone() => query = encoder.query_with(&[]),
                Reply::Unknown => query = encoder.with_atoms_within(query, SMALL),
                Reply::Impossible => break,
            }
        }
        None
    }

    /// Whether the constraints provably never hold together.
    pub(crate) fn refutes(&mut self, terms: &Terms, goal: Constraint, others: &[Constraint], work: &mut u64) -> bool {
        let mut encoder = Encoder::new(terms, Theory::Bits);
        encoder.most_items = i32::MAX as usize;
        encoder.assert_goal(goal);
        self.ask(&encoder.query_with(others), work) == Reply::Impossible
    }

    fn ask(&mut self, query: &Query, work: &mut u64) -> Reply {
        *work += query.text.len() as u64;
        if let Some(known) = self.cache.get(query) {
            return known.clone();
        }
        let (reply, units) = self.backend.solve(query);
        *work += WORK_PER_QUERY + WORK_PER_UNIT * units;
        self.cache.insert(query.clone(), reply.clone());
        reply
    }
}

#[cfg(test)]
mod tests {
    use semipure_runtime::operators::UnaryOp;
    use semipure_runtime::{Context, Type};

    use super::*;
    use crate::random::Random;
    use crate::samples::coerce;
    use crate::term::Operands;

    fn apply(terms: &mut Terms, operation: Operation, operands: &[Tag]) -> Option<Tag> {
        let mut values: Vec<_> = operands.iter().map(|operand| terms[*operand].value.clone()).collect();
        let value = operation.apply(&mut Context::default(), &mut values).ok()?;
        Some(terms.apply(Node::Apply(operation), Operands::from_slice(operands), &value))
    }

    fn has_its_value(terms: &mut Terms, tag: Tag) -> Constraint {
        let value = terms.of(&terms[tag].value.clone());
        Constraint { term: apply(terms, Operation::Binary(BinaryOp::Equal), &[tag, value]).unwrap(), holds: true }
    }

    /// Proofs rest on this: with the inputs fixed, Z3 allows no other result than the runtime's.
    #[test]
    fn bit_vectors_agree_with_the_runtime() {
        use BinaryOp::*;
        let types = [Type::Bool, Type::Char, Type::Int, Type::UInt, Type::Long, Type::ULong, Type::Bit32];
        let numbers: [i64; 9] = [0, 1, -1, 7, -7, 33, 200, i32::MIN as i64, 0x1_2345_6789];
        let binary = [
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
            BitAnd,
            BitOr,
            BitXor,
            ShiftLeft,
            ShiftRight,
            Equal,
            Less,
            GreaterOrEqual,
        ];
        let unary = [UnaryOp::Minus, UnaryOp::Not, UnaryOp::Complement].map(Operation::Unary);
        let others = types
            .map(Operation::Convert)
            .into_iter()
            .chain(unary)
            .chain([Operation::Increment(true), Operation::Truth]);
        let operations: Vec<_> = binary.map(Operation::Binary).into_iter().chain(others).collect();
        let (mut random, mut layer, mut compared) = (Random::new(1, Vec::new()), Layer::new(Backend::InProcess), 0);
        for _ in 0..120 {
            let (mut terms, operation) = (Terms::default(), *random.pick(&operations).unwrap());
            let inputs = (0..1 + usize::from(matches!(operation, Operation::Binary(_)))).map(|variable| {
                let number = Value::from(*random.pick(&numbers).unwrap());
                terms.input(variable, coerce(&number, *random.pick(&types).unwrap()).unwrap())
            });
            let inputs: Vec<_> = inputs.collect();
            let Some(result) = apply(&mut terms, operation, &inputs) else { continue };
            let fixed: Vec<_> = inputs.iter().map(|input| has_its_value(&mut terms, *input)).collect();
            let agrees = has_its_value(&mut terms, result);
            let values: Vec<_> = inputs.iter().map(|input| &terms[*input].value).collect();
            assert!(!layer.refutes(&terms, agrees, &fixed, &mut 0), "{operation:?} of {values:?}");
            compared += usize::from(layer.refutes(&terms, Constraint { holds: false, ..agrees }, &fixed, &mut 0));
        }
        assert!(compared > 100, "only {compared} operations had an encoding");
    }
}
