//! What speaks for an old function's being a certain new one.

use semipure_runtime::FunctionId;

use super::{Guess, Matcher};
use crate::follow::described::{Described, nearness};
use crate::follow::renames::{has_meaning, is_any_member};

/// With this share of text in common, a function of the same name is the same function.
const SIMILAR: f64 = 0.5;
/// With this share, a function of any name is worth a question.
const FAINTLY_SIMILAR: f64 = 0.35;
/// Unrelated functions of fewer bytes are often equal by chance.
const MIN_DISTINCTIVE_BYTES: usize = 120;
const MAX_GUESSES: usize = 4;

impl Matcher<'_> {
    /// Every caller reaches a library's function by its name, wherever it is. Other names repeat by chance.
    pub(super) fn as_namesake(&self, old: &Described, function: FunctionId, new: &Described) -> Option<f64> {
        let is_shared = self.workspace.project().module(function.module).is_library() && old.own_name() != "main";
        let similarity = old.similarity(new);
        let is_same = self.is_same_file(old, new)
            || similarity >= SIMILAR
            || (is_shared && (old.class().is_some() || old.has_types_of(new) || similarity >= FAINTLY_SIMILAR));
        if is_same {
            Some(similarity + nearness(&old.path, &new.path) + weight(self.is_same_file(old, new), 1.0))
        } else {
            None
        }
    }

    pub(super) fn as_same_shape(&self, old: &Described, function: FunctionId, new: &Described) -> Option<f64> {
        let project = self.workspace.project();
        let is_renaming = |(before, after): (&String, &String)| {
            before == after
                || (!has_meaning(project, function, before)
                    && (has_meaning(project, function, after) || is_any_member(project, after)))
        };
        let bytes = project.module(function.module).syntax(function.index)?.span.range().len();
        let is_related = self.is_same_scope(old, new) || self.callers_agree(old, new) || bytes >= MIN_DISTINCTIVE_BYTES;
        if is_related && old.names().iter().zip(new.names()).all(is_renaming) {
            Some(self.likeness(old, new))
        } else {
            None
        }
    }

    /// Adds up the evidence for a pair.
    pub(super) fn likeness(&self, old: &Described, new: &Described) -> f64 {
        let text = old.similarity(new);
        let (is_near, is_called) = (self.is_same_scope(old, new), self.callers_agree(old, new));
        if text < FAINTLY_SIMILAR && !is_near && !is_called {
            return text;
        }
        text + weight(is_near, 0.15)
            + weight(is_called, 0.6)
            + weight(old.has_types_of(new), 0.1)
            + 0.1 * strsim::normalized_levenshtein(old.own_name(), new.own_name())
    }

    /// Whether a caller now has the new name where it had the old one.
    fn callers_agree(&self, old: &Described, new: &Described) -> bool {
        self.result.renames.has(old.own_name(), new.own_name())
    }

    pub(super) fn is_same_file(&self, old: &Described, new: &Described) -> bool {
        let has_moved =
            || old.path.rsplit('/').next() == new.path.rsplit('/').next() && !self.workspace.has_file(&old.path);
        old.path == new.path
            || has_moved()
            || self
                .files
                .range((old.path.as_str(), String::new())..)
                .take_while(|(from, _)| *from == old.path)
                .any(|(_, to)| *to == new.path)
    }

    pub(super) fn is_same_scope(&self, old: &Described, new: &Described) -> bool {
        if old.container() == new.container() {
            self.is_same_file(old, new)
        } else {
            !self.scopes.is_empty() && self.scopes.contains(&(old.scope(), new.scope()))
        }
    }

    pub(super) fn guesses(&self, old: &Described) -> Vec<Guess> {
        let mut guesses = Vec::new();
        for (function, new) in &self.free {
            let is_near = self.is_same_scope(old, new);
            let is_likely = (old.name == new.name && old.own_name() != "main")
                || self.callers_agree(old, new)
                || old.similarity(new) >= if is_near { FAINTLY_SIMILAR } else { SIMILAR };
            if is_likely || (is_near && old.has_types_of(new)) {
                guesses.push((self.likeness(old, new), Guess { function: *function, is_likely }));
            }
        }
        guesses.sort_by(|first, second| second.0.total_cmp(&first.0));
        guesses.into_iter().take(MAX_GUESSES).map(|(_, guess)| guess).collect()
    }
}

/// How much a member of a new class or script speaks for its being an old one, from 0 to 1.
pub(super) fn member_likeness(old: &Described, new: &Described) -> f64 {
    let has_same_shape = old.shape().is_some() && old.shape() == new.shape();
    match (old.member_name() == new.member_name(), has_same_shape) {
        (true, true) => 1.0,
        (true, false) if old.outline.is_none() => weight(old.class().is_some() && old.has_types_of(new), 0.8),
        (true, false) if old.class().is_some() => 0.4 + 0.6 * old.similarity(new),
        (true, false) => old.similarity(new),
        (false, _) => weight(has_same_shape, 0.6),
    }
}

pub(super) fn weight(holds: bool, weight: f64) -> f64 {
    if holds { weight } else { 0.0 }
}
