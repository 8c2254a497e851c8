//! Where a function can be changed, and into what. One walk both lists the mutants and makes one of them.

use semipure_grammar::Script;
use semipure_grammar::ast::Span;
use semipure_purify::tree::{Expr, ExprKind, Stmt, StmtKind};
use semipure_runtime::builtins::{Family, Meaning};
use semipure_runtime::ir::Callee;
use semipure_runtime::operators::{BinaryOp, UnaryOp};
use semipure_runtime::{Data, Type, Value, format};

use super::{Kind, Mutant};

/// How the names of the built-ins that change the database begin.
const WRITES: [&str; 8] =
    ["dpSet", "dpCreate", "dpDelete", "dpCopy", "dpRename", "dpTypeCreate", "dpTypeChange", "dpTypeDelete"];

pub(super) fn list(script: &Script, statements: &mut [Stmt]) -> Vec<Mutant> {
    let mut walk = Walk::new(script, None);
    walk.statements(statements);
    walk.found
}

/// Makes the change with this number. Every statement keeps its position.
pub(super) fn apply(script: &Script, statements: &mut [Stmt], number: usize) {
    Walk::new(script, Some(number)).statements(statements);
}

struct Walk<'s> {
    script: &'s Script,
    wanted: Option<usize>,
    seen: usize,
    found: Vec<Mutant>,
    /// The simple statement or condition that the walk is in.
    statement: Span,
    /// The last statement that only wrote to the log.
    debug_output: Option<Span>,
}

impl<'s> Walk<'s> {
    fn new(script: &'s Script, wanted: Option<usize>) -> Walk<'s> {
        Walk { script, wanted, seen: 0, found: Vec::new(), statement: Span::default(), debug_output: None }
    }

    /// Whether this is the change to make. `replacement` gives the new text of `span` from the old.
    fn offer(&mut self, kind: Kind, span: Span, replacement: impl FnOnce(&str) -> String) -> bool {
        let number = self.seen;
        self.seen += 1;
        if self.wanted.is_none() {
            let original = self.text(span);
            self.found.push(Mutant {
                kind,
                line: self.script.line(span.start),
                original: one_line(original),
                replacement: one_line(&replacement(original)),
                statement_line: self.script.line(self.statement.start),
                number,
                is_in_debug_output: self.debug_output == Some(self.statement),
            });
        }
        self.wanted == Some(number)
    }

    /// Offers `new` for the operator `old`, which is the first such text in `whole` from the offset `from` on.
    fn offer_operator(&mut self, kind: Kind, whole: Span, from: u32, [old, new]: [&str; 2]) -> bool {
        self.offer(kind, whole, |text| {
            let (before, rest) = text.split_at_checked(from.saturating_sub(whole.start) as usize).unwrap_or(("", text));
            before.to_owned() + &rest.replacen(old, new, 1)
        })
    }

    fn text(&self, span: Span) -> &'s str {
        self.script.text.get(span.range()).unwrap_or_default()
    }

