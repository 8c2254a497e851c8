//! Two whole versions of a source, and what in one is what in the other.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use semipure_oracle::suite::Case;
use semipure_purify::{Module, Origin, Project, UNDECLARED};
use semipure_runtime::ir::Program;
use semipure_runtime::{ClassId, FunctionId, GlobalId, ModuleId};

use super::described::Described;
use super::matching::{Guess, match_functions};
use super::pairs::{Item, Pairs};
use super::parameters::kept_parameters;
use super::renames::Renames;
use super::rewrite::{Changes, Rewriter};
use super::suites::with_new_names;
use super::{Outline, Step, StepKind, words};
use crate::config::Renaming;
use crate::workspace::{Workspace, place, signature};

pub struct Pairing<'p> {
    pub old: Workspace,
    pub new: &'p Workspace,
    modules: Pairs<ModuleId>,
    functions: Pairs<FunctionId>,
    classes: Pairs<ClassId>,
    globals: Pairs<GlobalId>,
    /// By the old class and the old name.
    fields: FxHashMap<ClassId, FxHashMap<String, String>>,
    /// For each new function whose parameters changed, the old positions of those that it kept.
    parameters: FxHashMap<FunctionId, Vec<usize>>,
    /// The old methods that their class now inherits, with what it inherits.
    pub inherited: FxHashMap<FunctionId, FunctionId>,
    /// What the old functions without a counterpart may have become.
    pub guesses: BTreeMap<FunctionId, Vec<Guess>>,
    renames: Renames,
    /// Two single files are each other's counterparts, whatever their names.
    is_single: bool,
}

