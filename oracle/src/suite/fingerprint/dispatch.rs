//! The method calls of a function, each with what is known of its object before the code runs.

use rustc_hash::FxHashMap;
use semipure_runtime::builtins::Meaning;
use semipure_runtime::ir::{Argument, Base, Callee, Function, Instruction, Operand, Place, Program, Slot, Step};
use semipure_runtime::{ClassId, Data, FunctionId, Type};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Receiver {
    This,
    /// The object is of this class, or of one that derives from it.
    Declared(ClassId),
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) enum Method<'f> {
    /// The object's class chooses it.
    Named(&'f str),
    /// It is this one whatever the class, as in `Base::start()`.
    Fixed(FunctionId),
}

/// A pointer to a method counts as a call of it, since it is made to be connected.
pub(super) fn method_calls<'f>(program: &dyn Program, function: &'f Function) -> Vec<(Receiver, Method<'f>)> {
    let mut calls = Vec::new();
    for block in &function.blocks {
        let mut types = Types { program, function, temporaries: FxHashMap::default() };
        for instruction in &block.instructions {
            calls.extend(types.call(instruction));
            if let Some(to) = instruction.result() {
                let ty = types.of_result(instruction).unwrap_or(Type::Any);
                types.temporaries.insert(to, ty);
            }
        }
    }
    for constant in &function.constants {
        if let Data::Function(Some(pointer)) = &constant.data
            && let Some(owner) = pointer.function.and_then(|id| program.function(id).receiver)
        {
            let is_own = function.receiver.is_some_and(|class| program.class(class).layout.lineage.contains(&owner));
            calls.push((
                if is_own { Receiver::This } else { Receiver::Declared(owner) },
                Method::Named(pointer.name.rsplit("::").next().unwrap_or_default()),
            ));
        }
    }
    calls
}

/// The declared types of the values in one block.
struct Types<'t, 'f> {
    program: &'t dyn Program,
    function: &'f Function,
    temporaries: FxHashMap<Slot, Type>,
}

impl<'f> Types<'_, 'f> {
    fn call(&self, instruction: &'f Instruction) -> Option<(Receiver, Method<'f>)> {
        let Instruction::Call { callee, arguments, .. } = instruction else { return None };
        let method = match callee {
            Callee::Method(name) => Method::Named(name),
            // A constructor is given an object of its own class, or `this`.
            Callee::Function(id) if self.program.class(self.program.function(*id).receiver?).constructor != *id => {
                Method::Fixed(*id)
            }
            _ => return None,
        };
        let object = arguments.first()?;
        let is_this = matches!(object, Argument::Place(Place { base: Base::Slot(0), path }) if path.is_empty());
        let ty = self.of_argument(object).unwrap_or(Type::Any);
        let receiver = match ty.object_class() {
            _ if is_this && self.function.receiver.is_some() => Receiver::This,
            Some(class) => Receiver::Declared(class.id),
            None if ty.is_open() || matches!(ty, Type::Pointer(_) | Type::Void) => Receiver::Unknown,
            None => return None,
        };
        Some((receiver, method))
    }

    fn of_result(&self, instruction: &Instruction) -> Option<Type> {
        match instruction {
            Instruction::Convert { ty, .. } => Some(*ty),
            Instruction::Load { place, .. } => self.of_place(place),
            Instruction::Call { callee: Callee::Function(id), .. } => Some(self.program.function(*id).returns),
            Instruction::Call { callee: Callee::Method(name), arguments, .. } => {
                let class = self.program.class(self.of_argument(arguments.first()?)?.object_class()?.id);
                Some(self.program.function(*class.methods.get(&**name)?).returns)
            }
            Instruction::Call { callee: Callee::Builtin(builtin), arguments, .. } => match builtin.meaning {
                Meaning::At(_) | Meaning::First | Meaning::Last => self.of_argument(arguments.first()?)?.element(),
                _ => Some(builtin.returns),
            },
            _ => None,
        }
    }

    fn of_argument(&self, argument: &Argument) -> Option<Type> {
        match argument {
            Argument::Place(place) => self.of_place(place),
            Argument::Value(Operand::Slot(slot) | Operand::Take(slot)) => self.of_slot(*slot),
            Argument::Value(Operand::Constant(index)) => Some(self.function.constants[*index as usize].ty()),
        }
    }

    fn of_slot(&self, slot: Slot) -> Option<Type> {
        match &self.function.slots[slot as usize] {
            (name, _) if name.is_empty() => self.temporaries.get(&slot).copied(),
            (_, declared) => Some(*declared),
        }
    }

    fn of_place(&self, place: &Place) -> Option<Type> {
        let base = match place.base {
            Base::Slot(slot) => self.of_slot(slot)?,
            Base::Global(id) => self.program.global(id).ty,
        };
        place.path.iter().try_fold(base, |ty, step| match step {
            Step::Index(_) => ty.element(),
            Step::Field(name) => {
                let fields = &self.program.class(ty.object_class()?.id).layout.fields;
                fields.iter().rfind(|(field, _)| **field == **name).map(|(_, ty)| *ty)
            }
        })
    }
}
