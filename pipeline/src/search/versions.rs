//! Searching for inputs on which two versions of a function differ.

use semipure_generator::{
    Counterparts, Equivalence, Hints, Item, OldVersion, Settings, Version, compare_versions, is_proved_same,
};
use semipure_oracle::Fingerprints;
use semipure_runtime::ir::{Callee, Instruction, Program};
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{ClassId, FunctionId, GlobalId};

use super::seeds;
use crate::follow::Pairing;
use crate::host::Activity;
use crate::workspace::Workspace;

/// A difference often lies deep in a callee, and no uncovered branch keeps the search going until it gets there.
const THOROUGH_EFFORT: f64 = 4.0;

pub struct Comparer<'p> {
    pairing: &'p Pairing<'p>,
    old_prints: Fingerprints,
    new_prints: Fingerprints,
    settings: Settings,
}

impl<'p> Comparer<'p> {
    /// It can compare these pairs of an old and a new function.
    pub fn new(pairing: &'p Pairing<'p>, pairs: &[(FunctionId, FunctionId)]) -> Comparer<'p> {
        Comparer {
            old_prints: Fingerprints::new(&pairing.old.translation, pairs.iter().map(|pair| pair.0), ""),
            new_prints: Fingerprints::new(&pairing.new.translation, pairs.iter().map(|pair| pair.1), ""),
            settings: pairing.new.informed_settings(),
            pairing,
        }
    }

    /// Searches for longer, as suits a comparison that has no stored tests to start from.
    pub fn thorough(mut self) -> Comparer<'p> {
        self.settings.effort *= THOROUGH_EFFORT;
        self
    }

    /// The search starts from the `known` inputs of the new function, and from what its callers pass.
    pub fn compare(&self, old: FunctionId, new: FunctionId, known: Vec<Scenario>) -> Equivalence {
        let workspace = self.pairing.new;
        // Code that does not translate is a gap in the fingerprint.
        let is_understood = workspace.translation.function(new).unsupported().is_none();
        if self.old_prints.deep(old) == self.new_prints.deep(new) && is_understood {
            return Equivalence::Same;
        }
        match workspace.host().guard(Activity::Comparing.of(workspace.project(), new), || self.search(old, new, known))
        {
            // The old version was tried with one value of the parameter that is gone.
            Ok(Equivalence::Same) if self.pairing.has_lost_input(old, new) => Equivalence::Undecided,
            Ok(equivalence) => equivalence,
            Err(_) => Equivalence::Undecided,
        }
    }

    pub fn is_proved_same(&self, old: FunctionId, new: FunctionId) -> bool {
        let workspace = self.pairing.new;
        let old_version = OldVersion {
            program: &self.pairing.old.translation,
            function: old,
            counterparts: self,
            changed_lines: &[],
        };
        let prove = || is_proved_same(&workspace.translation, new, old_version, &self.settings);
        workspace.host().guard(Activity::Comparing.of(workspace.project(), new), prove) == Ok(true)
    }

    fn search(&self, old: FunctionId, new: FunctionId, mut known: Vec<Scenario>) -> Equivalence {
        let has_changed = |callee| {
            let before = self.pairing.old_function(callee).and_then(|old| self.old_prints.of(old));
            self.new_prints.of(callee).is_some_and(|print| Some(print) != before)
        };
        let changed_lines = &self.changed_lines(old, new, &has_changed);
        let old_version =
            OldVersion { program: &self.pairing.old.translation, function: old, counterparts: self, changed_lines };
        known.extend(seeds(self.pairing.new, new));
        compare_versions(
            &self.pairing.new.translation,
            new,
            old_version,
            &Hints { seeds: known, kept: Vec::new() },
            &self.settings,
        )
    }

    /// The lines of the new function whose text is new, that follow a removed line, or that call what `has_changed`.
    fn changed_lines(&self, old: FunctionId, new: FunctionId, has_changed: &dyn Fn(FunctionId) -> bool) -> Vec<u32> {
        let lines = |version: &'p Workspace, id: FunctionId| {
            let module = version.project().module(id.module);
            let span = module.syntax(id.index).map(|syntax| syntax.span).unwrap_or_default();
            (
                module.script.line(span.start),
                module.script.text[span.range()].lines().map(str::trim).collect::<Vec<_>>(),
            )
        };
        let ((_, before), (first, after)) = (lines(&self.pairing.old, old), lines(self.pairing.new, new));
        let edits = similar::capture_diff_slices(similar::Algorithm::Myers, &before, &after);
        let edited = edits.iter().filter(|edit| edit.tag() != similar::DiffTag::Equal).map(similar::DiffOp::new_range);
        let edited = edited.flat_map(|range| range.start.saturating_sub(1)..=range.end).map(|line| first + line as u32);
        let calls = self.pairing.new.translation.function(new).instructions_with_lines().filter(|(instruction, _)| {
            match instruction {
                Instruction::Call { callee: Callee::Function(callee), .. } => has_changed(*callee),
                Instruction::Call { callee: Callee::Method(_), .. } => true,
                _ => false,
            }
        });
        edited.chain(calls.map(|(_, line)| line)).collect()
    }
}

impl Counterparts for Comparer<'_> {
    fn old_function(&self, new: FunctionId) -> Option<FunctionId> {
        self.pairing.old_function(new)
    }

    fn old_class(&self, new: ClassId) -> Option<ClassId> {
        self.pairing.old_class(new)
    }

    fn old_global(&self, new: GlobalId) -> Option<GlobalId> {
        self.pairing.old_global(new)
    }

    fn new_global(&self, old: GlobalId) -> Option<GlobalId> {
        self.pairing.new_global(old)
    }

    fn new_field(&self, old: ClassId, name: &str) -> Option<&str> {
        self.pairing.new_field(old, name)
    }

    fn new_name(&self, old: &str) -> Option<&str> {
        self.pairing.new_name(old)
    }

    fn parameters(&self, new: FunctionId) -> Option<&[usize]> {
        self.pairing.parameters(new)
    }

    fn fingerprint(&self, version: Version, item: Item) -> Option<String> {
        let fingerprints = if version == Version::Old { &self.old_prints } else { &self.new_prints };
        match item {
            Item::Function(id) => fingerprints.of(id).map(str::to_owned),
            Item::Global(id) => fingerprints.of_global(id).map(str::to_owned),
            Item::Class(id) => fingerprints.of_class(id).map(str::to_owned),
            Item::IndirectUses(id) => fingerprints.of_indirect_uses(id),
            _ => None,
        }
    }
}
