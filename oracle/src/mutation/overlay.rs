//! A program with one function replaced.

use semipure_runtime::ir::{Callee, Class, Function, Global, Program};
use semipure_runtime::{ClassId, FunctionId, GlobalId, ModuleId, Type};
use semipure_translator::Translation;

pub struct Mutated<'t> {
    pub(super) original: &'t Translation,
    pub(super) function: Function,
}

impl Program for Mutated<'_> {
    fn function(&self, id: FunctionId) -> &Function {
        if id == self.function.id { &self.function } else { self.original.function(id) }
    }

    fn class(&self, id: ClassId) -> &Class {
        self.original.class(id)
    }

    fn global(&self, id: GlobalId) -> &Global {
        self.original.global(id)
    }

    fn derived_classes(&self, id: ClassId) -> Vec<ClassId> {
        self.original.derived_classes(id)
    }

    fn writers_of(&self, id: GlobalId) -> &[FunctionId] {
        self.original.writers_of(id)
    }

    fn guide(&self, words: &[&str]) -> Option<FunctionId> {
        self.original.guide(words)
    }

    fn find_callable(&self, from: ModuleId, name: &str) -> Option<Callee> {
        self.original.find_callable(from, name)
    }

    fn model(&self, name: &str) -> Option<FunctionId> {
        self.original.model(name)
    }

    fn is_callback(&self, name: &str) -> bool {
        self.original.is_callback(name)
    }

    fn find_type(&self, from: ModuleId, name: &str) -> Option<Type> {
        self.original.find_type(from, name)
    }

    fn manager_global(&self, name: &str) -> GlobalId {
        self.original.manager_global(name)
    }

    fn compile(&self, from: ModuleId, script: &str) -> Result<Option<FunctionId>, String> {
        self.original.compile(from, script)
    }
}
