//! Destructors. They run as in C++: when a variable's block ends, and when the last pointer to an object is gone.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use super::intrinsics::Reply;
use super::{Machine, heap_reference};
use crate::{Data, Outcome, Type, Value};

impl Machine<'_> {
    pub(super) fn own(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let pointer = self.argument(&arguments, 0, Type::Any)?;
        if let Data::Pointer(_, cell) = pointer.data {
            self.owned.push(cell);
        }
        Ok(Reply::Value(pointer))
    }

    pub(super) fn release_variable(&mut self, arguments: Vec<Value>, result: Option<usize>) -> Outcome<Reply> {
        let value = self.argument(&arguments, 0, Type::Any)?;
        if let Some(location) = arguments[0].location() {
            self.replace(&location, Value::EMPTY)?;
        }
        self.destroy(value)?;
        self.collect(Vec::new(), result)
    }

    pub(super) fn collect(&mut self, _: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        while let Some(position) = self.first_orphan() {
            let cell = self.owned.remove(position);
            self.destroy_object(cell)?;
        }
        Ok(Value::EMPTY.into())
    }

    /// The position in `owned` of an object that nothing points or refers to. As with counted pointers, a cycle stays.
    fn first_orphan(&mut self) -> Option<usize> {
        if self.owned.is_empty() {
            return None;
        }
        let (mut held, mut visits) = (FxHashSet::default(), 0);
        for value in self.stack.iter().chain(&self.heap).chain(self.scheduler.values()) {
            add_held_cells(value, &mut held, &mut visits);
        }
        self.steps += visits / 16;
        self.owned.iter().position(|cell| !held.contains(cell))
    }

    /// Ends the objects that a value holds itself, and not through a pointer.
    fn destroy(&mut self, value: Value) -> Outcome<()> {
        match &value.data {
            Data::Object(_) => {
                self.heap.push(value);
                self.destroy_object(self.heap.len() as u32 - 1)
            }
            Data::List(list) => list.items.iter().try_for_each(|item| self.destroy(item.clone())),
            _ => Ok(()),
        }
    }

    /// Runs the destructor of its class, then those of the bases, and then those of its fields from the last.
    fn destroy_object(&mut self, cell: u32) -> Outcome<()> {
        let Data::Object(object) = &self.heap[cell as usize].data else { return Ok(()) };
        let (layout, program) = (object.layout.clone(), self.program);
        for class in layout.lineage.iter().map(|id| program.class(*id)) {
            if let Some(destructor) = class.methods.get(&format!("~{}", class.layout.class.name)) {
                self.assume("when a destructor runs");
                self.run_nested(program.function(*destructor), vec![heap_reference(cell, Type::Class(layout.class))])?;
            }
        }
        let Data::Object(object) = &std::mem::take(&mut self.heap[cell as usize]).data else { return Ok(()) };
        object.fields.iter().rev().try_for_each(|field| self.destroy(field.clone()))
    }
}

fn add_held_cells(value: &Value, held: &mut FxHashSet<u32>, visits: &mut u64) {
    *visits += 1;
    match (&value.data, value.location()) {
        (Data::Pointer(_, cell), _) => held.extend([*cell]),
        (_, Some(location)) => held.extend(location.variable.cell()),
        _ => {
            let Ok(()) = value.try_for_each_part::<Infallible>(|part| {
                add_held_cells(part, held, visits);
                Ok(())
            });
        }
    }
}
