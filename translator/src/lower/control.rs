//! Statements.

use semipure_grammar::ast::Span;
use semipure_purify::tree::{Arm, Expr, ExprKind, Stmt, StmtKind};
use semipure_runtime::ir::{BlockId, Instruction, Operand, Slot, Terminator};
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Fault, Type, Value};

use super::Builder;
use crate::anonymise::Purpose;

pub(super) enum Enclosing {
    Loop { after: BlockId, again: BlockId },
    Switch { after: BlockId },
    Finally(Finally),
}

/// Every way out of a `try` runs its one `finally` block, after noting in `route` where to go on.
pub(super) struct Finally {
    entry: BlockId,
    route: Slot,
    exits: Vec<Exit>,
}

#[derive(Clone, Copy)]
enum Exit {
    Break,
    Continue,
    Return(Operand),
    Rethrow(Slot),
}

impl Builder<'_> {
    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Block(statements) => self.statements(statements),
            StmtKind::Declare { target, initial } => self.declaration(target, initial.as_ref(), span),
            StmtKind::Expr(expr) => {
                self.begin(span, Some(expr), Purpose::Effect);
                self.effect(expr);
            }
            StmtKind::If { condition, then, otherwise } => {
                let [no, yes] = [self.new_block(), self.new_block()];
                let after = if otherwise.is_some() { self.new_block() } else { no };
                self.condition(condition, [no, yes]);
                for (block, statement) in [(yes, Some(then)), (no, otherwise.as_ref())] {
                    if let Some(statement) = statement {
                        self.current = block;
                        self.statement(statement);
                        self.end(Terminator::Jump(after));
                    }
                }
                self.current = after;
            }
            StmtKind::Loop { condition, step, body, tests_first } => {
                self.repeat(condition.as_ref(), step.as_ref(), body, *tests_first)
            }
            StmtKind::Switch { subject, arms } => self.switch(subject, arms),
            StmtKind::Try { body, catch, finally: None } => self.guarded(body, catch.as_deref()),
            StmtKind::Try { body, catch, finally: Some(finally) } => {
                self.guarded_finally(body, catch.as_deref(), finally)
            }
            StmtKind::Return(value) => self.give_back(value.as_ref(), span),
            StmtKind::Break | StmtKind::Continue => {
                self.begin(span, None, Purpose::Effect);
                self.leave(if matches!(statement.kind, StmtKind::Break) { Exit::Break } else { Exit::Continue });
            }
        }
    }

    fn declaration(&mut self, target: &Expr, initial: Option<&Expr>, span: Span) {
        match (&target.kind, initial) {
            (ExprKind::Local(slot), None) => {
                let from = self.constant(Value::default_of(target.ty));
                self.emit(Instruction::Copy { to: *slot, from });
            }
            (_, None) => {}
            (kind, Some(initial)) => {
                self.begin(span, Some(initial), Purpose::Kept(target.ty));
                if let ExprKind::Local(slot) = kind {
                    return self.initialise(*slot, target.ty, initial);
                }
                let place = self.place(target, false);
                match &initial.kind {
                    ExprKind::Construct { class, arguments }
                        if initial.ty == target.ty && matches!(target.ty, Type::Class(_)) =>
                    {
                        let value = self.computed(|to| Instruction::Blank { to, class: *class });
                        self.emit(Instruction::Store { place: place.clone(), value });
                        self.run_constructor(*class, place, arguments);
                    }
                    _ => {
                        let value = self.value(initial);
                        self.emit(Instruction::Store { place, value });
                    }
                }
            }
        }
    }

    fn condition(&mut self, condition: &Expr, targets: [BlockId; 2]) {
        self.begin(condition.span, Some(condition), Purpose::Condition);
        let value = self.value(condition);
        self.branch(value, condition.span, targets);
    }

    fn repeat(&mut self, condition: Option<&Expr>, step: Option<&Expr>, body: &Stmt, tests_first: bool) {
        let [test, inside, after] = [self.new_block(), self.new_block(), self.new_block()];
        let again = if step.is_some() { self.new_block() } else { test };
        self.end_at(Terminator::Jump(if tests_first { test } else { inside }), test);
        match condition {
            Some(condition) => self.condition(condition, [after, inside]),
            None => self.end(Terminator::Jump(inside)),
        }
        self.current = inside;
        self.enclosing.push(Enclosing::Loop { after, again });
        self.statement(body);
        self.enclosing.pop();
        if let Some(step) = step {
            self.go_to(again);
            self.begin(step.span, Some(step), Purpose::Effect);
            self.effect(step);
        }
        self.end_at(Terminator::Jump(test), after);
    }

    fn switch(&mut self, subject: &Expr, arms: &[Arm]) {
        self.begin(subject.span, Some(subject), Purpose::Effect);
        let (held, from) = (self.lasting_slot(), self.value(subject));
        self.emit(Instruction::Copy { to: held, from });
        let bodies: Vec<_> = arms.iter().map(|arm| (self.new_block(), self.edge(arm.span))).collect();
        let after = self.new_block();
        let default = arms.iter().position(|arm| arm.label.is_none()).map(|position| bodies[position]);
        let labels: Vec<_> =
            arms.iter().zip(&bodies).filter_map(|(arm, body)| Some((arm.label.as_ref()?, *body))).collect();
        let unmatched = default.map_or((after, None), |(block, edge)| (block, Some(edge)));
        for (position, (label, (block, edge))) in labels.iter().enumerate() {
            self.begin(subject.span, Some(label), Purpose::Label(subject.ty));
            let right = self.value(label);
            let condition =
                self.computed(|to| Instruction::Binary { to, op: BinaryOp::Equal, left: Operand::Slot(held), right });
            let (next, covers) = if position + 1 == labels.len() { unmatched } else { (self.new_block(), None) };
            self.end_at(Terminator::Branch { condition, targets: [next, *block], covers: [covers, Some(*edge)] }, next);
        }
        if labels.is_empty() {
            let condition = self.constant(false);
            self.end(Terminator::Branch { condition, targets: [unmatched.0; 2], covers: [unmatched.1, None] });
        }
        self.enclosing.push(Enclosing::Switch { after });
        for (position, arm) in arms.iter().enumerate() {
            self.current = bodies[position].0;
            self.statements(&arm.statements);
            self.end(Terminator::Jump(bodies.get(position + 1).map_or(after, |next| next.0)));
        }
        self.enclosing.pop();
        self.current = after;
    }

    fn give_back(&mut self, value: Option<&Expr>, span: Span) {
        let returns = self.function.returns;
        let kept = if returns == Type::Void { Type::Any } else { returns };
        self.begin(span, value, Purpose::Kept(kept));
        let mut operand = match value {
            Some(value) => self.converted(value, kept),
            None => self.constant(Value::default_of(returns)),
        };
        if self.enclosing.iter().any(|enclosing| matches!(enclosing, Enclosing::Finally(_))) {
            let to = self.lasting_slot();
            self.emit(Instruction::Copy { to, from: operand });
            operand = Operand::Take(to);
        }
        self.leave(Exit::Return(operand));
    }

    /// Ends the current block with a way out. What follows is unreachable.
    fn leave(&mut self, exit: Exit) {
        let stops = |enclosing: &Enclosing| match enclosing {
            Enclosing::Finally(_) => !matches!(exit, Exit::Rethrow(_)),
            Enclosing::Loop { .. } => matches!(exit, Exit::Break | Exit::Continue),
            Enclosing::Switch { .. } => matches!(exit, Exit::Break),
        };
        let terminator = match (self.enclosing.iter_mut().rfind(|enclosing| stops(enclosing)), exit) {
            (Some(Enclosing::Finally(finally)), _) => {
                finally.exits.push(exit);
                let (entry, to, number) = (finally.entry, finally.route, finally.exits.len() as i32);
                let from = self.constant(number);
                self.emit(Instruction::Copy { to, from });
                Terminator::Jump(entry)
            }
            (Some(Enclosing::Loop { again, .. }), Exit::Continue) => Terminator::Jump(*again),
            (Some(Enclosing::Loop { after, .. } | Enclosing::Switch { after }), _) => Terminator::Jump(*after),
            (None, Exit::Return(value)) => Terminator::Return(value),
            (None, Exit::Rethrow(token)) => Terminator::Rethrow(token),
            (None, Exit::Break | Exit::Continue) => {
                self.emit(Instruction::Fail(Fault::Unsupported("break or continue outside a loop".to_owned())));
                Terminator::Jump(self.current)
            }
        };
        let unreachable = self.new_block();
        self.end_at(terminator, unreachable);
    }

    /// Lowers code whose exceptions go to `handler`, and ends in a block where they no longer do.
    fn handled_by(&mut self, handler: BlockId, lower: impl FnOnce(&mut Self)) {
        let outer = self.handler.replace(handler);
        let inside = self.new_block();
        self.go_to(inside);
        lower(self);
        self.handler = outer;
        let after = self.new_block();
        self.go_to(after);
    }

    fn guarded(&mut self, body: &[Stmt], catch: Option<&[Stmt]>) {
        let Some(catch) = catch else { return self.statements(body) };
        let [handler, after] = [self.new_block(), self.new_block()];
        self.handled_by(handler, |builder| builder.statements(body));
        self.end_at(Terminator::Jump(after), handler);
        self.statements(catch);
        self.go_to(after);
    }

    fn guarded_finally(&mut self, body: &[Stmt], catch: Option<&[Stmt]>, finally: &[Stmt]) {
        let [entry, handler] = [self.new_block(), self.new_block()];
        let [route, token] = [self.lasting_slot(), self.lasting_slot()];
        self.enclosing.push(Enclosing::Finally(Finally { entry, route, exits: vec![Exit::Rethrow(token)] }));
        self.handled_by(handler, |builder| builder.guarded(body, catch));
        let Some(Enclosing::Finally(Finally { exits, .. })) = self.enclosing.pop() else { unreachable!() };

        // Route 0 goes on after the statement, and route 1 is the exception.
        let from = self.constant(0);
        self.emit(Instruction::Copy { to: route, from });
        self.end_at(Terminator::Jump(entry), handler);
        self.emit(Instruction::Caught { to: token });
        let from = self.constant(1);
        self.emit(Instruction::Copy { to: route, from });
        self.go_to(entry);
        self.statements(finally);
        for (number, exit) in (1_i32..).zip(exits) {
            let right = self.constant(Value::from(number));
            let is_taken =
                self.computed(|to| Instruction::Binary { to, op: BinaryOp::Equal, left: Operand::Slot(route), right });
            self.only_if(is_taken, true, |builder| builder.leave(exit));
        }
    }
}
