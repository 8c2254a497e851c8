//! Prints trees compactly, with every grouping made explicit.

use semipure_grammar::Script;
use semipure_grammar::ast::*;

/// One line per item, kind by kind, then one per error.
pub fn script(script: &Script) -> String {
    let tree = &script.tree;
    let mut lines = Vec::new();
    lines.extend(tree.uses.iter().map(|uses| format!("uses {}", uses.library)));
    lines.extend(tree.directives.iter().map(directive));
    lines.extend(tree.enums.iter().map(|it| format!("enum {} {{{}}}", it.name.text, list(&it.variants, variable))));
    lines.extend(tree.variables.iter().map(declaration));
    for class in &tree.classes {
        let kind = if class.is_struct { "struct" } else { "class" };
        lines.push(format!("{kind} {}{}", class.name.text, optional(" : ", &class.base, |base| base.text.to_string())));
        let members = class.events.iter().map(directive).chain(class.fields.iter().map(declaration));
        lines.extend(members.chain(class.methods.iter().map(function)).map(|member| format!("- {member}")));
    }
    lines.extend(tree.functions.iter().map(function));
    lines.extend(tree.skipped.iter().map(|span| format!("skipped {}", &script.text[span.range()])));
    lines.extend(script.errors.iter().map(|error| format!("error {error}")));
    lines.join("\n")
}

#[track_caller]
pub fn check(source: &str, expected: &[&str]) {
    assert_eq!(script(&semipure_grammar::parse(source.to_owned())), expected.join("\n"));
}

fn list<T>(items: &[T], print: fn(&T) -> String) -> String {
    items.iter().map(print).collect::<Vec<_>>().join(", ")
}

fn optional<T>(prefix: &str, item: &Option<T>, print: impl Fn(&T) -> String) -> String {
    item.as_ref().map_or_else(String::new, |item| format!("{prefix}{}", print(item)))
}

fn directive(it: &Directive) -> String {
    format!("{} {}", it.keyword, it.name.text)
}

fn type_name(ty: &TypeName) -> String {
    format!("{}{}", ty.name, optional("<", &ty.argument, |inner| type_name(inner) + ">"))
}

fn prefix(modifiers: &Modifiers, ty: &Option<TypeName>) -> String {
    let words: Vec<_> = modifiers.0.iter().map(|(modifier, _)| format!("{modifier:?} ").to_lowercase()).collect();
    words.concat() + &optional("", ty, |ty| type_name(ty) + " ")
}

fn variable(it: &Variable) -> String {
    format!("{}{}", it.name.text, optional(" = ", &it.initial, expression))
}

fn declaration(it: &Declaration) -> String {
    format!("var {}{};", prefix(&it.modifiers, &it.ty), list(&it.variables, variable))
}

fn parameter(it: &Parameter) -> String {
    let (constant, reference) = (if it.is_const { "const " } else { "" }, if it.by_reference { "&" } else { "" });
    let ty = prefix(&Modifiers::default(), &it.ty);
    format!("{constant}{ty}{reference}{}{}", it.name.text, optional(" = ", &it.default, expression))
}

fn function(it: &Function) -> String {
    let body = match &it.body {
        Body::Block(body) => block(body),
        Body::Absent => "absent".to_owned(),
        Body::Broken(error) => format!("broken by {error}"),
    };
    let locks = if it.locks.is_empty() { String::new() } else { format!(" locks {}", list(&it.locks, expression)) };
    let parameters = list(&it.parameters, parameter) + &optional(" ...", &it.variadic, |_| String::new());
    let base = optional(" : ", &it.base_call, expression);
    format!("fn {}{}({parameters}){base}{locks} {body}", prefix(&it.modifiers, &it.returns), it.name.text)
}

pub fn statements(all: &[Stmt]) -> String {
    all.iter().map(statement).collect::<Vec<_>>().join(" ")
}

fn block(it: &Block) -> String {
    format!("{{{}}}", statements(&it.statements))
}

