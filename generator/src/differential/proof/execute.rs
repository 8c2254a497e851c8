//! Executes one path of one version symbolically.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::ir::{Base, Block, Function, Instruction, Operand, Place, Program, Slot, Step, Terminator};
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Fault, FunctionId, GlobalId, Operation, Type, Value};

use super::formulas::{Formula, Formulas};
use super::operations::is_closed;
use super::state::{Cell, Event, Held, Local, Paths, Root, Stop, Write, Written};
use crate::exec::old_version::{Counterparts, Item, Version};

/// A loop may depend on the inputs in so many of its rounds.
const MAX_ROUNDS: u32 = 10;

pub(super) struct Execution<'e> {
    pub(super) program: &'e dyn Program,
    pub(super) version: Version,
    pub(super) counterparts: &'e dyn Counterparts,
    /// The fingerprints of the callees whose calls are events.
    pub(super) opaque: &'e FxHashSet<String>,
    pub(super) formulas: &'e mut Formulas,
    pub(super) paths: &'e mut Paths,
    pub(super) stack: Vec<Local>,
    pub(super) active: Vec<FunctionId>,
    pub(super) entered: BTreeSet<FunctionId>,
    /// How many of the active calls are inside a `try`.
    pub(super) guards: usize,
    pub(super) events: Vec<Event>,
    pub(super) written: Written,
    /// The number of the last event that could run other code, and so write any cell.
    pub(super) last_call: usize,
    /// The locals that a pointer may lead to, which any event can read and write.
    pub(super) escaped: Vec<usize>,
    pub(super) globals: FxHashMap<String, GlobalId>,
    /// For each temporary that holds the values of variables as they are, the places of those.
    pub(super) sources: FxHashMap<usize, Vec<Place>>,
}

#[derive(Clone, Copy)]
pub(super) struct Frame<'f> {
    pub(super) function: &'f Function,
    /// The position of its first slot on the stack.
    pub(super) base: usize,
    /// How many arguments the caller passed.
    pub(super) given: usize,
}

enum Next {
    Block(u32),
    Return(Formula),
}

