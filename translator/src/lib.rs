//! Resolved CTRL to an IR of basic blocks. Each function is translated when it is first needed.

mod anonymise;
mod evaluated;
mod lazy;
mod literals;
mod lower;
mod spellings;

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use semipure_purify::tree::Body;
use semipure_purify::{Project, UNDECLARED, World};
use semipure_runtime::ir::{Callee, Class, Function, Global, Program, Spelling};
use semipure_runtime::{ClassId, FunctionId, GlobalId, ModuleId, Type};

use crate::lazy::LazyTable;
use crate::literals::Literals;
use crate::lower::Classify;

type Evaluated = Mutex<FxHashMap<(ModuleId, String), ModuleId>>;

/// A project as a program that the interpreter can run.
pub struct Translation {
    project: Arc<Project>,
    functions: LazyTable<Function>,
    classes: LazyTable<Class>,
    globals: LazyTable<Global>,
    spellings: LazyTable<Vec<Spelling>>,
    literals: Literals,
    /// Scripts given as text, by the module that gave them.
    evaluated: Arc<Evaluated>,
}

impl Translation {
    /// Wraps a project. Nothing is translated yet.
    pub fn new(project: Project) -> Translation {
        Translation::of(Arc::new(project), Arc::default())
    }

    /// Gives another translation of the same project, in which ids mean the same. What it translates ends with it.
    pub fn afresh(&self) -> Translation {
        Translation::of(self.project.clone(), self.evaluated.clone())
    }

    fn of(project: Arc<Project>, evaluated: Arc<Evaluated>) -> Translation {
        Translation {
            project,
            functions: LazyTable::default(),
            classes: LazyTable::default(),
            globals: LazyTable::default(),
            spellings: LazyTable::default(),
            literals: Literals::default(),
            evaluated,
        }
    }

    /// Returns the project that is translated.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Translates a function without keeping it, for a caller that looks at each function once.
    pub fn translate(&self, id: FunctionId) -> Function {
        lower::function(&self.project, &self.literals, id, &self.project.bind_function(id), Classify::Yes)
    }

    /// Translates another body for a function, only to be run: its statements have no classes.
    pub fn translate_body(&self, id: FunctionId, body: &Body) -> Function {
        lower::function(&self.project, &self.literals, id, body, Classify::No)
    }

    /// The module of a script that `from` gives as text. Each text is parsed once.
    fn evaluated(&self, from: ModuleId, script: &str) -> ModuleId {
        let mut evaluated = self.evaluated.lock().unwrap_or_else(PoisonError::into_inner);
        let add = || self.project.add_evaluated(from, semipure_grammar::parse(script.to_owned()));
        *evaluated.entry((from, script.to_owned())).or_insert_with(add)
    }
}

impl Program for Translation {
    fn function(&self, id: FunctionId) -> &Function {
        self.functions.get(id.module, id.index, || self.translate(id))
    }

    fn class(&self, id: ClassId) -> &Class {
        self.classes.get(id.module, id.index, || {
            let class = self.project.class(id);
            Class {
                layout: class.layout.clone(),
                constructor: class.constructor,
                methods: class.methods.clone(),
                is_abstract: class.is_abstract,
                usable_methods: self.project.usable_methods(id),
                public_fields: class.public_fields.clone(),
            }
        })
    }

    fn global(&self, id: GlobalId) -> &Global {
        self.globals.get(id.module, id.index, || Global {
            name: self.project.global_name(id),
            ty: match self.project.global_type(id).ty {
                // Its type is unknown, not `anytype`: the value that a test gives it must not fix it. Twins do the same.
                Type::Any if id.module == UNDECLARED => Type::Mixed,
                declared => declared,
            },
            is_input: self.project.is_input(id)
                && (self.project.world() == World::Closed || !self.project.is_fixed(id)),
            initializer: lower::initializer(&self.project, &self.literals, id),
        })
    }

    fn derived_classes(&self, id: ClassId) -> Vec<ClassId> {
        self.project.derived_classes(id)
    }

    fn writers_of(&self, id: GlobalId) -> &[FunctionId] {
        self.project.writers_of(id)
    }

    fn guide(&self, words: &[&str]) -> Option<FunctionId> {
        self.project.guide(words)
    }

    fn find_callable(&self, from: ModuleId, name: &str) -> Option<Callee> {
        // A model calls by name for the script that called it, and that one knows which copy of a library is meant.
        if self.project.module(from).is_copy_of_model() {
            return None;
        }
        self.project.find_callee(from, name)
    }

    fn model(&self, name: &str) -> Option<FunctionId> {
        self.project.model_function(name)
    }

    fn is_callback(&self, name: &str) -> bool {
        self.project.is_quoted(name)
    }

    fn find_type(&self, from: ModuleId, name: &str) -> Option<Type> {
        self.project.find_type(from, name)
    }

    fn manager_global(&self, name: &str) -> GlobalId {
        self.project.undeclared(name)
    }

    fn path(&self, module: ModuleId) -> &str {
        if module == UNDECLARED { "" } else { &self.project.module(module).path }
    }

    fn spellings(&self, function: FunctionId) -> &[Spelling] {
        self.spellings.get(function.module, function.index, || spellings::of(&self.project, function)).as_slice()
    }

    fn error_position(&self, from: ModuleId, script: &str) -> Option<usize> {
        evaluated::first_error(&self.project.module(self.evaluated(from, script)).script).map(|(position, _)| position)
    }

    fn compile(&self, from: ModuleId, script: &str) -> Result<Option<FunctionId>, String> {
        let module = self.evaluated(from, script);
        match evaluated::first_error(&self.project.module(module).script) {
            Some((_, message)) => Err(message),
            None => Ok(self.project.find_function(module, "main").filter(|main| main.module == module)),
        }
    }
}
