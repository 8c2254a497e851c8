//! Which globals are constants, and which are inputs of a test.

use rustc_hash::FxHashSet;
use semipure_runtime::{FunctionId, GlobalId, Type};

use crate::sema::bind::mentions::Mentions;
use crate::sema::project::{Origin, Project, UNDECLARED};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Function(FunctionId),
    Initializer(GlobalId),
}

impl Project {
    /// Whether it is declared `const` and its value depends on nothing outside.
    pub fn is_constant(&self, id: GlobalId) -> bool {
        self.is_declared_const(id)
            && *self.module(id.module).globals[id.index as usize]
                .is_constant
                .get_or_init(|| self.follows_from(id, Project::is_declared_const))
    }

    /// Whether twins take it as a parameter, so that a test can set it: any global but a constant or a model's state.
    pub fn is_input(&self, id: GlobalId) -> bool {
        id.module == UNDECLARED || (self.module(id.module).origin != Origin::Model && !self.is_constant(id))
    }

    /// Whether it always has its first value, and that is known, though it may not be declared `const`.
    /// Generated tests leave such a global alone, so that changing its value fails them.
    pub fn is_fixed(&self, id: GlobalId) -> bool {
        self.keeps_first_value(id) && self.has_pure_initializer(id)
    }

    /// Whether its first value follows from globals that never change, and from nothing else.
    pub fn has_pure_initializer(&self, id: GlobalId) -> bool {
        self.follows_from(id, Project::keeps_first_value)
    }

    fn keeps_first_value(&self, id: GlobalId) -> bool {
        if id.module == UNDECLARED || self.module(id.module).origin >= Origin::Model {
            return self.is_declared_const(id);
        }
        let has_initializer = self.module(id.module).global_syntax(id.index).1.initial.is_some();
        self.is_declared_const(id)
            || (has_initializer && is_plain_value(self.global_type(id).ty) && !self.is_written(id))
    }

    /// Whether its initialiser is pure, and reads only globals that are `is_steady` and of which the same holds.
    fn follows_from(&self, id: GlobalId, is_steady: fn(&Project, GlobalId) -> bool) -> bool {
        let mut pending = vec![Item::Initializer(id)];
        let mut seen: FxHashSet<Item> = pending.iter().copied().collect();
        while let Some(item) = pending.pop() {
            let mentions: Mentions = match item {
                Item::Function(function) => self.bind_function(function).mentions,
                Item::Initializer(global) => self.bind_initializer(global).mentions,
            };
            let reads_variable = mentions.globals.iter().any(|used| !is_steady(self, used.global));
            let runs_unknown_code = mentions.runs_fixed_signatures || mentions.is_incomplete();
            if reads_variable || runs_unknown_code || !mentions.outside.is_empty() {
                return false;
            }
            let callees = mentions.calls.iter().map(|call| Item::Function(call.function));
            let next = callees.chain(mentions.globals.iter().map(|used| Item::Initializer(used.global)));
            pending.extend(next.filter(|item| seen.insert(*item)));
        }
        true
    }
}

/// An object or the target of a pointer can change without a write to the variable.
fn is_plain_value(ty: Type) -> bool {
    ty.element().map_or(!matches!(ty, Type::Class(_) | Type::Pointer(_)), is_plain_value)
}
