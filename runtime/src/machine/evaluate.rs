//! Operations as the machine performs them: through pointers, and in sight of the tracker.

use super::Machine;
use crate::operators::{self, BinaryOp, UnaryOp};
use crate::{Data, ErrorKind, Operation, Outcome, Type, Value, convert, elements};

impl Machine<'_> {
    /// Tells the tracker of an operation if it wants to know, and tags the result.
    #[inline]
    pub(super) fn track(
        &mut self,
        operation: Operation,
        operands: &[&Value],
        mut result: Outcome<Value>,
    ) -> Outcome<Value> {
        if self.tracker.is_none() {
            return result;
        }
        let compares = matches!(operation, Operation::Binary(op) if op.is_comparison());
        if !(self.tracks_everything() || compares || operands.iter().any(|operand| operand.tag != 0)) {
            return result;
        }
        self.report(operation, operands, result.as_mut().ok());
        result
    }

    /// Tells the tracker of an operation and of what it assumed, and tags its result.
    #[inline]
    pub(super) fn report(&mut self, operation: Operation, operands: &[&Value], mut result: Option<&mut Value>) {
        let tracks_everything = self.tracks_everything();
        let Some(tracker) = &mut self.tracker else { return };
        if tracks_everything {
            self.context.assumed.drain(..).for_each(|what| tracker.operation_assumes(what));
            if let Some(result) = &mut result {
                tracker.alter(operation, operands, result);
            }
        }
        let tag = tracker.operation(operation, operands, result.as_deref());
        if let Some(result) = result {
            result.tag = tag;
        }
    }

    #[inline]
    pub(super) fn binary(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Outcome<Value> {
        if is_pointer(left) || is_pointer(right) {
            return self.binary_on_pointers(op, left, right);
        }
        let result = operators::binary(&mut self.context, op, left, right);
        self.track(Operation::Binary(op), &[left, right], result)
    }

    #[cold]
    fn binary_on_pointers(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Outcome<Value> {
        if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) && (is_null(left) || is_null(right)) {
            let is_absent = |value: &Value| is_null(value) || value.as_integer() == Some(0);
            return Ok(Value::from((is_absent(left) && is_absent(right)) == (op == BinaryOp::Equal)));
        }
        let (left, right) = (self.dereference(left)?, self.dereference(right)?);
        self.binary(op, &left, &right)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, mut operand: Value) -> Outcome<Value> {
        if is_pointer(&operand) {
            operand = if op == UnaryOp::Not { self.truth(&operand)? } else { self.dereference(&operand)? };
        }
        let result = operators::unary(&mut self.context, op, &operand);
        self.track(Operation::Unary(op), &[&operand], result)
    }

    pub(super) fn truth(&mut self, value: &Value) -> Outcome<Value> {
        match value.data {
            Data::Bool(_) => Ok(value.clone()),
            Data::Pointer(_, cell) => Ok(Value::from(cell != 0)),
            _ => {
                let result = convert::truthy(&mut self.context, value).map(Value::from);
                self.track(Operation::Truth, &[value], result)
            }
        }
    }

    #[inline]
    pub(super) fn convert(&mut self, value: Value, ty: Type) -> Outcome<Value> {
        if value.fits(&ty) || ty.is_open() { Ok(value) } else { self.convert_other(value, ty) }
    }

    fn convert_other(&mut self, value: Value, ty: Type) -> Outcome<Value> {
        match (&value.data, ty) {
            (Data::Pointer(_, cell), Type::Pointer(target)) => {
                if let (Type::Class(wanted), Some(Value { data: Data::Object(object), .. })) =
                    (target, self.target_of(&value))
                    && !object.layout.lineage.contains(&wanted.id)
                {
                    let message = format!("a {} is no {}", object.layout.class.name, wanted.name);
                    return Err(ErrorKind::ImpossibleConversion.fault(message));
                }
                Ok(Data::Pointer(target, *cell).into())
            }
            (Data::Empty, Type::Pointer(_)) => Ok(Value::default_of(ty)),
            (_, Type::Pointer(target)) => {
                let value = self.convert(value, *target)?;
                Ok(self.allocate(*target, value))
            }
            (Data::Pointer(_, 0), Type::Function) => Ok(Value::default_of(ty)),
            (Data::Pointer(..), Type::Bool) => self.truth(&value),
            (Data::Pointer(..), _) if !matches!(ty.element(), Some(Type::Pointer(_) | Type::Any | Type::Mixed)) => {
                let target = self.dereference(&value)?;
                self.convert(target, ty)
            }
            _ => {
                let result = convert::convert(&mut self.context, &value, ty);
                self.track(Operation::Convert(ty), &[&value], result)
            }
        }
    }

    pub(super) fn index(&mut self, container: &Value, index: &Value) -> Outcome<Value> {
        if is_pointer(container) {
            let target = self.dereference(container)?;
            return self.index(&target, index);
        }
        let result = elements::read(&mut self.context, container, index);
        self.track(Operation::Index, &[container, index], result)
    }
}

pub(super) fn is_pointer(value: &Value) -> bool {
    matches!(value.data, Data::Pointer(..))
}

pub(super) fn is_null(value: &Value) -> bool {
    matches!(value.data, Data::Pointer(_, 0) | Data::Function(None))
}