impl<'p> Pairing<'p> {
    pub fn new(old: Workspace, new: &'p Workspace, named: &[Renaming]) -> Result<Pairing<'p>> {
        let is_single = [&old, new].iter().all(|version| version.repository.is_one_file);
        let mut pairing = Pairing {
            old,
            new,
            modules: Pairs::new(),
            functions: Pairs::new(),
            classes: Pairs::new(),
            globals: Pairs::new(),
            fields: FxHashMap::default(),
            parameters: FxHashMap::default(),
            inherited: FxHashMap::default(),
            guesses: BTreeMap::new(),
            renames: Renames::default(),
            is_single,
        };
        pairing
            .pair_modules(|version, module| (is_single && version.repository.selects(&module.path)).then(String::new));
        pairing.pair_modules(|_, module| Some(module.path.clone()));
        pairing.pair_functions(named)?;
        pairing.pair_modules(|_, module| module.path.rsplit('/').next().map(str::to_owned));
        pairing.pair_classes_and_globals();
        Ok(pairing)
    }

    fn pair_modules(&mut self, key: impl Fn(&Workspace, &Module) -> Option<String>) {
        let keyed = |version: &Workspace| -> Vec<_> {
            let keyed = |module: &Module| {
                Some((module.id, (module.origin, key(version, module)?, module.script.label.clone())))
            };
            version.project().modules().filter_map(keyed).collect()
        };
        self.modules.add_by_key(keyed(&self.old).into_iter(), keyed(self.new).into_iter());
    }

    fn pair_functions(&mut self, named: &[Renaming]) -> Result<()> {
        let (old, new) = (self.old.project(), self.new.project());
        let [ids, candidates] = [&self.old, self.new].map(|version| {
            if version.repository.is_one_file { version.functions() } else { version.testable_functions() }
        });
        let describe =
            |id: &FunctionId| Described { path: self.path_now(id.module).to_owned(), ..Described::of(old, *id) };
        let described: Vec<_> = ids.par_iter().map(describe).collect();
        let matching = match_functions(&described, self.new, &candidates, named)?;
        let mut votes: BTreeMap<(ModuleId, ModuleId), usize> = BTreeMap::new();
        for (position, (before, after)) in ids.iter().zip(&matching.functions).enumerate() {
            let Some(after) = *after else { continue };
            if matching.inherited.contains(&position) {
                self.inherited.insert(*before, after);
                continue;
            }
            self.functions.add(*before, after);
            *votes.entry((before.module, after.module)).or_default() += 1;
            let (types, now) = (signature(old, *before), signature(new, after));
            if types != now
                && let Some(syntax) = old.module(before.module).syntax(before.index)
            {
                let types = with_new_names(&types, self.new, after, &matching.renames);
                let names: Vec<_> = syntax.parameters.iter().map(|parameter| &*parameter.name.text).collect();
                if types != now
                    && let Some(kept) = kept_parameters(&types, &names, new, after)
                {
                    self.parameters.insert(after, kept);
                }
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        votes.into_iter().for_each(|((before, after), _)| self.modules.add(before, after));
        self.guesses = matching.guesses.into_iter().map(|(position, guesses)| (ids[position], guesses)).collect();
        self.renames = matching.renames;
        Ok(())
    }

    fn pair_classes_and_globals(&mut self) {
        let (old, new) = (self.old.project(), self.new.project());
        let classes = |project: &Project| -> Vec<Item<ClassId>> {
            let of = |module: &Module| -> Vec<_> {
                let classes = (0..).zip(&module.script.tree.classes);
                classes
                    .map(|(index, class)| {
                        (ClassId { module: module.id, index }, module.id, class.name.text.to_string())
                    })
                    .collect()
            };
            project.modules().flat_map(of).collect()
        };
        self.classes = Pairs::of_items(&classes(old), &classes(new), &self.modules, &self.renames);
        for (before, after) in &self.classes.new_of {
            let [before_fields, after_fields] =
                [old.class(*before), new.class(*after)].map(|class| &class.layout.fields);
            let lacks = |fields: &[(String, _)], name: &str| fields.iter().all(|(other, _)| other != name);
            let gone: Vec<_> = before_fields.iter().filter(|(name, _)| lacks(after_fields, name)).collect();
            let come: Vec<_> = after_fields.iter().filter(|(name, _)| lacks(before_fields, name)).collect();
            for (name, ty) in &gone {
                let successor = match (&gone[..], &come[..]) {
                    ([_], [(only, other)]) if ty.to_string() == other.to_string() => Some(only.as_str()),
                    _ => self.renames.find(name, |new| come.iter().any(|(name, _)| name == new)),
                };
                if let Some(successor) = successor {
                    self.fields.entry(*before).or_default().insert(name.clone(), successor.to_owned());
                }
            }
        }

        let globals = |project: &Project| -> Vec<Item<GlobalId>> {
            let own = project.modules().filter(|module| module.origin != Origin::Model);
            own.flat_map(Module::global_ids).map(|id| (id, id.module, project.global_name(id))).collect()
        };
        let (before, after) = (globals(old), globals(new));
        self.globals = Pairs::of_items(&before, &after, &self.modules, &self.renames);
        // The one variable of a type that a file lost is the one that it gained.
        let kind = |project: &Project, id: GlobalId| (project.global_type(id).ty.to_string(), project.is_input(id));
        let lost: Vec<_> = before.iter().filter(|(id, ..)| !self.globals.new_of.contains_key(id)).collect();
        let gained: Vec<_> = after.iter().filter(|(id, ..)| !self.globals.old_of.contains_key(id)).collect();
        self.globals.add_by_key(
            lost.into_iter().map(|(id, module, _)| (*id, (self.modules.new_of.get(module), kind(old, *id)))),
            gained.into_iter().map(|(id, module, _)| (*id, (Some(module), kind(new, *id)))),
        );
    }

    /// The selected functions of the new version with their old selves, then those that are gone.
    pub fn functions(&self) -> Vec<(Option<FunctionId>, Option<FunctionId>)> {
        let mut pairs: Vec<_> =
            self.new.functions().into_iter().map(|new| (self.old_function(new), Some(new))).collect();
        let paired: BTreeSet<_> = pairs.iter().filter_map(|pair| pair.0).collect();
        for old in self.old.functions().into_iter().filter(|old| !paired.contains(old)) {
            pairs.push((Some(old), self.functions.new_of.get(&old).copied()));
        }
        pairs
    }

    /// Gives the path by which the matcher knows an old module.
    pub fn path_now(&self, old: ModuleId) -> &str {
        match self.modules.new_of.get(&old) {
            Some(new) if self.is_single => &self.new.project().module(*new).path,
            _ => &self.old.project().module(old).path,
        }
    }

    /// Gives the old self of a variable or constant.
    pub fn declared_before(&self, new: GlobalId) -> Option<GlobalId> {
        self.globals.old_of.get(&new).copied()
    }

    /// Whether two functions differ in nothing but layout, and names that were followed.
    pub fn has_same_code(&self, old: FunctionId, new: FunctionId) -> bool {
        match (Outline::of(self.old.project(), old), Outline::of(self.new.project(), new)) {
            (Some(old), Some(new)) => self.renames.explain(&old, &new),
            (old, new) => old == new,
        }
    }

    /// The same for two pieces of text.
    pub fn has_same_words(&self, old: &str, new: &str) -> bool {
        let (old, new) = (words(old), words(new));
        old.len() == new.len() && old.iter().zip(new).all(|(old, new)| *old == new || self.renames.has(old, new))
    }

    /// Whether the old function used a parameter that the new one lacks.
    pub fn has_lost_input(&self, old: FunctionId, new: FunctionId) -> bool {
        let module = self.old.project().module(old.module);
        let Some((kept, syntax)) = self.parameters.get(&new).zip(module.syntax(old.index)) else { return false };
        let body = words(&module.script.text[syntax.parameter_list.end as usize..syntax.span.end as usize]);
        syntax
            .parameters
            .iter()
            .enumerate()
            .any(|(position, parameter)| !kept.contains(&position) && body.contains(&&*parameter.name.text))
    }

    /// Gives a test of the old function as one of the new.
    pub fn carried_over(&self, case: &Case, old: FunctionId, new: FunctionId) -> Case {
        let changes = Changes {
            project: self.new.project(),
            renames: &self.renames,
            files: &BTreeMap::new(),
            parameters: &self.parameters,
        };
        Rewriter::new(changes, new, self.path_now(old.module)).rewritten(case).unwrap_or_else(|| case.clone())
    }

    /// Lists what was followed.
    pub fn steps(&self) -> Vec<Step> {
        let (old, new) = (self.old.project(), self.new.project());
        let mut steps = BTreeSet::new();
        for (before, after) in self.functions.new_of.iter().chain(&self.inherited) {
            let ((old_file, old_name), (new_file, new_name)) = (place(old, *before), place(new, *after));
            if !self.old.selects(old_file) && !self.new.selects(new_file) {
                continue;
            }
            if old_name != new_name || (old_file != new_file && !self.is_single) {
                steps.insert(Step::new(StepKind::Function, (old_file, &old_name), (new_file, &new_name)));
            }
            if self.parameters.contains_key(after) {
                steps.insert(Step::new(
                    StepKind::Parameters,
                    (old_file, &signature(old, *before)),
                    (new_file, &signature(new, *after)),
                ));
            }
        }
        let globals =
            self.globals.new_of.iter().map(|(before, after)| (old.global_name(*before), new.global_name(*after)));
        let fields = self.fields.values().flatten().map(|(before, after)| (before.clone(), after.clone()));
        steps.extend(
            globals
                .chain(fields)
                .filter(|(before, after)| before != after)
                .map(|(before, after)| Step::of_name(&before, &after)),
        );
        steps.into_iter().collect()
    }
}

/// A variable that no script declares goes by its name, and a constant is no input.
fn input_counterpart(
    from: &Workspace,
    to: &Workspace,
    pairs: &FxHashMap<GlobalId, GlobalId>,
    id: GlobalId,
) -> Option<GlobalId> {
    if id.module == UNDECLARED {
        return Some(to.project().undeclared(&from.project().global_name(id)));
    }
    pairs
        .get(&id)
        .copied()
        .filter(|other| from.translation.global(id).is_input && to.translation.global(*other).is_input)
}

impl Pairing<'_> {
    /// A function of a library or of a file without tests is the one of its name in the paired file.
    pub fn old_function(&self, new: FunctionId) -> Option<FunctionId> {
        if let Some(old) = self.functions.old_of.get(&new) {
            return Some(*old);
        }
        let project = self.old.project();
        if self.new.project().is_constructor(new) {
            let class = self.old_class(self.new.project().class_of(new)?)?;
            return Some(project.class(class).constructor).filter(|old| {
                project.module(old.module).syntax(old.index).is_none()
                    == self.new.project().module(new.module).syntax(new.index).is_none()
            });
        }
        let module = project.module(*self.modules.old_of.get(&new.module)?);
        let old = project.function_named(module.origin, &module.path, &place(self.new.project(), new).1)?;
        if self.functions.new_of.contains_key(&old) { None } else { Some(old) }
    }

    pub fn old_class(&self, new: ClassId) -> Option<ClassId> {
        self.classes.old_of.get(&new).copied()
    }

    pub fn old_global(&self, new: GlobalId) -> Option<GlobalId> {
        input_counterpart(self.new, &self.old, &self.globals.old_of, new)
    }

    pub fn new_global(&self, old: GlobalId) -> Option<GlobalId> {
        input_counterpart(&self.old, self.new, &self.globals.new_of, old)
    }

    pub fn new_field(&self, old: ClassId, name: &str) -> Option<&str> {
        self.fields.get(&old)?.get(name).map(String::as_str)
    }

    /// Gives the new name of a type, a member or a function. That of a variable is in no value and no action.
    pub fn new_name(&self, old: &str) -> Option<&str> {
        let project = self.new.project();
        self.renames.find(old, |new| {
            !project
                .modules()
                .any(|module| module.global_ids().any(|id| *module.global_syntax(id.index).1.name.text == *new))
        })
    }

    pub fn parameters(&self, new: FunctionId) -> Option<&[usize]> {
        self.parameters.get(&new).map(Vec::as_slice)
    }
}
