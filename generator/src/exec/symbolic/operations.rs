//! The terms of operations, and the constraints that say that they did not fail.

use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Operation, Tag, Value};

use super::recorder::{FEATURE_DEPTH, PathRecorder};
use crate::exec::distance::Comparison;
use crate::exec::run::ConstraintKind;
use crate::exec::term::{Node, Operands};
use semipure_runtime::builtins::{self, Items, Meaning};

/// Below this nothing is followed, or a chain of calls would cost the square of its length.
const DEEPEST_CALL: usize = 48;

impl PathRecorder<'_> {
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
            self.record(self.site((self.current().statement, operation)), condition, succeeded, ConstraintKind::Guard);
        }
    }

    /// A lookup with a fallback decides without a branch whether the key is there.
    fn lookup(&mut self, operands: &Operands) -> Option<()> {
        let (mapping, key) = (&self.terms[operands[0]], &self.terms[operands[1]]);
        let entries = Some(&mapping.value.as_mapping()?.entries).filter(|it| !it.is_empty() || mapping.inputs != 0)?;
        let is_there = entries.contains_key(&key.value);
        let contains = builtins::with_meaning(Meaning::Contains(Items::Mapping)).map(Operation::Call)?;
        let condition = self.terms.apply(Node::Apply(contains), Operands::from_slice(&operands[..2]), &is_there.into());
        if self.terms[condition].inputs != 0 {
            self.record(self.site((self.current().statement, contains)), condition, is_there, ConstraintKind::Callee);
        }
        Some(())
    }

    /// Inside a model only the asked values themselves are followed, not the spelling of names.
    fn model_operation(&mut self, operation: Operation, operands: &[&Value], failed: bool) -> bool {
        let first = operands[0];
        if first.tag != 0 && first.as_bytes() == Some(b"") && matches!(operation, Operation::Call(_)) {
            let operands = Operands::from_slice(&[first.tag]);
            let condition = self.terms.apply(Node::Apply(Operation::Truth), operands, &Value::from(false));
            self.record(self.site(self.current().statement), condition, false, ConstraintKind::Hint);
        }
        let is_about_text = operands.iter().any(|operand| operand.as_bytes().is_some());
        match operation {
            Operation::Call(builtin) => failed || builtin.meaning == Meaning::Length(Items::Array),
            Operation::Written(..) | Operation::Store => false,
            Operation::Index => first.tag != 0,
            Operation::Binary(_) => !is_about_text,
            _ => true,
        }
    }

    pub(super) fn term_of(&mut self, operation: Operation, operands: &[&Value], result: Option<&Value>) -> Tag {
        if self.calls.len() > DEEPEST_CALL {
            return 0;
        }
        let is_shallow = self.calls.len() <= FEATURE_DEPTH + 1;
        let Some(call) = self.calls.last_mut() else { return 0 };
        if let (Operation::Binary(op), [left, right], false) = (operation, operands, call.is_model)
            && op.is_comparison()
        {
            call.comparisons.note(if is_shallow { Comparison::new(op, left, right) } else { None });
        }
        let in_model = call.is_model && !call.is_transparent;
        let is_tracked = |value: &&Value| {
            value.tag != 0 || value.as_list().is_some_and(|list| list.items.iter().any(|item| item.tag != 0))
        };
        // An element keeps its own term where its position is certain.
        let own_tag = match result {
            Some(element) if operation == Operation::Index && operands[1].tag == 0 => element.tag,
            _ => 0,
        };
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
        if matches!(operation, Operation::Call(builtin) if builtin.meaning == Meaning::At(Items::Mapping)) {
            self.lookup(&operands);
        }
        let (Some(result), 0) = (result, own_tag) else { return own_tag };
        let tag = self.terms.apply(Node::Apply(operation), operands, result);
        if self.terms[tag].inputs == 0 { 0 } else { tag }
    }
}

/// Whether the operation only moves elements about in an array whose length does not depend on the inputs.
/// The elements carry their terms themselves.
fn has_certain_shape(operation: Operation, operands: &[&Value]) -> bool {
    let is_certain = |position: usize| operands.get(position).is_none_or(|operand| operand.tag == 0);
    match operation {
        Operation::Index | Operation::Store => is_certain(0) && is_certain(1),
        Operation::Call(builtin) | Operation::Written(builtin, _) => match builtin.meaning {
            Meaning::Clear | Meaning::DebugOutput => true,
            Meaning::MakeArray | Meaning::MakeMapping | Meaning::MakeError => true,
            Meaning::Length(Items::Array | Items::Mapping) | Meaning::IsEmpty(Items::Array) => is_certain(0),
            Meaning::Remove => is_certain(0) && is_certain(1),
            Meaning::Append | Meaning::Push | Meaning::Insert => {
                let is_whole_array =
                    operands[1].as_list().is_some() && operands[0].ty().element() != Some(operands[1].ty());
                let is_argument = matches!(operation, Operation::Written(_, 1));
                (is_certain(0) && is_certain(2) && (is_certain(1) || !is_whole_array) && !is_argument)
                    || (is_argument && is_whole_array)
            }
            _ => false,
        },
        _ => false,
    }
}
