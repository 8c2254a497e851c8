//! Static local variables. Each is a private global with a name of its own, so that tests can set and assert it.

use rustc_hash::FxHashSet;
use semipure_grammar::ast::{self, Modifier};
use semipure_grammar::{Node, Script};

/// One declaration in a function.
pub(super) struct StaticLocals {
    pub(super) function: u32,
    /// The variable `count` of the function `f` is called `f__count` here. The spans are those of the source.
    pub(super) list: ast::Declaration,
}

/// Whether a declaration in a function outlives the call. A `static const` is like any other constant.
pub(crate) fn is_static_local(list: &ast::Declaration) -> bool {
    list.modifiers.has(Modifier::Static) && !list.modifiers.has(Modifier::Const)
}

/// Looks into the `functions`, each with its index and that of its class.
pub(super) fn find<'s>(
    script: &Script,
    functions: impl Iterator<Item = (u32, Option<u32>, &'s ast::Function)>,
) -> Vec<StaticLocals> {
    let (mut found, mut taken) = (Vec::new(), FxHashSet::default());
    // Every script comes here, and few have the keyword at all.
    for (function, class, syntax) in
        functions.filter(|(.., syntax)| script.text[syntax.span.range()].contains("static"))
    {
        let class = class.map(|class| format!("{}__", script.tree.classes[class as usize].name.text));
        let owner = class.unwrap_or_default() + &syntax.name.text.replace('~', "_");
        for node in Node::Function(syntax).descendants() {
            if let Node::Declaration(list) = node
                && is_static_local(list)
            {
                let mut list = list.clone();
                for variable in &mut list.variables {
                    let mut name = format!("{owner}__{}", variable.name.text);
                    while !taken.insert(name.clone()) {
                        name.push('_');
                    }
                    variable.name.text = name.into();
                }
                found.push(StaticLocals { function, list });
            }
        }
    }
    found
}
