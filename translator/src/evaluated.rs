//! What WinCC OA refuses in a script that is given as text.

use semipure_grammar::ast::{Function, Stmt, StmtKind};
use semipure_grammar::{Node, Script};

/// The first syntax error, with its offset in characters.
pub(crate) fn first_error(script: &Script) -> Option<(usize, String)> {
    if let Some(error) = script.errors.first() {
        let earlier_lines = script.text.split_inclusive('\n').take(error.line as usize - 1);
        let line_start: usize = earlier_lines.map(|line| line.chars().count()).sum();
        return Some((line_start + error.column as usize - 1, error.message.clone()));
    }
    let semicolon = script.tree.functions.iter().find_map(bare_return)?.span.end as usize - 1;
    Some((script.text[..semicolon].chars().count(), "this function must return a value".to_owned()))
}

/// A `return;` in a function that has a type.
fn bare_return(function: &Function) -> Option<&Stmt> {
    function.returns.as_ref().filter(|ty| &*ty.name != "void")?;
    Node::Function(function).descendants().find_map(|node| match node {
        Node::Stmt(statement @ Stmt { kind: StmtKind::Return(None), .. }) => Some(statement),
        _ => None,
    })
}
