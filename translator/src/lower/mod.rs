//! From the resolved tree to basic blocks.

mod calls;
mod control;
mod expressions;

use semipure_grammar::ast::Span;
use semipure_purify::tree::{Body, Expr};
use semipure_purify::{Module, Origin, Project, UNDECLARED, World};
use semipure_runtime::ir::{Block, BlockId, Function, Instruction, LazyCode, Operand, Parameter, Slot, Terminator};
use semipure_runtime::{ErrorKind, FunctionId, GlobalId, ModuleId, Type, Value, builtins};

use crate::anonymise::{self, Purpose};
use crate::literals::Literals;

/// Whether statements get the classes that confidence is computed from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Classify {
    Yes,
    No,
}

struct Builder<'t> {
    project: &'t Project,
    literals: &'t Literals,
    module: &'t Module,
    function: Function,
    classify: Classify,
    /// Which slots may hold a reference.
    references: Vec<bool>,
    current: BlockId,
    handler: Option<BlockId>,
    /// The loops, switches and `finally`s around the current statement, innermost last.
    enclosing: Vec<control::Enclosing>,
    /// Temporaries of finished statements.
    free: Vec<Slot>,
    in_use: Vec<Slot>,
}

pub(crate) fn function(
    project: &Project,
    literals: &Literals,
    id: FunctionId,
    body: &Body,
    classify: Classify,
) -> Function {
    let (module, signature) = (project.module(id.module), project.signature(id));
    let mut builder = Builder::new(project, literals, id, module.function_name(id.index), signature.returns.ty);
    builder.function.line = module.function_line(id.index);
    builder.function.receiver = signature.receiver;
    builder.function.variadic = module.syntax(id.index).is_some_and(|syntax| syntax.variadic.is_some());
    if classify == Classify::No {
        builder.classify = classify;
    }
    builder.body(body);
    // Functions stay in memory to the end, and most blocks are far shorter than a list's least capacity.
    builder.function.blocks.iter_mut().for_each(|block| block.instructions.shrink_to_fit());
    builder.function.blocks.shrink_to_fit();
    builder.function.statements.iter_mut().for_each(|statement| statement.operations.shrink_to_fit());
    builder.function
}

pub(crate) fn initializer(project: &Project, literals: &Literals, id: GlobalId) -> Function {
    let (name, ty) = (project.global_name(id), project.global_type(id).ty);
    let module = if id.module == UNDECLARED { ModuleId(0) } else { id.module };
    let mut builder = Builder::new(project, literals, FunctionId::of_initializer(module), name.clone(), ty);
    builder.function.is_model = id.module != UNDECLARED && builder.function.is_model;
    let is_closed = project.world() == World::Closed;
    if id.module != UNDECLARED && (is_closed || project.has_pure_initializer(id)) {
        builder.body(&project.bind_initializer(id));
        return builder.function;
    }
    // In a test, what cannot be known starts blank, and the generator takes it from there.
    let value = match ty {
        _ if is_closed => {
            builder
                .emit(Instruction::Fail(ErrorKind::UndefinedName.fault(format!("the variable {name} is not defined"))));
            builder.constant(Value::EMPTY)
        }
        Type::Class(class) => builder.computed(|to| Instruction::Blank { to, class: class.id }),
        _ => builder.constant(builtins::constant(&name).unwrap_or_else(|| Value::default_of(ty))),
    };
    builder.end(Terminator::Return(value));
    builder.function
}

