//! The values of a run's terms when some of its inputs are changed.

use rustc_hash::FxHashMap;
use semipure_runtime::{Context, Data, Tag, Value};

use super::problem::Constraint;
use crate::exec::run::OrderedMap;
use crate::exec::term::{Node, Terms, input_bit};
use crate::input::candidate::Variable;
use crate::input::samples;

const MAX_WORK: u64 = 150_000;

/// New values by the index of their variable.
pub(crate) type Changes = OrderedMap<usize, Value>;

pub(super) struct Assignment<'a> {
    pub(super) terms: &'a Terms,
    variables: &'a [Variable],
    changes: Changes,
    changed_inputs: u64,
    /// The inputs that propagation must leave as they are.
    pub(super) pinned: u64,
    known: FxHashMap<Tag, Option<Value>>,
    pub(super) context: Context,
}

impl<'a> Assignment<'a> {
    pub(super) fn new(terms: &'a Terms, variables: &'a [Variable]) -> Assignment<'a> {
        let context = Context { size_limit: 1 << 14, ..Context::default() };
        Assignment {
            terms,
            variables,
            changes: Changes::default(),
            changed_inputs: 0,
            pinned: 0,
            known: FxHashMap::default(),
            context,
        }
    }

    pub(super) fn changes(&self) -> &Changes {
        &self.changes
    }

    pub(super) fn work(&self) -> u64 {
        self.context.work
    }

    /// Each change of a long string means evaluating all its terms again, which could go on for minutes.
    pub(super) fn is_exhausted(&self) -> bool {
        self.work() > MAX_WORK
    }

    /// Returns whether the variable took a new value.
    pub(super) fn set(&mut self, variable: usize, value: &Value) -> bool {
        let Variable { ty, tag, .. } = self.variables[variable];
        let Some(value) = samples::as_input(value, ty).filter(|value| self.value(tag).as_ref() != Some(value)) else {
            return false;
        };
        self.context.work += 4 * crate::input::candidate::value_size(&value) as u64;
        self.changes.insert(variable, value);
        self.changed_inputs |= input_bit(variable);
        let terms = self.terms;
        self.known.retain(|tag, _| terms[*tag].inputs & input_bit(variable) == 0);
        true
    }

    pub(super) fn current(&self, variable: usize) -> &Value {
        self.changes.get(&variable).unwrap_or(&self.terms[self.variables[variable].tag].value)
    }

    pub(super) fn satisfies(&mut self, constraint: Constraint) -> bool {
        self.value(constraint.term).is_some_and(|value| value.data == Data::Bool(constraint.holds))
    }

    /// `None` if an operation fails.
    pub(super) fn value(&mut self, tag: Tag) -> Option<Value> {
        let term = &self.terms[tag];
        self.context.work += 1;
        if term.inputs & self.changed_inputs == 0 {
            return Some(term.value.clone());
        }
        if let Some(known) = self.known.get(&tag) {
            return known.clone();
        }
        self.context.work += 5;
        let operands: Option<Vec<Value>> = term.operands.iter().map(|operand| self.value(*operand)).collect();
        let value = operands.and_then(|mut operands| match term.node {
            Node::Input(variable) => Some(self.changes.get(&variable).unwrap_or(&term.value).clone()),
            Node::Constant => Some(term.value.clone()),
            Node::Apply(operation) => operation.apply(&mut self.context, &mut operands).ok(),
            Node::Succeeds(operation) => Some(operation.apply(&mut self.context, &mut operands).is_ok().into()),
            Node::List(ty) => Some(Value::list(ty, operands)),
        });
        self.known.insert(tag, value.clone());
        value
    }
}
