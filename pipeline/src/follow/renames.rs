//! Which names of globals, types, functions and members were given up for which.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_purify::Project;
use semipure_runtime::{FunctionId, Type};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::described::Described;
use super::outline::Outline;

/// It knows no kinds: whoever meets a name that means nothing any more asks what it may have become.
#[derive(Clone, Default)]
pub struct Renames(BTreeMap<String, BTreeSet<String>>);

impl Renames {
    pub fn add(&mut self, old: &str, new: &str) {
        if old != new {
            self.0.entry(old.to_owned()).or_default().insert(new.to_owned());
        }
    }

    pub fn of(&self, old: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.0.get(old).into_iter().flatten().map(String::as_str)
    }

    pub fn has(&self, old: &str, new: &str) -> bool {
        self.0.get(old).is_some_and(|names| names.contains(new))
    }

    /// Whether two outlines differ only in these names.
    pub fn explain(&self, old: &Outline, new: &Outline) -> bool {
        old.shape == new.shape && old.names.iter().zip(&new.names).all(|(old, new)| old == new || self.has(old, new))
    }

    /// Gives the one new name that `fits`.
    pub fn find(&self, old: &str, fits: impl Fn(&str) -> bool) -> Option<&str> {
        let mut fitting = self.of(old).filter(|new| fits(new));
        let first = fitting.next();
        if fitting.next().is_none() { first } else { None }
    }

    /// Gives what `x` or `Class::x` may be called now, itself first.
    pub fn spellings(&self, old: &str) -> Vec<String> {
        let word = |old: &str| [old.to_owned()].into_iter().chain(self.of(old).map(str::to_owned)).collect::<Vec<_>>();
        let Some((scope, name)) = old.split_once("::") else { return word(old) };
        word(scope)
            .iter()
            .flat_map(|scope| word(name).into_iter().map(move |name| format!("{scope}::{name}")))
            .collect()
    }
}

/// The names that the old functions used, by which a new name is told from the use of something else.
pub struct OldNames<'o> {
    anywhere: FxHashSet<&'o str>,
    by_file: FxHashMap<&'o str, FxHashSet<&'o str>>,
}

impl<'o> OldNames<'o> {
    pub fn of(functions: &'o [Described]) -> OldNames<'o> {
        let mut by_file: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
        for function in functions {
            by_file.entry(function.path.as_str()).or_default().extend(function.names().iter().map(String::as_str));
        }
        OldNames { anywhere: by_file.values().flatten().copied().collect(), by_file }
    }

    /// Whether the file's old functions knew the name, or for a global any old function.
    pub fn has(&self, path: &str, name: &str, is_global: bool) -> bool {
        if is_global {
            self.anywhere.contains(name)
        } else {
            self.by_file.get(path).is_some_and(|names| names.contains(name))
        }
    }

    /// Adds each new name that stands where the function had one that is gone.
    pub fn learn(
        &self,
        renames: &mut Renames,
        old: &Described,
        new: &Outline,
        project: &Project,
        function: FunctionId,
    ) {
        for (before, after) in replaced(old.names(), &new.names) {
            let is_global =
                project.find_global(function.module, after).is_some() && !is_member(project, function, after);
            if !has_meaning(project, function, before) && !self.has(&old.path, after, is_global) {
                renames.add(before, after);
            }
        }
    }
}

/// Gives the names that took the places of others, one for one.
fn replaced<'n>(old: &'n [String], new: &'n [String]) -> Vec<(&'n String, &'n String)> {
    let mut pairs = Vec::new();
    for edit in capture_diff_slices(Algorithm::Myers, old, new) {
        if let DiffOp::Replace { old_len, new_len, .. } = edit
            && old_len == new_len
        {
            pairs.extend(old[edit.old_range()].iter().zip(&new[edit.new_range()]));
        }
    }
    pairs.retain(|(before, after)| !new.contains(before) && !old.contains(after));
    pairs
}

/// Whether the function sees a variable, a function, a type or a member of its class under this name.
pub fn has_meaning(project: &Project, function: FunctionId, name: &str) -> bool {
    let home = function.module;
    is_member(project, function, name)
        || project.find_global(home, name).is_some()
        || project.find_function(home, name).is_some()
        || matches!(project.find_type(home, name), Some(Type::Class(_) | Type::Enum(_)))
}

fn is_member(project: &Project, function: FunctionId, name: &str) -> bool {
    let Some(class) = project.class_of(function).map(|class| project.class(class)) else { return false };
    class.methods.contains_key(name) || class.layout.fields.iter().any(|(field, _)| field == name)
}

/// Whether some class has a member of this name, or some enum a variant.
pub fn is_any_member(project: &Project, name: &str) -> bool {
    project.modules().any(|module| {
        let tree = &module.script.tree;
        let fields = tree.classes.iter().flat_map(|class| &class.fields).flat_map(|list| &list.variables);
        let variants = tree.enums.iter().flat_map(|enumeration| &enumeration.variants);
        let methods = tree.classes.iter().flat_map(|class| &class.methods).map(|method| &method.name);
        fields.chain(variants).map(|variable| &variable.name).chain(methods).any(|member| *member.text == *name)
    })
}
