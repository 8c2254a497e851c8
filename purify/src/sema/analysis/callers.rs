//! Who calls a function. The answer does not depend on which files are selected, and costs no binding.

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_grammar::Node;
use semipure_grammar::ast::{Expr, ExprKind};
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Callee;

use crate::sema::project::{Module, Origin, Project};

/// Of the functions that call one name, no more are looked at.
const MAX_CANDIDATES: usize = 200;

impl Project {
    /// Lists the user's seed functions that call it, then at most `most` others: tests first, then the nearest.
    /// A method's callers are known by its name only, so some may call another.
    pub fn callers_of(&self, id: FunctionId, most: usize) -> Vec<FunctionId> {
        let home = self.module(id.module);
        let Some(name) = home.syntax(id.index).map(|syntax| &*syntax.name.text) else { return Vec::new() };
        let class = self.class_of(id).map(|class| home.class_name(class.index));
        let may_call = |caller: &FunctionId| match class {
            Some(class) => self.class_of(*caller) != self.class_of(id) && self.module(caller.module).names_type(class),
            None => {
                *caller != id
                    && matches!(self.find_callee(caller.module, name), Some(Callee::Function(callee)) if callee == id)
            }
        };
        let rank = |caller: &FunctionId| {
            let module = self.module(caller.module);
            let shared = module.path.bytes().zip(home.path.bytes()).take_while(|(a, b)| a == b).count();
            (!module.is_guidance, !module.path.to_lowercase().contains("test"), std::cmp::Reverse(shared))
        };
        let mut candidates = self.calls_by_name().get(name).cloned().unwrap_or_default();
        candidates.sort_by_cached_key(rank);
        let is_seed = |caller: &FunctionId| self.module(caller.module).function_name(caller.index).starts_with("seed");
        let callers = candidates.into_iter().take(MAX_CANDIDATES).filter(may_call);
        let (guidance, others): (Vec<_>, Vec<_>) = callers.partition(|caller| self.module(caller.module).is_guidance);
        guidance.into_iter().filter(is_seed).chain(others.into_iter().take(most)).collect()
    }

    fn calls_by_name(&self) -> &FxHashMap<Box<str>, Vec<FunctionId>> {
        self.calls_by_name.get_or_init(|| {
            let mut callers: FxHashMap<Box<str>, Vec<FunctionId>> = FxHashMap::default();
            for module in
                self.modules().filter(|module| module.origin == Origin::Repository && module.script.label.is_none())
            {
                for (caller, syntax) in module.function_ids().filter_map(|id| Some((id, module.syntax(id.index)?))) {
                    for word in Node::Function(syntax).descendants().filter_map(called_name).collect::<FxHashSet<_>>() {
                        callers.entry(word.into()).or_default().push(caller);
                    }
                }
            }
            callers
        })
    }
}

fn called_name(node: Node<'_>) -> Option<&str> {
    let Node::Expr(expr) = node else { return None };
    match &expr.kind {
        ExprKind::New { ty, .. } => Some(&ty.name),
        ExprKind::Call { callee, .. } => match &callee.kind {
            ExprKind::Name(name) | ExprKind::Scoped { name, .. } | ExprKind::Member { name, .. } => Some(&name.text),
            _ => None,
        },
        _ => None,
    }
}

impl Module {
    /// Whether its code has this name where a class may stand.
    fn names_type(&self, wanted: &str) -> bool {
        let names = self.type_names.get_or_init(|| {
            let tree = &self.script.tree;
            let written = tree.nodes().filter_map(|node| match node {
                Node::Type(ty) => Some(&*ty.name),
                Node::Expr(Expr { kind: ExprKind::Scoped { scope, .. }, .. }) => Some(&*scope.text),
                other => called_name(other),
            });
            let heads = tree.classes.iter().flat_map(|class| [&class.name].into_iter().chain(&class.base));
            written.chain(heads.map(|name| &*name.text)).map(Box::from).collect()
        });
        names.contains(wanted)
    }
}
