//! The pure operations on values. The interpreter performs them, symbolic terms are made of them,
//! and confidence is counted in classes of them.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::builtins::{Behaviour, Builtin, Meaning};
use crate::operators::{self, BinaryOp, UnaryOp};
use crate::{Context, Fault, Outcome, Type, Value, convert, elements};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Unary(UnaryOp),
    Binary(BinaryOp),
    /// `++` if true, else `--`.
    Increment(bool),
    Convert(Type),
    /// A value as a condition.
    Truth,
    /// `container[index]`.
    Index,
    /// The container after `container[index] = value`.
    Store,
    /// The result of a built-in.
    Call(&'static Builtin),
    /// The argument at this position after the call of a built-in.
    Written(&'static Builtin, usize),
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Builtin {}

impl Hash for Builtin {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Operation {
    /// Performs it outside any machine. `operands` may be changed.
    pub fn apply(self, context: &mut Context, operands: &mut [Value]) -> Outcome<Value> {
        match (self, operands) {
            (Operation::Unary(op), [operand]) => operators::unary(context, op, operand),
            (Operation::Binary(op), [left, right]) => operators::binary(context, op, left, right),
            (Operation::Increment(up), [operand]) => {
                let op = if up { BinaryOp::Add } else { BinaryOp::Subtract };
                let sum = operators::binary(context, op, operand, &Value::from(1))?;
                convert::convert(context, &sum, operand.ty())
            }
            (Operation::Convert(ty), [operand]) => convert::convert(context, operand, ty),
            (Operation::Truth, [operand]) => convert::truthy(context, operand).map(Value::from),
            (Operation::Index, [container, index]) => elements::read(context, container, index),
            (Operation::Store, [container, index, value]) => {
                elements::write(context, container, index, std::mem::take(value))?;
                Ok(std::mem::take(container))
            }
            (Operation::Call(builtin) | Operation::Written(builtin, _), arguments) => {
                let Behaviour::Pure(run) = builtin.behaviour else { return Err(self.misapplied()) };
                // A term's operand may have another type under other inputs.
                for (position, argument) in arguments.iter_mut().enumerate() {
                    if let Some(parameter) = builtin.parameter(position) {
                        *argument = convert::convert(context, argument, parameter.ty)?;
                    }
                }
                let result = run(context, arguments)?;
                Ok(if let Operation::Written(_, position) = self { arguments[position].clone() } else { result })
            }
            _ => Err(self.misapplied()),
        }
    }

    /// Gives the meaning of the built-in that it calls, and [`Meaning::Other`] for any other operation.
    pub fn meaning(self) -> Meaning {
        match self {
            Operation::Call(builtin) | Operation::Written(builtin, _) => builtin.meaning,
            _ => Meaning::Other,
        }
    }

    fn misapplied(self) -> Fault {
        Fault::Unsupported(format!("{self:?} outside a running script"))
    }
}

/// An operation with the types of its operands, such as `int % int` or `dynlen(dyn_string)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OperationClass {
    pub operation: Operation,
    pub operands: Vec<Type>,
}

impl OperationClass {
    /// Arguments that a built-in takes any number of are left out, or each count would be a class of its own.
    pub fn new(operation: Operation, operands: impl IntoIterator<Item = Type>) -> OperationClass {
        let counted = match operation {
            Operation::Call(builtin) => builtin.parameters.len() - builtin.repeated,
            Operation::Store => 2,
            _ => usize::MAX,
        };
        OperationClass { operation, operands: operands.into_iter().take(counted).collect() }
    }

    /// Whether the class depends on types that are only known at run time.
    pub fn is_open(&self) -> bool {
        self.operands.iter().any(|ty| ty.is_open())
    }
}

/// A type's name with the project's own classes and enums anonymised.
pub fn anonymous_type(ty: Type) -> String {
    match ty {
        Type::Class(_) => "object".to_owned(),
        Type::Enum(_) => "enum".to_owned(),
        Type::Pointer(_) => "shared_ptr".to_owned(),
        Type::Vector(element) => format!("vector<{}>", anonymous_type(*element)),
        other => other.to_string(),
    }
}

impl fmt::Display for OperationClass {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut types: Vec<String> = self.operands.iter().copied().map(anonymous_type).collect();
        let first = types.first().cloned().unwrap_or_default();
        let second = types.get(1).cloned().unwrap_or_default();
        match self.operation {
            Operation::Unary(op) => write!(out, "{}{first}", op.symbol()),
            Operation::Binary(op) => write!(out, "{first} {} {second}", op.symbol()),
            Operation::Increment(up) => write!(out, "{first}{}", if up { "++" } else { "--" }),
            Operation::Convert(ty) => write!(out, "({}){first}", anonymous_type(ty)),
            Operation::Truth => write!(out, "if ({first})"),
            Operation::Index => write!(out, "{first}[{second}]"),
            Operation::Store => write!(out, "{first}[{second}] = element"),
            Operation::Call(builtin) | Operation::Written(builtin, _) => {
                if builtin.repeated > 0 {
                    types.push("...".to_owned());
                }
                write!(out, "{}({})", builtin.name, types.join(", "))
            }
        }
    }
}