impl<'e> Execution<'e> {
    pub(super) fn new(
        program: &'e dyn Program,
        version: Version,
        counterparts: &'e dyn Counterparts,
        opaque: &'e FxHashSet<String>,
        formulas: &'e mut Formulas,
        paths: &'e mut Paths,
    ) -> Execution<'e> {
        Execution {
            program,
            version,
            counterparts,
            opaque,
            formulas,
            paths,
            stack: Vec::new(),
            active: Vec::new(),
            entered: BTreeSet::new(),
            guards: 0,
            events: Vec::new(),
            written: Written::new(),
            last_call: 0,
            escaped: Vec::new(),
            globals: FxHashMap::default(),
            sources: FxHashMap::default(),
        }
    }

    pub(super) fn run(&mut self, frame: Frame) -> Result<Formula, Stop> {
        let mut current = 0;
        // How often the inputs have decided each block.
        let mut rounds = vec![0; frame.function.blocks.len()];
        loop {
            let block = &frame.function.blocks[current as usize];
            let guards = usize::from(block.handler.is_some());
            self.guards += guards;
            let next = self.block(frame, block, &mut rounds[current as usize]);
            self.guards -= guards;
            current = match (next, block.handler) {
                (Ok(Next::Return(result)), _) => return Ok(result),
                (Ok(Next::Block(target)), _) | (Err(Stop::Raised), Some(target)) => target,
                (Err(stop), _) => return Err(stop),
            };
        }
    }

    fn block(&mut self, frame: Frame, block: &Block, rounds: &mut u32) -> Result<Next, Stop> {
        self.paths.count_instruction()?;
        for instruction in &block.instructions {
            self.paths.count_instruction()?;
            self.instruction(frame, instruction)?;
            if let Some(to) = instruction.result() {
                let sources = self.sources_of_result(frame, instruction);
                self.sources.insert(frame.base + to as usize, sources);
            }
        }
        match block.end {
            Terminator::Jump(target) => Ok(Next::Block(target)),
            Terminator::Branch { condition, targets, .. } => {
                let condition = self.operand(frame, condition)?;
                let truth = self.apply(Operation::Truth, &[condition])?;
                *rounds += u32::from(self.formulas.truth_of(truth).is_none());
                if *rounds > MAX_ROUNDS {
                    return Err(Stop::GaveUp("the inputs decide too many rounds of a loop"));
                }
                Ok(Next::Block(targets[usize::from(self.paths.decide(self.formulas, truth)?)]))
            }
            Terminator::Return(result) => Ok(Next::Return(self.operand(frame, result)?)),
            Terminator::Rethrow(token) => {
                let token = self.operand(frame, Operand::Slot(token))?;
                Err(self.raise("rethrow".to_owned(), vec![token]))
            }
        }
    }

    fn instruction(&mut self, frame: Frame, instruction: &Instruction) -> Result<(), Stop> {
        if let Instruction::Call { to, callee, arguments } = instruction {
            let result = self.call(frame, callee, arguments)?;
            self.set(frame, *to, result);
            return Ok(());
        }
        let operands = instruction.operands().into_iter().map(|operand| self.operand(frame, operand));
        let operands = operands.collect::<Result<Vec<_>, _>>()?;
        let (to, result) = match instruction {
            Instruction::Statement(_) | Instruction::Assume(_) | Instruction::Call { .. } => return Ok(()),
            Instruction::Copy { to, .. } => (to, operands[0]),
            Instruction::Convert { to, ty, .. } => (to, self.apply(Operation::Convert(*ty), &operands)?),
            Instruction::Truth { to, .. } => (to, self.apply(Operation::Truth, &operands)?),
            Instruction::Unary { to, op, .. } => (to, self.apply(Operation::Unary(*op), &operands)?),
            Instruction::Binary { to, op, .. } => (to, self.apply(Operation::Binary(*op), &operands)?),
            Instruction::Load { to, place, grow } => (to, self.load(frame, place, *grow)?),
            Instruction::Store { place, .. } => return self.store(frame, place, None, operands[0]),
            Instruction::Update { place, op, .. } => return self.store(frame, place, Some(*op), operands[0]),
            Instruction::Increment { place, up } => return self.increment(frame, place, *up),
            Instruction::Given { to, position } => {
                (to, self.formulas.constant(((*position as usize) < frame.given).into()))
            }
            Instruction::Blank { to, class } => {
                let label = format!("blank {}", self.fingerprint(Item::Class(*class))?);
                (to, self.event(label, operands, Type::Any)?)
            }
            Instruction::Allocate { to, ty, .. } => {
                let label = format!("allocate {}", self.type_label(*ty)?);
                (to, self.event(label, operands, Type::Any)?)
            }
            Instruction::Address { to, place } => (to, self.event_on_place(frame, "address", place, operands, true)?),
            Instruction::Caught { to } => (to, self.event("caught".to_owned(), operands, Type::Any)?),
            Instruction::Fail(Fault::Error(kind, message)) => {
                return Err(self.raise(format!("fail {} {message}", kind.name()), operands));
            }
            Instruction::Fail(_) => return Err(Stop::GaveUp("some of the code is not understood")),
        };
        self.set(frame, *to, result);
        Ok(())
    }

    fn set(&mut self, frame: Frame, slot: Slot, value: Formula) {
        self.stack[frame.base + slot as usize].held = Held::Value(value);
    }

    pub(super) fn operand(&mut self, frame: Frame, operand: Operand) -> Result<Formula, Stop> {
        match operand {
            Operand::Constant(index) => self.constant(&frame.function.constants[index as usize]),
            Operand::Slot(slot) | Operand::Take(slot) => self.local(frame.base + slot as usize),
        }
    }

    pub(super) fn local(&self, position: usize) -> Result<Formula, Stop> {
        match self.stack[position].held {
            Held::Value(value) => Ok(value),
            Held::Reference(_) => Err(Stop::GaveUp("a reference is used as a value")),
        }
    }

    /// The variable that a place starts from, and the steps from there. A field of `this` is a variable of its own.
    pub(super) fn root<'p>(&mut self, frame: Frame, place: &'p Place) -> Result<(Root, &'p [Step]), Stop> {
        let root = match place.base {
            Base::Global(id) => Root::Shared(self.global(id)?, self.program.global(id).ty),
            Base::Slot(slot) => match &self.stack[frame.base + slot as usize].held {
                Held::Reference(root) => root.clone(),
                Held::Value(_) => Root::Local(frame.base + slot as usize),
            },
        };
        if let (Root::Shared(Cell::This, Type::Class(class)), [Step::Field(name), rest @ ..]) = (&root, &place.path[..])
        {
            let type_in = |class| {
                let fields = &self.program.class(class).layout.fields;
                fields.iter().rfind(|(field, _)| **field == **name).map(|(_, ty)| *ty)
            };
            // A derived class may declare the field again.
            if let Some(ty) = type_in(class.id)
                && self.program.derived_classes(class.id).into_iter().all(|derived| type_in(derived) == Some(ty))
            {
                return Ok((Root::Shared(Cell::Field(name.to_string()), ty), rest));
            }
        }
        Ok((root, &place.path))
    }

    /// The value of a variable, unless only an event can read it.
    pub(super) fn read(&mut self, root: &Root) -> Result<Option<Formula>, Stop> {
        let (cell, ty) = match root {
            Root::Local(position) => return self.local(*position).map(Some),
            Root::Shared(cell, ty) if is_closed(*ty) => (cell, *ty),
            Root::Shared(..) => return Ok(None),
        };
        // Whether the two are one variable is up to the caller, so the order of the accesses has to stay as it is.
        if self.written.iter().any(|(other, write)| cell.may_overlap(ty, other, self.formulas.ty(write.after))) {
            self.commit_writes();
        }
        Ok(Some(match self.written.get(cell) {
            Some(write) => write.after,
            None => self.formulas.symbol(format!("{cell:?} after {}", self.last_call), ty),
        }))
    }

    /// Gives a variable that [`Execution::read`] can read a value of its type.
    pub(super) fn write(&mut self, root: &Root, after: Formula) -> Result<(), Stop> {
        match (root, self.read(root)?) {
            (Root::Local(position), _) => self.stack[*position].held = Held::Value(after),
            (Root::Shared(cell, _), Some(before)) => {
                self.written.entry(cell.clone()).or_insert(Write { before, after }).after = after;
            }
            (Root::Shared(..), None) => return Err(Stop::GaveUp("a variable of an open type is written")),
        }
        Ok(())
    }

    pub(super) fn load(&mut self, frame: Frame, place: &Place, grows: bool) -> Result<Formula, Stop> {
        let (root, path) = self.root(frame, place)?;
        match self.read(&root)? {
            Some(value) if path.is_empty() => Ok(value),
            Some(mut value)
                if !grows
                    && is_closed(self.formulas.ty(value))
                    && path.iter().all(|step| matches!(step, Step::Index(_))) =>
            {
                for step in path {
                    if let Step::Index(index) = step {
                        let index = self.operand(frame, *index)?;
                        value = self.apply(Operation::Index, &[value, index])?;
                    }
                }
                Ok(value)
            }
            _ => self.event_on_place(frame, if grows { "grow" } else { "load" }, place, Vec::new(), false),
        }
    }

    /// The whole variable at a place with its value, if an assignment to it can only convert and replace that.
    fn plain_variable(&mut self, frame: Frame, place: &Place) -> Result<Option<(Root, Formula)>, Stop> {
        let (root, []) = self.root(frame, place)? else { return Ok(None) };
        match self.read(&root)? {
            Some(current) if self.formulas.ty(current) != Type::Any => Ok(Some((root, current))),
            Some(current) if self.formulas.value(current) == Some(&Value::EMPTY) => Ok(Some((root, current))),
            _ => Ok(None),
        }
    }

    fn store(&mut self, frame: Frame, place: &Place, op: Option<BinaryOp>, mut value: Formula) -> Result<(), Stop> {
        let Some((root, current)) = self.plain_variable(frame, place)? else {
            return self.event_on_place(frame, &format!("store {op:?}"), place, vec![value], false).map(drop);
        };
        if let Some(op) = op {
            value = self.apply(Operation::Binary(op), &[current, value])?;
        }
        if !matches!(root, Root::Local(position) if self.stack[position].declared == Type::Mixed) {
            value = self.apply(Operation::Convert(self.formulas.ty(current)), &[value])?;
        }
        self.write(&root, value)
    }

    fn increment(&mut self, frame: Frame, place: &Place, up: bool) -> Result<(), Stop> {
        match self.plain_variable(frame, place)? {
            Some((root, current)) if is_closed(self.formulas.ty(current)) => {
                let one = self.formulas.constant(1.into());
                let sum = self
                    .apply(Operation::Binary(if up { BinaryOp::Add } else { BinaryOp::Subtract }), &[current, one])?;
                let value = self.apply(Operation::Convert(self.formulas.ty(current)), &[sum])?;
                self.write(&root, value)
            }
            _ => self.event_on_place(frame, &format!("increment {up}"), place, Vec::new(), false).map(drop),
        }
    }
}
