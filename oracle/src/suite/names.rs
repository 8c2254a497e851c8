//! Between the names in a stored test and the things in a project. A name means what the tested function sees under it,
//! unless the test says otherwise.

use indexmap::IndexMap;
use semipure_purify::{Module, Origin, Project, UNDECLARED};
use semipure_runtime::{ClassId, FunctionId, GlobalId, ModuleId, Type, builtins};

use crate::suite::Reference;
use crate::suite::expression::Environment;

/// The name of the call's result in a test.
pub const RESULT: &str = "result";
/// The name of the object that a method is called on.
pub(crate) const THIS: &str = "this";

pub(crate) struct Names<'p> {
    pub project: &'p Project,
    home: ModuleId,
    pub references: IndexMap<String, Reference>,
}

impl<'p> Names<'p> {
    pub fn new(project: &'p Project, home: ModuleId, references: IndexMap<String, Reference>) -> Names<'p> {
        Names { project, home, references }
    }

    /// A name that nothing declares is a variable too, as `addGlobal` may make it.
    pub fn global(&self, name: &str) -> Option<GlobalId> {
        let project = self.project;
        let within = |module: &Module, name: &str| module.global_ids().find(|id| project.global_name(*id) == name);
        if let Some(reference) = self.references.get(name) {
            let undeclared = || reference.file.is_none().then(|| project.undeclared(&reference.name));
            return undeclared().or_else(|| within(self.module(reference)?, &reference.name));
        }
        let declared = match name.split_once("::") {
            Some((class, _)) => self.class(class).and_then(|class| within(project.module(class.module), name)),
            None => project.find_global(self.home, name),
        };
        declared.or_else(|| Some(project.undeclared(name)))
    }

    /// Like [`Names::global`], but a predefined constant is no variable.
    pub fn variable_named(&self, name: &str) -> Option<GlobalId> {
        let is_predefined = matches!(name, "true" | "TRUE" | "false" | "FALSE" | "nullptr")
            || (builtins::constant(name).is_some() && !builtins::constant_varies(name));
        let is_variant =
            name.split_once("::").is_some_and(|(scope, _)| matches!(self.find_type(scope), Some(Type::Enum(_))));
        self.global(name).filter(|id| id.module != UNDECLARED || !(is_predefined || is_variant))
    }

    pub fn class(&self, name: &str) -> Option<ClassId> {
        Some(self.find_type(name)?.object_class()?.id)
    }

    /// A free function, or a static method as `Class::f`.
    pub fn function(&self, name: &str) -> Option<FunctionId> {
        let project = self.project;
        match (self.references.get(name), name.split_once("::")) {
            (Some(reference), _) => {
                let module = self.module(reference)?;
                module.function_ids().find(|id| module.function_name(id.index) == reference.name)
            }
            (None, Some((class, method))) => project.class(self.class(class)?).methods.get(method).copied(),
            (None, None) => project.find_function(self.home, name),
        }
    }

    /// `hidden` tells the names that the test's own variables have.
    pub fn name_global(&mut self, id: GlobalId, hidden: &dyn Fn(&str) -> bool) -> String {
        self.name(self.project.global_name(id), id.module, hidden, |names, name| names.global(name) == Some(id))
    }

    pub fn name_class(&mut self, id: ClassId) -> String {
        let name = self.project.class(id).layout.class.name.clone();
        self.name(name, id.module, &|_| false, |names, name| names.class(name) == Some(id))
    }

    pub fn name_function(&mut self, id: FunctionId) -> String {
        let name = self.project.module(id.module).function_name(id.index);
        self.name(name, id.module, &|_| false, |names, name| names.function(name) == Some(id))
    }

    fn name(
        &mut self,
        name: String,
        module: ModuleId,
        hidden: &dyn Fn(&str) -> bool,
        means_it: impl Fn(&Names, &str) -> bool,
    ) -> String {
        if !hidden(&name) && means_it(self, &name) {
            return name;
        }
        let module = (module != UNDECLARED).then(|| self.project.module(module));
        let (file, script) = (module.map(|it| it.path.clone()), module.and_then(|it| it.script.label.clone()));
        let reference = Reference { name: name.clone(), file, script };
        if let Some((alias, _)) = self.references.iter().find(|(_, known)| **known == reference) {
            return alias.clone();
        }
        // The plain name stays free for what the tested function sees under it.
        let sees_another = self.project.find_global(self.home, &name).is_some();
        let is_taken =
            |alias: &str| hidden(alias) || self.references.contains_key(alias) || (sees_another && alias == name);
        let alias = unique(&name.replace("::", "_"), is_taken);
        self.references.insert(alias.clone(), reference);
        alias
    }

    fn module(&self, reference: &Reference) -> Option<&'p Module> {
        let (project, path) = (self.project, reference.file.as_deref()?);
        let elsewhere = || project.files().find(|(file, _)| file.path == path).map(|(_, modules)| modules);
        let modules = match project.modules_of(Origin::Repository, path) {
            [] => elsewhere()?,
            found => found,
        };
        modules.iter().map(|id| project.module(*id)).find(|module| module.script.label == reference.script)
    }
}

impl Environment for Names<'_> {
    fn find_type(&self, name: &str) -> Option<Type> {
        if let Some(reference) = self.references.get(name) {
            return self.project.find_type(self.module(reference)?.id, &reference.name);
        }
        let others = self.references.values().filter_map(|reference| Some(self.module(reference)?.id));
        [self.home].into_iter().chain(others).find_map(|module| self.project.find_type(module, name))
    }
}

/// `name`, or else the first of `name_2`, `name_3`... that is free.
pub(crate) fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|candidate| !is_taken(candidate)).unwrap_or_default()
}

/// The letters and digits of `text`, with one `_` for each run of anything else.
pub(crate) fn identifier(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}
