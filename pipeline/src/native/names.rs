//! The names that only an installation can tell about.

use std::collections::BTreeSet;

use semipure_grammar::Node;
use semipure_grammar::ast::ExprKind;
use semipure_oracle::native::Record;
use semipure_purify::{Origin, UNDECLARED};
use semipure_runtime::builtins::{self, Behaviour, Family};

use crate::workspace::Workspace;

#[derive(Default)]
pub(super) struct Names {
    /// The built-ins that twins and models call, and the functions that nothing defines.
    pub functions: BTreeSet<String>,
    /// The variables and constants that nothing declares.
    pub variables: BTreeSet<String>,
}

impl Names {
    pub fn of(workspace: &Workspace) -> Names {
        let (project, mut names) = (workspace.project(), Names::default());
        let models = project.modules().filter(|module| module.origin == Origin::Model);
        for module in models.chain(workspace.modules().into_iter().map(|id| project.module(id))) {
            let called = module.script.tree.nodes().filter_map(called_name);
            names.functions.extend(called.filter(|name| stays_in_twins(name)).map(str::to_owned));
        }
        for mentions in workspace.functions().into_iter().map(|id| project.bind_function(id).mentions) {
            let undefined = mentions.outside.iter().filter(|call| call.family == Family::External);
            names.functions.extend(undefined.map(|call| call.name.to_string()).filter(|name| is_plain(name)));
            let undeclared = mentions.globals.iter().filter(|used| used.global.module == UNDECLARED);
            let undeclared = undeclared.map(|used| project.global_name(used.global));
            names.variables.extend(undeclared.filter(|name| is_plain(name) && builtins::constant(name).is_none()));
        }
        names
    }
}

/// Lists the built-ins that the installation was asked for and lacks.
pub(super) fn missing_builtins(record: &Record) -> Vec<&str> {
    let missing = record.functions().iter().filter(|(name, exists)| !**exists && stays_in_twins(name));
    missing.map(|(name, _)| name.as_str()).collect()
}

fn called_name<'t>(node: Node<'t>) -> Option<&'t str> {
    let Node::Expr(call) = node else { return None };
    let ExprKind::Call { callee, .. } = &call.kind else { return None };
    if let ExprKind::Name(name) = &callee.kind { Some(&name.text) } else { None }
}

/// The keyword `throw` is written like a call, and the helpers of our own runtime start with `sp_`.
fn stays_in_twins(name: &str) -> bool {
    let is_kept = |behaviour: &Behaviour| matches!(behaviour, Behaviour::Pure(_) | Behaviour::Machine(_, None));
    name != "throw" && !name.starts_with("sp_") && builtins::find(name).is_some_and(|it| is_kept(&it.behaviour))
}

fn is_plain(name: &str) -> bool {
    name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
