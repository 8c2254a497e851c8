//! Working through a large repository in parts. Translated code takes about 1.5 KB for each line, so each part has a
//! translation of its own, which ends with it.

use std::collections::BTreeSet;

use semipure_purify::Origin;

use super::Workspace;

const FUNCTIONS_PER_PART: usize = 4_000;

impl Workspace {
    /// Gives the result of `work` for each part of the `items`, in their order. `functions` counts those of an item.
    pub fn map_parts<T, R>(
        &self,
        items: impl IntoIterator<Item = T>,
        functions: impl Fn(&T) -> usize,
        mut work: impl FnMut(&Workspace, Vec<T>) -> R,
    ) -> impl Iterator<Item = R> {
        let (mut parts, mut count) = (vec![Vec::new()], 0);
        for item in items {
            if count >= FUNCTIONS_PER_PART {
                parts.push(Vec::new());
                count = 0;
            }
            count += functions(&item);
            parts.last_mut().expect("there is a part").push(item);
        }
        let is_whole = parts.len() == 1;
        parts.into_iter().map(move |part| if is_whole { work(self, part) } else { work(&self.untranslated(), part) })
    }

    /// Does the same for the paths of files.
    pub fn map_parts_of_files<R>(
        &self,
        paths: impl IntoIterator<Item = String>,
        mut work: impl FnMut(&Workspace, BTreeSet<String>) -> R,
    ) -> impl Iterator<Item = R> {
        let functions = |path: &String| {
            let modules = self.project().modules_of(Origin::Repository, path).iter();
            modules.map(|id| self.project().module(*id).function_ids().count()).sum()
        };
        self.map_parts(paths, functions, move |part, paths| work(part, paths.into_iter().collect()))
    }

    fn untranslated(&self) -> Workspace {
        Workspace {
            repository: self.repository.clone(),
            sources: self.sources.clone(),
            translation: self.translation.afresh(),
            evidence: self.evidence.clone(),
            record: self.record.clone(),
            settings: self.settings.clone(),
            switched_off: self.switched_off.clone(),
            elsewhere: self.elsewhere.clone(),
            narrowing: self.narrowing.clone(),
            fingerprints: self.fingerprints.clone(),
            calls_by_hand: self.calls_by_hand.clone(),
        }
    }
}
