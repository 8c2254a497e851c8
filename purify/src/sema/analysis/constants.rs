//! Which globals are constants, and which are inputs of a test.

use rustc_hash::FxHashSet;
use semipure_runtime::{FunctionId, GlobalId};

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
                .get_or_init(|| self.has_pure_initializer(id))
    }

    /// Whether a test sets it: any global but a constant or the state of a model.
    pub fn is_input(&self, id: GlobalId) -> bool {
        id.module == UNDECLARED || (self.module(id.module).origin != Origin::Model && !self.is_constant(id))
    }

    /// Whether its first value follows from constants alone.
    pub fn has_pure_initializer(&self, id: GlobalId) -> bool {
        let mut pending = vec![Item::Initializer(id)];
        let mut seen: FxHashSet<Item> = pending.iter().copied().collect();
        while let Some(item) = pending.pop() {
            let mentions: Mentions = match item {
                Item::Function(function) => self.bind_function(function).mentions,
                Item::Initializer(global) => self.bind_initializer(global).mentions,
            };
            let reads_variable = mentions.globals.iter().any(|used| !self.is_declared_const(used.global));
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
