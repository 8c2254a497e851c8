//! What the tracker does besides in differential execution: it gives both versions the same globals, and notes where the terms
//! stop describing the run fully, after which nothing can be proved.

use rustc_hash::FxHashSet;
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Data, GlobalId, Operation, Tag, Value};

use super::recorder::PathRecorder;
use crate::exec::old_version::OldVersion;
use crate::exec::outputs::{OutputDifference, Outputs};
use crate::exec::run::{ConstraintKind, hash};
use crate::exec::term::{Node, Operands};
use crate::input::candidate::{GlobalValue, Source};
use crate::input::samples;
use semipure_runtime::builtins::{Items, Meaning};

#[derive(Default)]
pub(super) struct Audit {
    /// Whether the old version is running.
    pub(super) is_old: bool,
    pub(super) has_lost_track: bool,
    /// In the new version and in the old, the operations that other inputs might make fail without a constraint saying so.
    unguarded: [FxHashSet<Tag>; 2],
}

impl PathRecorder<'_> {
    pub(crate) fn turn_to_old(&mut self) {
        (self.audit.is_old, self.block) = (true, None);
    }

    /// Gives the old version's global the value that the new one's has.
    pub(super) fn old_global_initialised(&mut self, old_version: OldVersion, id: GlobalId, value: &mut Value) {
        let Some(global) = old_version.counterparts.new_global(id) else { return self.audit.has_lost_track = true };
        if !self.used.globals.iter().any(|setting| setting.global == global) && self.given_global(global).is_none() {
            let Some(initial) = samples::as_input(value, self.runner.program.global(global).ty) else {
                return self.audit.has_lost_track = true;
            };
            self.use_global(GlobalValue { global, value: initial.clone(), initial });
        }
        let Some((setting, shared)) = self.input_of(global) else { return };
        let converted = samples::coerce(&shared, old_version.program.global(id).ty);
        self.audit.has_lost_track |= setting.initial != *value || converted.as_ref() != Some(&shared);
        *value = converted.unwrap_or_else(|| value.clone());
    }

    /// A global's setting, and its tagged value.
    fn input_of(&self, global: GlobalId) -> Option<(GlobalValue, Value)> {
        let index = self.used.globals.iter().position(|setting| setting.global == global)?;
        let tag = self
            .variables
            .iter()
            .find(|variable| variable.source == Source::Global(index))
            .map_or(0, |variable| variable.tag);
        Some((self.used.globals[index].clone(), self.used.globals[index].value.clone().tagged(tag)))
    }

    /// Notes what `operation`, whose result got `tag`, leaves out of the terms.
    pub(super) fn audit(&mut self, operation: Operation, operands: &[&Value], tag: Tag) {
        if !operands.iter().any(|operand| holds_tag(operand)) {
            return;
        }
        let meaning = operation.meaning();
        let is_lookup = matches!(meaning, Meaning::Contains(Items::Mapping) | Meaning::RemoveKey)
            && operands.iter().all(|operand| operand.tag == 0);
        let only_moves = super::operations::has_certain_shape(operation, operands)
            && !matches!(meaning, Meaning::MakeMapping | Meaning::MakeError);
        let converts_elements = matches!(meaning, Meaning::Append | Meaning::Push | Meaning::Insert)
            && operands[0].ty().element().is_some_and(|element| !element.is_open() && element != operands[1].ty());
        if meaning == Meaning::TypeCode || is_lookup || (only_moves && !converts_elements) {
            return;
        }
        self.audit.has_lost_track |=
            tag == 0 || meaning == Meaning::XmlDocument || operands.iter().any(|operand| hides_tag(operand));
        let is_arithmetic = !matches!(operation, Operation::Call(_) | Operation::Written(..))
            && operands.iter().all(|operand| crate::input::samples::number(operand).is_some());
        if !is_arithmetic
            && operation != Operation::Index
            && !matches!(meaning, Meaning::Length(_))
            && !matches!(operation, Operation::Binary(_))
        {
            self.audit.unguarded[usize::from(self.audit.is_old)].insert(tag);
        }
    }

    /// Compares what the versions did, and adds a constraint for each pair of outputs that other inputs might part.
    pub(crate) fn compare(
        &mut self,
        old_version: OldVersion,
        new: Option<Outputs>,
        old: Option<Outputs>,
    ) -> Option<OutputDifference> {
        self.audit.has_lost_track |=
            new.is_none() || old.is_none() || self.audit.unguarded[0] != self.audit.unguarded[1];
        let (mut new, mut old) = (new?, old?);
        // A global that one version never touches still has the value that it was given.
        let old_globals =
            old.globals.iter().filter_map(|(id, name)| Some((old_version.counterparts.new_global(*id)?, name.clone())));
        for (global, name) in new.globals.clone().into_iter().chain(old_globals.collect::<Vec<_>>()) {
            if let Some((_, value)) = self.input_of(global) {
                for outputs in [&mut new, &mut old] {
                    outputs.values.entry(name.clone()).or_insert_with(|| value.clone());
                }
            }
        }
        let difference = new.difference_from(&old);
        let path = hash(self.goals.len());
        for (subject, old, new) in new.pairs(&old).filter(|_| difference.is_none()) {
            self.audit.has_lost_track |= hides_tag(old) || hides_tag(new);
            let operands = Operands::from_slice(&[self.terms.of(old), self.terms.of(new)]);
            if operands[0] != operands[1] && (holds_tag(old) || holds_tag(new)) {
                let equal =
                    self.terms.apply(Node::Apply(Operation::Binary(BinaryOp::Equal)), operands, &Value::from(true));
                self.record(hash((subject, path)), equal, true, ConstraintKind::Differential);
            }
        }
        difference
    }
}

fn holds_tag(value: &Value) -> bool {
    value.tag != 0 || parts(value).any(holds_tag)
}

/// Whether it has a tagged part that its term would treat as a constant.
fn hides_tag(value: &Value) -> bool {
    match value.data {
        _ if value.tag != 0 => false,
        Data::List(_) if parts(value).any(|item| item.tag != 0) => parts(value).any(hides_tag),
        _ => holds_tag(value),
    }
}

fn parts(value: &Value) -> Box<dyn Iterator<Item = &Value> + '_> {
    match &value.data {
        Data::List(list) => Box::new(list.items.iter()),
        Data::Mapping(mapping) => Box::new(mapping.entries.iter().flat_map(|(key, value)| [key, value])),
        Data::Object(object) => Box::new(object.fields.iter()),
        _ => Box::new(std::iter::empty()),
    }
}