impl<'t> Builder<'t> {
    fn new(project: &'t Project, literals: &'t Literals, id: FunctionId, name: String, returns: Type) -> Builder<'t> {
        let module = project.module(id.module);
        let function = Function {
            id,
            name,
            line: 0,
            receiver: None,
            parameters: Vec::new(),
            variadic: false,
            returns,
            slots: Vec::new(),
            constants: Vec::new(),
            blocks: Vec::new(),
            statements: Vec::new(),
            branches: Vec::new(),
            is_model: module.origin == Origin::Model,
            code: LazyCode::default(),
        };
        let mut builder = Builder {
            project,
            literals,
            module,
            classify: if function.is_model { Classify::No } else { Classify::Yes },
            function,
            references: Vec::new(),
            current: 0,
            handler: None,
            enclosing: Vec::new(),
            free: Vec::new(),
            in_use: Vec::new(),
        };
        builder.new_block();
        builder
    }

    fn body(&mut self, body: &Body) {
        for local in &body.locals {
            self.function.slots.push((local.name.clone(), local.ty));
            self.references.push(local.by_reference);
        }
        let first = self.function.first_parameter();
        for (position, (local, default)) in (0..).zip(body.locals[first..].iter().zip(&body.defaults)) {
            let (name, ty, by_reference) = (local.name.clone(), local.ty, local.by_reference);
            self.function.parameters.push(Parameter { name, ty, by_reference, optional: default.is_some() });
            if let Some(default) = default {
                let given = self.computed(|to| Instruction::Given { to, position });
                self.only_if(given, false, |builder| builder.initialise(first as Slot + position, ty, default));
            }
        }
        self.statements(&body.statements);
        if !matches!(self.function.returns, Type::Void | Type::Any | Type::Mixed) {
            self.emit(Instruction::Assume("the result of a function that ends without return"));
        }
        let nothing = self.constant(Value::default_of(self.function.returns));
        self.end(Terminator::Return(nothing));
    }

    /// A block that raises exceptions to the current handler. Its end is set by [`Builder::end`].
    fn new_block(&mut self) -> BlockId {
        let id = self.function.blocks.len() as BlockId;
        self.function.blocks.push(Block { instructions: Vec::new(), end: Terminator::Jump(id), handler: self.handler });
        id
    }

    fn emit(&mut self, instruction: Instruction) {
        self.function.blocks[self.current as usize].instructions.push(instruction);
    }

    fn end(&mut self, terminator: Terminator) {
        self.function.blocks[self.current as usize].end = terminator;
    }

    /// Ends the current block, and goes on in `next`.
    fn end_at(&mut self, terminator: Terminator, next: BlockId) {
        self.end(terminator);
        self.current = next;
    }

    fn go_to(&mut self, next: BlockId) {
        self.end_at(Terminator::Jump(next), next);
    }

    /// A branch of our own making, which coverage does not count.
    fn only_if(&mut self, condition: Operand, wanted: bool, lower: impl FnOnce(&mut Self)) {
        let (inside, after) = (self.new_block(), self.new_block());
        let targets = if wanted { [after, inside] } else { [inside, after] };
        self.end_at(Terminator::Branch { condition, targets, covers: [None; 2] }, inside);
        lower(self);
        self.go_to(after);
    }

    /// A branch of the source, whose two edges coverage counts.
    fn branch(&mut self, condition: Operand, span: Span, targets: [BlockId; 2]) {
        let covers = [Some(self.edge(span)), Some(self.edge(span))];
        self.end(Terminator::Branch { condition, targets, covers });
    }

    fn edge(&mut self, span: Span) -> u32 {
        self.function.branches.push(self.module.script.line(span.start));
        self.function.branches.len() as u32 - 1
    }

    /// Marks the start of a statement, after which the temporaries of the one before are free.
    fn begin(&mut self, span: Span, expr: Option<&Expr>, purpose: Purpose) {
        self.free.append(&mut self.in_use);
        self.emit(Instruction::Statement(self.function.statements.len() as u32));
        let expr = if self.classify == Classify::Yes { expr } else { None };
        self.function.statements.push(anonymise::statement(self.module.script.line(span.start), expr, purpose));
    }

    /// A slot that outlives the current statement.
    fn lasting_slot(&mut self) -> Slot {
        self.function.slots.push((String::new(), Type::Mixed));
        self.references.push(false);
        self.function.slots.len() as Slot - 1
    }

    fn temporary(&mut self) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| self.lasting_slot());
        self.in_use.push(slot);
        slot
    }

    fn computed(&mut self, instruction: impl FnOnce(Slot) -> Instruction) -> Operand {
        let to = self.temporary();
        self.emit(instruction(to));
        Operand::Take(to)
    }

    /// The same for an instruction that uses `operand`. Its result takes the place of a temporary that it uses up,
    /// so that calls have few slots and a chain of concatenations grows one string.
    fn computed_from(&mut self, operand: Option<Operand>, instruction: impl FnOnce(Slot) -> Instruction) -> Operand {
        let Some(Operand::Take(to)) = operand else { return self.computed(instruction) };
        self.emit(instruction(to));
        Operand::Take(to)
    }

    fn constant(&mut self, value: impl Into<Value>) -> Operand {
        self.function.constants.push(value.into());
        Operand::Constant(self.function.constants.len() as u32 - 1)
    }
}
