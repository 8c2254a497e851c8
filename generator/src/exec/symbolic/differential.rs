//! What the tracker does besides in differential execution: it gives both versions the same globals,
//! and ends the path with the constraints that their outputs were equal.

use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{GlobalId, Operation, Value};

use super::recorder::PathRecorder;
use crate::exec::difference::Compared;
use crate::exec::old_version::OldVersion;
use crate::exec::outputs::Outputs;
use crate::exec::run::{ConstraintKind, hash};
use crate::exec::term::{Node, Operands};
use crate::input::candidate::{GlobalValue, Source};
use crate::input::samples;

impl PathRecorder<'_> {
    pub(super) fn turn_to_old(&mut self) {
        (self.is_old, self.block) = (true, None);
    }

    /// Gives the old version's global the value that the new one's has.
    pub(super) fn old_global_initialised(&mut self, old_version: OldVersion, id: GlobalId, value: &mut Value) {
        let Some(global) = old_version.counterparts.new_global(id) else { return };
        if !self.runner.program.global(global).is_input {
            return;
        }
        if !self.used.globals.iter().any(|used| used.global == global) && self.given_global(global).is_none() {
            let Some(initial) = samples::as_input(value, self.runner.program.global(global).ty) else { return };
            self.use_global(GlobalValue { global, value: initial.clone(), initial });
        }
        let ty = old_version.program.global(id).ty;
        if let Some(shared) = self.input_of(global).and_then(|shared| samples::coerce(&shared, ty)) {
            *value = shared;
        }
    }

    /// The tagged value that a global was given.
    fn input_of(&self, global: GlobalId) -> Option<Value> {
        let index = self.used.globals.iter().position(|used| used.global == global)?;
        let variable = self.variables.iter().find(|variable| variable.source == Source::Global(index));
        Some(self.used.globals[index].value.clone().tagged(variable.map_or(0, |variable| variable.tag)))
    }

    /// Compares what the versions did, and adds a constraint for each pair of outputs that other inputs might part.
    pub(super) fn compare(&mut self, old_version: OldVersion, mut new: Outputs, mut old: Outputs) -> Compared {
        new.note_given(|id| self.input_of(id));
        old.note_given(|id| self.input_of(old_version.counterparts.new_global(id)?));
        let compared = new.compare(&old, self.runner.function, old_version.counterparts);
        for (number, [old, new]) in compared.agreeing.iter().enumerate() {
            let operands = Operands::from_slice(&[self.terms.of(old), self.terms.of(new)]);
            let equal = self.terms.apply(Node::Apply(Operation::Binary(BinaryOp::Equal)), operands, &Value::from(true));
            self.record(hash((number, self.goals.len())), equal, true, ConstraintKind::Differential);
        }
        compared
    }
}
