//! Giving a stored test the names that its things have now.
//!
//! A name changes only where it means nothing any more and the new one does, so a test that still fits stays as it is.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use semipure_oracle::suite::{Call, Case, Input, Recipe, Reference};
use semipure_purify::{Module, Origin, Project};
use semipure_runtime::{ClassId, FunctionId, ModuleId, Type};

use super::renames::Renames;

/// All that has changed between the suite and the source.
#[derive(Clone, Copy)]
pub struct Changes<'c> {
    pub project: &'c Project,
    pub renames: &'c Renames,
    /// For each old file, those that its functions went to.
    pub files: &'c BTreeMap<String, BTreeSet<String>>,
    /// For each function that lost a parameter, the old positions of those that it kept.
    pub parameters: &'c FxHashMap<FunctionId, Vec<usize>>,
}

/// Rewrites the tests of one function.
pub struct Rewriter<'c> {
    pub(super) changes: Changes<'c>,
    pub(super) function: FunctionId,
    /// The modules of the file that the tests were stored for, and of those that its functions went to.
    former_homes: Vec<ModuleId>,
    /// What the names of the test at hand stand for, where the function does not see them.
    references: IndexMap<String, Reference>,
    /// The test's own variables, with their types.
    pub(super) variables: Vec<(String, Type)>,
    /// The old and new names that were put in.
    pub used: BTreeSet<(String, String)>,
    /// The names of globals and fields that mean nothing now, each with those that it might have become.
    pub missing: IndexMap<String, Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Global,
    Function,
    Type,
}