fn arm(it: &Arm) -> String {
    format!("{}: {}", it.label.as_ref().map_or("default".to_owned(), expression), statements(&it.statements))
}

fn statement(it: &Stmt) -> String {
    match &it.kind {
        StmtKind::Empty => ";".to_owned(),
        StmtKind::Block(inner) => block(inner),
        StmtKind::Declaration(inner) => declaration(inner),
        StmtKind::Expr(inner) => expression(inner) + ";",
        StmtKind::If { condition, then, otherwise } => {
            let otherwise = optional(" else ", otherwise, |it| statement(it));
            format!("[if {} {}{otherwise}]", expression(condition), statement(then))
        }
        StmtKind::While { condition, body } => format!("[while {} {}]", expression(condition), statement(body)),
        StmtKind::DoWhile { body, condition } => format!("[do {} while {}]", statement(body), expression(condition)),
        StmtKind::For { start, condition, step, body } => {
            let start = optional(" from ", start, |it| statement(it));
            let (condition, step) = (optional(" while ", condition, expression), optional(" step ", step, expression));
            format!("[for{start}{condition}{step} {}]", statement(body))
        }
        StmtKind::Switch { subject, arms } => format!("[switch {} {}]", expression(subject), list(arms, arm)),
        StmtKind::Try { body, catch, finally } => {
            format!(
                "[try {}{}{}]",
                block(body),
                optional(" catch ", catch, block),
                optional(" finally ", finally, block)
            )
        }
        StmtKind::Synchronized { locks, body } => format!("[lock {} {}]", list(locks, expression), statement(body)),
        StmtKind::Return(value) => format!("return{};", optional(" ", value, expression)),
        StmtKind::Break => "break;".to_owned(),
        StmtKind::Continue => "continue;".to_owned(),
    }
}

fn literal(it: &Literal) -> String {
    match it {
        Literal::Integer { value, unsigned, long, decimal } => {
            let flags = [(*unsigned, "u"), (*long, "l"), (!decimal, "#")];
            flags.iter().filter(|(is_set, _)| *is_set).fold(value.to_string(), |text, (_, flag)| text + flag)
        }
        Literal::Float(value) => format!("{value:?}"),
        Literal::Char(byte) => format!("'{}'", byte.escape_ascii()),
        Literal::String(bytes) => format!("\"{}\"", bytes.escape_ascii()),
    }
}

pub fn expression(it: &Expr) -> String {
    let e = expression;
    match &it.kind {
        ExprKind::Literal(value) => literal(value),
        ExprKind::Name(name) | ExprKind::Dollar(name) => name.text.to_string(),
        ExprKind::Scoped { scope, name } => format!("{}::{}", scope.text, name.text),
        ExprKind::Unary { op, operand } => format!("({op:?} {})", e(operand)),
        ExprKind::Binary { op, left, right } => format!("({} {op:?} {})", e(left), e(right)),
        ExprKind::Assign { op, target, value } => {
            format!("({} {}= {})", e(target), optional("", op, |op| format!("{op:?}")), e(value))
        }
        ExprKind::Step { up, prefix, target } => {
            let step = if *up { "++" } else { "--" };
            if *prefix { format!("({step}{})", e(target)) } else { format!("({}{step})", e(target)) }
        }
        ExprKind::Conditional { condition, then, otherwise } => {
            format!("({} ? {} : {})", e(condition), e(then), e(otherwise))
        }
        ExprKind::Cast { ty, operand } => format!("({} as {})", e(operand), type_name(ty)),
        ExprKind::Index { base, index } => format!("{}[{}]", e(base), e(index)),
        ExprKind::Member { base, name } => format!("{}.{}", e(base), name.text),
        ExprKind::Call { callee, arguments, .. } => format!("{}({})", e(callee), list(arguments, e)),
        ExprKind::New { ty, arguments } => format!("(new {}({}))", type_name(ty), list(arguments, e)),
        ExprKind::Sequence(all) => format!("({})", list(all, e)),
    }
}
