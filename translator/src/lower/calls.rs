//! Calls.

use semipure_purify::tree::{Expr, ExprKind, ModelCall};
use semipure_runtime::builtins::{self, Behaviour};
use semipure_runtime::ir::{Argument, Base, Callee, Instruction, Operand, Place, Step};
use semipure_runtime::{ClassId, FunctionId, Type};

use super::Builder;

impl Builder<'_> {
    pub(super) fn call(&mut self, callee: &Callee, arguments: &[Expr]) -> Operand {
        let arguments = self.arguments(callee, 0, arguments);
        let first = if let Some(Argument::Value(operand)) = arguments.first() { Some(*operand) } else { None };
        self.computed_from(first, |to| Instruction::Call { to, callee: callee.clone(), arguments })
    }

    /// `skipped` is the number of arguments that the caller adds in front.
    fn arguments(&mut self, callee: &Callee, skipped: usize, arguments: &[Expr]) -> Vec<Argument> {
        let lowered = arguments.iter().enumerate().map(|(position, argument)| {
            let is_variable = argument.is_place() && !self.is_constant(argument.root());
            if is_variable && self.may_take_reference(callee, skipped + position) {
                Argument::Place(self.place(argument, false))
            } else {
                Argument::Value(self.value_before(argument, &arguments[position + 1..]))
            }
        });
        lowered.collect()
    }

    fn is_constant(&self, root: &Expr) -> bool {
        matches!(root.kind, ExprKind::Global(id) if self.project.is_constant(id))
    }

    fn may_take_reference(&self, callee: &Callee, position: usize) -> bool {
        match callee {
            Callee::Method(_) => true,
            Callee::Builtin(builtin) => {
                let is_object = position == 0 && matches!(builtin.behaviour, Behaviour::Machine(..));
                is_object || builtin.parameter(position).is_some_and(|parameter| parameter.by_reference)
            }
            Callee::Function(id) => self.takes_reference(*id, position),
        }
    }

    fn takes_reference(&self, id: FunctionId, position: usize) -> bool {
        let project = self.project;
        let Some(position) = position.checked_sub(usize::from(project.signature(id).receiver.is_some())) else {
            return true;
        };
        let syntax = project.module(id.module).syntax(id.index);
        syntax.and_then(|syntax| syntax.parameters.get(position)).is_some_and(|parameter| parameter.by_reference)
    }

    pub(super) fn construct(&mut self, class: ClassId, ty: Type, arguments: &[Expr]) -> Operand {
        let to = self.temporary();
        self.emit(Instruction::Blank { to, class });
        if let Type::Pointer(target) = ty {
            self.emit(Instruction::Allocate { to, ty: *target, from: Operand::Take(to) });
        }
        self.run_constructor(class, Place::slot(to), arguments);
        Operand::Take(to)
    }

    pub(super) fn run_constructor(&mut self, class: ClassId, object: Place, arguments: &[Expr]) {
        let callee = Callee::Function(self.project.class(class).constructor);
        let arguments = [Argument::Place(object)].into_iter().chain(self.arguments(&callee, 1, arguments)).collect();
        self.computed(|to| Instruction::Call { to, callee, arguments });
    }

    /// Does inline what a twin's adapter does: packs the arguments, calls the model and copies back the written ones.
    pub(super) fn model_call(&mut self, call: &ModelCall) -> Operand {
        let callee = Callee::Function(call.model);
        let world = Place { base: Base::Global(self.project.world_of(call.family)), path: Vec::new() };
        let mut arguments = vec![Argument::Place(world)];
        arguments.extend(self.arguments(&callee, 1, &call.direct));
        let Some(packed) = &call.packed else { return self.computed(|to| Instruction::Call { to, callee, arguments }) };

        let mut written = Vec::new();
        let items = (1_i32..).zip(packed).map(|(position, (argument, is_written))| {
            if !is_written {
                return Argument::Value(self.value(argument));
            }
            let place = self.place(argument, true);
            written.push((position, place.clone()));
            Argument::Value(self.computed(|to| Instruction::Load { to, place, grow: true }))
        });
        let items = items.collect();
        let pack = Callee::Builtin(builtins::find("machine.pack").expect("the machine packs arguments"));
        let array = self.temporary();
        self.emit(Instruction::Call { to: array, callee: pack, arguments: items });
        arguments.push(Argument::Place(Place::slot(array)));
        let result = self.computed(|to| Instruction::Call { to, callee, arguments });
        for (position, place) in written {
            let element = Place { base: Base::Slot(array), path: vec![Step::Index(self.constant(position))] };
            let value = self.computed(|to| Instruction::Load { to, place: element, grow: false });
            self.emit(Instruction::Store { place, value });
        }
        result
    }
}