impl<'c> Rewriter<'c> {
    pub fn new(changes: Changes<'c>, function: FunctionId, former_path: &str) -> Rewriter<'c> {
        Rewriter {
            changes,
            function,
            former_homes: changes.successors(former_path).map(|module| module.id).collect(),
            references: IndexMap::new(),
            variables: Vec::new(),
            used: BTreeSet::new(),
            missing: IndexMap::new(),
        }
    }

    /// Gives the test as it should read now, if that differs. It stays generated or kept by hand, as it was.
    pub fn rewritten(&mut self, old: &Case) -> Option<Case> {
        let mut case = old.clone();
        self.references = std::mem::take(&mut case.given.names);
        self.relocate_references();
        self.arrangement(&mut case);
        self.expectations(&mut case);
        case.given.names = std::mem::take(&mut self.references);
        if case == *old {
            return None;
        }
        for condition in &mut case.when {
            *condition = crate::text::respelled(condition, &self.used);
        }
        Some(if old.is_unedited() { case.sealed() } else { case })
    }

    fn arrangement(&mut self, case: &mut Case) {
        let (project, given) = (self.changes.project, &mut case.given);
        self.variables.clear();
        let globals = std::mem::take(&mut given.globals).into_iter();
        given.globals = globals.map(|(name, input)| (self.name(&name, Role::Global), input)).collect();
        given.globals.values_mut().for_each(|input| _ = self.input(input));
        given.facts.values_mut().for_each(|value| *value = self.value(value));
        given.objects.values_mut().for_each(|recipe| _ = self.recipe(recipe));
        given.setup.iter_mut().for_each(|call| self.call(call));
        let this = given.this.as_mut().and_then(|recipe| self.recipe(recipe));

        let passed = given.arguments.clone();
        let classes = self.arguments(Some(self.function), &mut given.arguments);
        // A reference parameter that the call left alone is no loss.
        for (name, input) in passed.iter().filter(|(name, _)| !given.arguments.contains_key(*name)) {
            if case.expect.get(name).is_some_and(|expected| *input == Input::Value(expected.clone())) {
                case.expect.shift_remove(name);
            }
        }
        let signature = project.signature(self.function);
        let of_class = |class: ClassId| Type::Class(project.class(class).layout.class);
        for (position, (name, class)) in given.arguments.keys().zip(classes).enumerate() {
            let declared = signature.parameters.get(position).map_or(Type::Any, |parameter| parameter.ty);
            self.variables.push((name.clone(), class.map_or(declared, of_class)));
        }
        let receiver = this.or(signature.receiver).map_or(Type::Any, of_class);
        let result = if project.is_constructor(self.function) { receiver } else { signature.returns.ty };
        self.variables.extend([("this".to_owned(), receiver), (semipure_oracle::RESULT.to_owned(), result)]);
    }

    /// Gives the class of an object.
    fn input(&mut self, input: &mut Input) -> Option<ClassId> {
        match input {
            Input::Value(value) => *value = self.value(value),
            Input::Object(recipe) => return self.recipe(recipe),
            Input::Objects(recipes) => recipes.iter_mut().for_each(|recipe| _ = self.recipe(recipe)),
            Input::Made(call) => self.call(call),
        }
        None
    }

    fn recipe(&mut self, recipe: &mut Recipe) -> Option<ClassId> {
        recipe.class = self.name(&recipe.class, Role::Type);
        let id = self.find_type(&recipe.class)?.object_class()?.id;
        let class = self.changes.project.class(id);
        recipe.factory = recipe.factory.as_ref().map(|factory| self.name(factory, Role::Function));
        let maker = if recipe.factory.is_some() { None } else { Some(class.constructor) };
        self.arguments(maker, &mut recipe.arguments);
        let fields = std::mem::take(&mut recipe.fields).into_iter();
        recipe.fields = fields.map(|(name, input)| (self.field(Some(id), &name).0, input)).collect();
        recipe.fields.values_mut().for_each(|input| _ = self.input(input));
        for Call { call, arguments } in &mut recipe.calls {
            *call = self.member(call, |name| class.methods.contains_key(name));
            self.arguments(class.methods.get(call).copied(), arguments);
        }
        Some(id)
    }

    fn call(&mut self, Call { call, arguments }: &mut Call) {
        *call = self.name(call, Role::Function);
        let (module, name) = self.meaning(call);
        self.arguments(find_function(self.changes.project, module, &name), arguments);
    }

    /// Leaves out those of parameters that are gone, and gives the class of each that is an object.
    fn arguments(
        &mut self,
        callee: Option<FunctionId>,
        arguments: &mut IndexMap<String, Input>,
    ) -> Vec<Option<ClassId>> {
        let syntax = callee.and_then(|callee| self.changes.project.module(callee.module).syntax(callee.index));
        if let Some(kept) = callee.and_then(|callee| self.changes.parameters.get(&callee)) {
            let all = std::mem::take(arguments).into_iter().enumerate();
            *arguments = all.filter(|(position, _)| kept.contains(position)).map(|(_, argument)| argument).collect();
        } else if let Some(syntax) = syntax
            && callee != Some(self.function)
            && syntax.variadic.is_none()
            && arguments.len() > syntax.parameters.len()
            && syntax.parameters.iter().all(|parameter| arguments.contains_key(&*parameter.name.text))
        {
            // The suite has no signature of a function without tests, but the arguments have its old names.
            arguments.retain(|name, _| syntax.parameters.iter().any(|parameter| *parameter.name.text == *name));
        }
        arguments.values_mut().map(|input| self.input(input)).collect()
    }

    /// Gives the name by which the test now reaches what it called `old`.
    pub(super) fn name(&mut self, old: &str, role: Role) -> String {
        let (project, home) = (self.changes.project, self.function.module);
        if self.references.contains_key(old) {
            return old.to_owned();
        }
        let spellings = self.changes.renames.spellings(old);
        let is_hidden = |name: &str| self.variables.iter().any(|(variable, _)| variable == name);
        if let Some(new) = spellings.iter().find(|name| !is_hidden(name) && self.find(home, name, role).is_some()) {
            self.note(old, new);
            return new.clone();
        }
        let elsewhere = self.former_homes.iter().flat_map(|module| spellings.iter().map(move |name| (*module, name)));
        let mut found = elsewhere.filter_map(|(module, name)| Some((self.find(module, name, role)?, name)));
        if let Some((module, name)) = found.next() {
            let alias = name.replace("::", "_");
            self.references.insert(alias.clone(), reference(project.module(module), name));
            self.note(old, name);
            return alias;
        }
        if role == Role::Global {
            let globals = project.module(home).global_ids().filter(|id| project.is_input(*id));
            self.missing.entry(old.to_owned()).or_insert_with(|| globals.map(|id| project.global_name(id)).collect());
        }
        old.to_owned()
    }

    /// Gives the name of a field, and its type. Without a class, any field may be meant.
    pub(super) fn field(&mut self, class: Option<ClassId>, old: &str) -> (String, Option<Type>) {
        let project = self.changes.project;
        let Some(class) = class else {
            let is_field = |name: &str| super::renames::is_any_member(project, name);
            let is_renamed = self.changes.renames.of(old).next().is_some();
            return (if is_renamed { self.member(old, is_field) } else { old.to_owned() }, None);
        };
        let fields = &project.class(class).layout.fields;
        let type_of = |name: &str| fields.iter().rev().find(|(field, _)| field == name).map(|(_, ty)| *ty);
        let new = self.member(old, |name| type_of(name).is_some());
        let ty = type_of(&new);
        if ty.is_none() {
            self.missing.entry(new.clone()).or_insert_with(|| fields.iter().map(|(name, _)| name.clone()).collect());
        }
        (new, ty)
    }

    pub(super) fn member(&mut self, old: &str, exists: impl Fn(&str) -> bool) -> String {
        let new = if exists(old) { old } else { self.changes.renames.find(old, exists).unwrap_or(old) };
        self.note(old, new);
        new.to_owned()
    }

    pub(super) fn note(&mut self, old: &str, new: &str) {
        for (old, new) in old.split("::").zip(new.split("::")).filter(|(old, new)| old != new) {
            self.used.insert((old.to_owned(), new.to_owned()));
        }
    }

    /// Points each of the test's references at the file that has its thing now.
    fn relocate_references(&mut self) {
        let project = self.changes.project;
        for position in 0..self.references.len() {
            let old = self.references[position].clone();
            let Some(file) = &old.file else { continue };
            let declarer = |from: ModuleId, name: &str| {
                let mut found = [Role::Global, Role::Function, Role::Type]
                    .into_iter()
                    .filter_map(|role| self.find(from, name, role));
                found.next().map(|module| project.module(module))
            };
            let in_place = self.module_of(&old).and_then(|module| declarer(module, &old.name));
            if in_place.is_some_and(|module| module.path == *file) {
                continue;
            }
            let spellings = self.changes.renames.spellings(&old.name);
            let mut homes: Vec<_> = self.changes.successors(file).collect();
            homes.sort_by_key(|module| module.script.label != old.script);
            let homes = homes.into_iter().map(|module| module.id).chain([self.function.module]);
            let mut places = homes.flat_map(|module| spellings.iter().map(move |name| (module, name)));
            if let Some(new) = places.find_map(|(module, name)| Some(reference(declarer(module, name)?, name))) {
                self.note(&old.name, &new.name);
                self.references[position] = new;
            }
        }
    }

    /// Gives the module to look a name of the test up in, and the name that it has there.
    pub(super) fn meaning(&self, name: &str) -> (ModuleId, String) {
        match self.references.get(name).and_then(|reference| Some((self.module_of(reference)?, reference))) {
            Some((module, reference)) => (module, reference.name.clone()),
            None => (self.function.module, name.to_owned()),
        }
    }

    pub(super) fn find_type(&self, name: &str) -> Option<Type> {
        let (module, name) = self.meaning(name);
        let others = self.references.values().filter_map(|reference| self.module_of(reference));
        [module].into_iter().chain(others).find_map(|module| self.changes.project.find_type(module, &name))
    }

    fn module_of(&self, reference: &Reference) -> Option<ModuleId> {
        let mut modules = modules_at(self.changes.project, reference.file.as_deref()?);
        modules.find(|module| module.script.label == reference.script).map(|module| module.id)
    }

    /// Gives the module that declares what `from` sees under a name.
    fn find(&self, from: ModuleId, name: &str, role: Role) -> Option<ModuleId> {
        let project = self.changes.project;
        match (role, name.split_once("::")) {
            (Role::Function, _) => find_function(project, from, name).map(|function| function.module),
            (Role::Global, None) => project.find_global(from, name).map(|global| global.module),
            (Role::Global, Some((class, _))) => {
                let module = project.find_type(from, class)?.object_class()?.id.module;
                project.module(module).global_ids().find(|id| project.global_name(*id) == name).map(|id| id.module)
            }
            (Role::Type, _) => {
                Some(project.find_type(from, name)?.object_class().map_or(from, |class| class.id.module))
            }
        }
    }
}

impl<'c> Changes<'c> {
    /// The modules of a file, and of the files that its functions went to.
    fn successors(self, path: &str) -> impl Iterator<Item = &'c Module> + use<'c> {
        let paths = [path].into_iter().chain(self.files.get(path).into_iter().flatten().map(String::as_str));
        paths.flat_map(|path| modules_at(self.project, path)).collect::<Vec<_>>().into_iter()
    }
}

/// A reference does not say whether its file is the repository's or a library's.
fn modules_at<'p>(project: &'p Project, path: &str) -> impl Iterator<Item = &'p Module> + use<'p> {
    let mut modules = project.modules_of(Origin::Repository, path);
    if modules.is_empty() {
        modules = project.files().find(|(file, _)| file.path == path).map_or(&[], |(_, modules)| modules);
    }
    modules.iter().map(|id| project.module(*id))
}

pub(super) fn find_function(project: &Project, from: ModuleId, name: &str) -> Option<FunctionId> {
    match name.split_once("::") {
        Some((class, method)) => {
            project.class(project.find_type(from, class)?.object_class()?.id).methods.get(method).copied()
        }
        None => project.find_function(from, name),
    }
}

fn reference(module: &Module, name: &str) -> Reference {
    Reference { name: name.to_owned(), file: Some(module.path.clone()), script: module.script.label.clone() }
}
