//! The functions and variables that scripts name in strings.

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_grammar::Node;
use semipure_grammar::ast::{Expr, ExprKind};
use semipure_runtime::Type;

use super::{Origin, Project, quoted_name};

#[derive(Default)]
pub(super) struct ByName {
    /// The string literals that are a name.
    quoted: FxHashSet<Box<str>>,
    /// The types in calls of the form `addGlobal("name", INT_VAR)`. The first call for a name wins.
    added_globals: FxHashMap<Box<str>, Type>,
}

impl Project {
    /// Whether some script has this name as a string, and so may call a function through it.
    pub fn is_quoted(&self, name: &str) -> bool {
        self.by_name().quoted.contains(name)
    }

    pub(super) fn added_global_type(&self, name: &str) -> Option<Type> {
        self.by_name().added_globals.get(name).copied()
    }

    fn by_name(&self) -> &ByName {
        self.by_name.get_or_init(|| {
            let mut found = ByName::default();
            let scripts = self.modules().filter(|module| module.origin < Origin::Model);
            for node in scripts.flat_map(|module| module.script.tree.nodes()) {
                let Node::Expr(expr) = node else { continue };
                if let Some(name) = quoted_name(expr) {
                    found.quoted.insert(name.into());
                } else if let Some((name, ty)) = added_global(expr) {
                    found.added_globals.entry(name.into()).or_insert(ty);
                }
            }
            found
        })
    }
}

fn added_global(expr: &Expr) -> Option<(&str, Type)> {
    let ExprKind::Call { callee, arguments, .. } = &expr.kind else { return None };
    match (&callee.kind, arguments.as_slice()) {
        (ExprKind::Name(callee), [name, Expr { kind: ExprKind::Name(ty), .. }]) if &*callee.text == "addGlobal" => {
            Some((quoted_name(name)?, Type::of_constant(&ty.text)?))
        }
        _ => None,
    }
}
