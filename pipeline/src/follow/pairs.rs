//! A one-to-one relation between the things of an old and of a new version.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use semipure_runtime::ModuleId;

use super::renames::Renames;

pub struct Pairs<T> {
    pub old_of: FxHashMap<T, T>,
    pub new_of: FxHashMap<T, T>,
}

/// A class or a global, with its module and its name.
pub type Item<T> = (T, ModuleId, String);

impl<T: Copy + Eq + Hash> Pairs<T> {
    pub fn new() -> Pairs<T> {
        Pairs { old_of: FxHashMap::default(), new_of: FxHashMap::default() }
    }

    /// A thing that has its counterpart keeps it.
    pub fn add(&mut self, old: T, new: T) {
        if !self.new_of.contains_key(&old) && !self.old_of.contains_key(&new) {
            self.new_of.insert(old, new);
            self.old_of.insert(new, old);
        }
    }

    /// Pairs the things without a counterpart that alone have a key on each side.
    pub fn add_by_key<K: Eq + Hash>(&mut self, old: impl Iterator<Item = (T, K)>, new: impl Iterator<Item = (T, K)>) {
        let mut groups: FxHashMap<K, (Vec<T>, Vec<T>)> = FxHashMap::default();
        old.filter(|(id, _)| !self.new_of.contains_key(id))
            .for_each(|(id, key)| groups.entry(key).or_default().0.push(id));
        new.filter(|(id, _)| !self.old_of.contains_key(id))
            .for_each(|(id, key)| groups.entry(key).or_default().1.push(id));
        for (olds, news) in groups.into_values() {
            if let ([old], [new]) = (&olds[..], &news[..]) {
                self.add(*old, *new);
            }
        }
    }

    /// Pairs by name, first within paired modules, and then by what the names have become.
    pub fn of_items(old: &[Item<T>], new: &[Item<T>], modules: &Pairs<ModuleId>, renames: &Renames) -> Pairs<T> {
        let mut pairs = Pairs::new();
        for spellings in [1, usize::MAX] {
            let olds = || {
                old.iter().flat_map(|(id, module, name)| {
                    renames
                        .spellings(name)
                        .into_iter()
                        .take(spellings)
                        .map(|name| (*id, modules.new_of.get(module), name))
                })
            };
            let news = || new.iter().map(|(id, module, name)| (*id, Some(module), name.clone()));
            pairs.add_by_key(
                olds().map(|(id, module, name)| (id, (module, name))),
                news().map(|(id, module, name)| (id, (module, name))),
            );
            pairs.add_by_key(olds().map(|(id, _, name)| (id, name)), news().map(|(id, _, name)| (id, name)));
        }
        pairs
    }
}