    fn statements(&mut self, statements: &mut [Stmt]) {
        statements.iter_mut().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &mut Stmt) {
        let span = statement.span;
        self.statement = span;
        let dropped = match &mut statement.kind {
            StmtKind::Expr(expr) => {
                self.debug_output = is_debug_output(expr).then_some(span);
                let is_write = is_database_write(expr);
                let kind = if is_write { Kind::DroppedWrite } else { Kind::DroppedStatement };
                let is_dropped = !matches!(expr.kind, ExprKind::Fail(_)) && self.offer(kind, span, |_| String::new());
                if is_write {
                    self.parts(expr)
                } else {
                    self.expr(expr)
                }
                is_dropped
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(None) => {
                self.offer(Kind::DroppedStatement, span, |_| String::new())
            }
            other => return self.compound(other),
        };
        if dropped {
            statement.kind = StmtKind::Expr(nothing(span));
        }
    }

    fn compound(&mut self, statement: &mut StmtKind) {
        match statement {
            StmtKind::Block(statements) => self.statements(statements),
            StmtKind::Declare { initial: value, .. } | StmtKind::Return(value) => {
                value.iter_mut().for_each(|value| self.expr(value))
            }
            StmtKind::If { condition, then, otherwise } => {
                self.statement = condition.span;
                self.condition(condition);
                self.statement(then);
                otherwise.iter_mut().for_each(|otherwise| self.statement(otherwise));
            }
            StmtKind::Loop { condition, step, body, .. } => {
                if let Some(condition) = condition {
                    self.statement = condition.span;
                    self.condition(condition);
                }
                if let Some(step) = step {
                    self.statement = step.span;
                    self.expr(step);
                }
                self.statement(body);
            }
            StmtKind::Switch { subject, arms } => {
                self.statement = subject.span;
                self.expr(subject);
                arms.iter_mut().for_each(|arm| self.statements(&mut arm.statements));
            }
            StmtKind::Try { body, catch, finally } => {
                [body].into_iter().chain(catch).chain(finally).for_each(|block| self.statements(block))
            }
            StmtKind::Expr(_) | StmtKind::Break | StmtKind::Continue => {}
        }
    }

    fn condition(&mut self, condition: &mut Expr) {
        // Swapping `==` and `!=` is the same mutant, and would count twice.
        let is_equality = matches!(condition.kind, ExprKind::Binary { op: BinaryOp::Equal | BinaryOp::NotEqual, .. });
        let span = condition.span;
        if !is_equality && self.offer(Kind::NegatedCondition, span, |text| format!("!({text})")) {
            let operand = Box::new(std::mem::replace(condition, nothing(span)));
            *condition = Expr { kind: ExprKind::Unary { op: UnaryOp::Not, operand }, ty: Type::Bool, span };
        }
        self.expr(condition);
    }

    fn expr(&mut self, expr: &mut Expr) {
        let span = expr.span;
        if is_database_write(expr) && self.offer(Kind::DroppedWrite, span, |_| "0".to_owned()) {
            *expr = nothing(span);
        }
        match &mut expr.kind {
            ExprKind::Constant(value) => {
                if let Some(other) = other_literal(value, self.text(span))
                    && self.offer(Kind::Constant, span, |_| format::literal(&other).unwrap_or_default())
                {
                    *value = other;
                }
            }
            ExprKind::Binary { op, left, right } | ExprKind::Assign { op: Some(op), target: left, value: right } => {
                let kind = if op.is_comparison() { Kind::Relational } else { Kind::Arithmetic };
                // Texts have no `-`: any test would notice that, and it would flatter the score.
                let joins_texts = *op == BinaryOp::Add && (is_text(left) || is_text(right));
                let other = other_operator(*op);
                if !joins_texts && self.offer_operator(kind, span, left.span.end, [op.symbol(), other.symbol()]) {
                    *op = other;
                }
            }
            ExprKind::Logical { all, left, .. } => {
                let symbols = if *all { ["&&", "||"] } else { ["||", "&&"] };
                *all ^= self.offer_operator(Kind::Logical, span, left.span.end, symbols);
            }
            ExprKind::Increment { up, prefix, target } => {
                let symbols = if *up { ["++", "--"] } else { ["--", "++"] };
                let from = if *prefix { span.start } else { target.span.end };
                *up ^= self.offer_operator(Kind::Arithmetic, span, from, symbols);
            }
            _ => {}
        }
        self.parts(expr);
    }

    fn parts(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Fail(_) => {}
            ExprKind::Field { base: inner, .. }
            | ExprKind::Unary { operand: inner, .. }
            | ExprKind::Increment { target: inner, .. }
            | ExprKind::Convert(inner)
            | ExprKind::Allocate(inner)
            | ExprKind::Address(inner)
            | ExprKind::Assumed(_, inner) => self.expr(inner),
            ExprKind::Index { base: left, index: right }
            | ExprKind::Binary { left, right, .. }
            | ExprKind::Logical { left, right, .. }
            | ExprKind::Assign { target: left, value: right, .. } => {
                self.expr(left);
                self.expr(right);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.condition(condition);
                self.expr(then);
                self.expr(otherwise);
            }
            ExprKind::Call { arguments: items, .. }
            | ExprKind::Construct { arguments: items, .. }
            | ExprKind::Sequence(items) => items.iter_mut().for_each(|item| self.expr(item)),
            ExprKind::Model(call) => {
                let packed = call.packed.iter_mut().flatten().map(|(argument, _)| argument);
                call.direct.iter_mut().chain(packed).for_each(|argument| self.expr(argument));
            }
        }
    }
}

fn nothing(span: Span) -> Expr {
    Expr { kind: ExprKind::Constant(Value::from(0)), ty: Type::Int, span }
}

fn is_text(expr: &Expr) -> bool {
    matches!(expr.ty, Type::String | Type::LangString)
}

fn is_debug_output(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Call { callee: Callee::Builtin(builtin), .. } if builtin.meaning == Meaning::DebugOutput)
}

fn is_database_write(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Model(call)
        if call.family == Family::Datapoints && WRITES.iter().any(|start| call.name.starts_with(start)))
}

fn other_operator(op: BinaryOp) -> BinaryOp {
    use BinaryOp::*;
    match op {
        Add => Subtract,
        Subtract => Add,
        Multiply => Divide,
        Divide | Remainder => Multiply,
        BitAnd => BitOr,
        BitOr | BitXor => BitAnd,
        ShiftLeft => ShiftRight,
        ShiftRight => ShiftLeft,
        Equal => NotEqual,
        NotEqual => Equal,
        Less => LessOrEqual,
        LessOrEqual => Less,
        Greater => GreaterOrEqual,
        GreaterOrEqual => Greater,
    }
}

/// `None` unless the source spells the value out, as names and the calls of models leave constants too.
fn other_literal(value: &Value, text: &str) -> Option<Value> {
    let is_number = text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    match &value.data {
        Data::Bool(flag) if text.eq_ignore_ascii_case(&flag.to_string()) => Some(Value::from(!flag)),
        Data::String(bytes) if text.starts_with('"') => Some(if bytes.is_empty() { "mutant" } else { "" }.into()),
        _ if is_number => {
            let mut operands = [value.clone(), Value::from(1)];
            semipure_runtime::Operation::Binary(BinaryOp::Add).apply(&mut Default::default(), &mut operands).ok()
        }
        _ => None,
    }
}

fn one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
