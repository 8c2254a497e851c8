//! Unary and binary operators on values of any types.

pub(crate) mod plain;

use std::cmp::Ordering;

use self::plain::Number;
use crate::convert::{convert, text, truthy, wrap};
use crate::{Context, Data, ErrorKind, Fault, Outcome, Text, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum UnaryOp {
    Minus,
    Not,
    Complement,
}

use BinaryOp::*;

const OVERFLOW: &str = "integer overflow";

impl BinaryOp {
    pub const ALL: [BinaryOp; 16] = [
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        BitAnd,
        BitOr,
        BitXor,
        ShiftLeft,
        ShiftRight,
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Add => "+",
            Subtract => "-",
            Multiply => "*",
            Divide => "/",
            Remainder => "%",
            BitAnd => "&",
            BitOr => "|",
            BitXor => "^",
            ShiftLeft => "<<",
            ShiftRight => ">>",
            Equal => "==",
            NotEqual => "!=",
            Less => "<",
            LessOrEqual => "<=",
            Greater => ">",
            GreaterOrEqual => ">=",
        }
    }

    #[inline]
    pub fn is_comparison(self) -> bool {
        self >= Equal
    }

    /// Whether a comparison is true of operands in this order; `None` is for those that differ and have no order.
    #[inline(always)]
    fn holds(self, order: Option<Ordering>) -> bool {
        // From the lowest bit: less, equal, greater, no order. A table needs no jump.
        let orders: u8 = match self {
            Equal => 0b0010,
            NotEqual => 0b1101,
            Less => 0b0001,
            LessOrEqual => 0b0011,
            Greater => 0b0100,
            GreaterOrEqual => 0b0110,
            _ => 0,
        };
        orders >> order.map_or(3, |order| order as i8 + 1) & 1 == 1
    }
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            UnaryOp::Minus => "-",
            UnaryOp::Not => "!",
            UnaryOp::Complement => "~",
        }
    }
}

/// Of two operands, the one of lower rank is converted.
fn rank(ty: Type) -> u8 {
    match ty {
        Type::Bool => 0,
        Type::Char => 1,
        Type::Enum(_) => 2,
        Type::Int => 3,
        Type::UInt => 4,
        Type::Bit32 => 5,
        Type::Long => 6,
        Type::ULong => 7,
        Type::Bit64 => 8,
        Type::Float => 9,
        Type::ATime => 10,
        Type::Time => 11,
        Type::String => 13,
        _ => 12,
    }
}

/// The type in which two operands are compared or combined.
pub fn common_type(left: Type, right: Type) -> Type {
    match (left, right) {
        _ if left.is_open() || right.is_open() => Type::Any,
        _ if left == right => left,
        (Type::LangString, _) | (_, Type::LangString) => Type::String,
        _ => match if rank(right) > rank(left) { right } else { left } {
            Type::Char | Type::Enum(_) => Type::Int,
            higher => higher,
        },
    }
}

/// The type of `left op right`, or `Any` if only the values tell.
pub fn binary_type(op: BinaryOp, left: Type, right: Type) -> Type {
    let is_text = |ty| matches!(ty, Type::String | Type::LangString);
    if op.is_comparison() {
        return Type::Bool;
    }
    if op == Add && (is_text(left) || is_text(right)) {
        return Type::String;
    }
    let number = |ty, other| match ty {
        _ if !is_text(ty) => ty,
        _ if is_text(other) => Type::Float,
        _ => Type::Int,
    };
    let right = if matches!(op, ShiftLeft | ShiftRight) { left } else { right };
    match common_type(number(left, right), number(right, left)) {
        Type::Bool if matches!(op, BitAnd | BitOr | BitXor) => Type::Bool,
        Type::Bool | Type::Char | Type::Enum(_) => Type::Int,
        Type::Time | Type::ATime if op <= Subtract => Type::Time,
        Type::Float | Type::Time | Type::ATime => {
            if op <= Divide {
                Type::Float
            } else {
                Type::Int
            }
        }
        integer if integer.is_integer() => integer,
        _ => Type::Any,
    }
}

/// The type of `op operand`, or `Any` if only the value tells.
pub fn unary_type(op: UnaryOp, operand: Type) -> Type {
    match (op, operand) {
        (UnaryOp::Not, _) | (UnaryOp::Complement, Type::Bool) => Type::Bool,
        (UnaryOp::Minus, _) => binary_type(Subtract, operand, operand),
        (UnaryOp::Complement, _) => binary_type(BitXor, operand, operand),
    }
}

pub fn unary(cx: &mut Context, op: UnaryOp, operand: &Value) -> Outcome<Value> {
    let ty = unary_type(op, operand.ty());
    match (op, ty) {
        (_, Type::Bool) => Ok((!truthy(cx, operand)?).into()),
        (UnaryOp::Minus, Type::Float) => Ok((-float(cx, operand)?).into()),
        (UnaryOp::Minus, _) => binary(cx, Subtract, &0.into(), operand),
        _ => binary(cx, BitXor, operand, &wrap(-1, ty).unwrap_or_else(|| (-1).into())),
    }
}

#[inline]
pub fn binary(cx: &mut Context, op: BinaryOp, left: &Value, right: &Value) -> Outcome<Value> {
    if op.is_comparison() {
        return plain::compared(op, &left.data, &right.data)
            .map_or_else(|| compare(cx, op, left, right), Ok)
            .map(Value::from);
    }
    let plain = match &left.data {
        Data::String(head) if op == Add => {
            let mut text = head.clone();
            plain::append(cx, &mut text, &right.data).map(|()| Data::String(text))
        }
        left => {
            Number::operand(left).zip(Number::operand(&right.data)).and_then(|(a, b)| a.combined(op, b)).map(Data::from)
        }
    };
    plain.map_or_else(|| combine(cx, op, left, right), |result| Ok(result.into()))
}

fn concatenate(cx: &mut Context, left: &[u8], right: &[u8]) -> Outcome<Value> {
    cx.allow_size(left.len() + right.len())?;
    cx.work += (left.len() + right.len()) as u64 / 256;
    Ok(Text::from([left, right].concat()).into())
}

fn float(cx: &mut Context, value: &Value) -> Outcome<f64> {
    Ok(if let Data::Float(number) = convert(cx, value, Type::Float)?.data { number.0 } else { 0.0 })
}

/// An `anytype` that holds nothing stands for the default of the other operand's type.
fn filled(cx: &mut Context, value: &Value, other: &Value) -> Value {
    match (&value.data, other.ty()) {
        (Data::Empty, ty) => {
            cx.assume("an empty anytype as an operand");
            if ty.is_open() || matches!(ty, Type::Class(_)) { 0.into() } else { Value::default_of(ty) }
        }
        _ => value.clone(),
    }
}

fn combine(cx: &mut Context, op: BinaryOp, left: &Value, right: &Value) -> Outcome<Value> {
    let (left, right) = (filled(cx, left, right), filled(cx, right, left));
    let ty = binary_type(op, left.ty(), right.ty());
    if ty.is_open() {
        return Err(inapplicable(op, &left, &right));
    }
    for operand in [left.ty(), right.ty()] {
        match operand {
            Type::String | Type::LangString if ty != Type::String => cx.assume("arithmetic on a text"),
            Type::Time | Type::ATime if op > Subtract => cx.assume("an operator other than + and - on a time"),
            Type::Float if op > Divide => cx.assume("an integer operator on a float"),
            _ => {}
        }
    }
    let right_type = if matches!(op, ShiftLeft | ShiftRight) { Type::Long } else { ty };
    let (a, b) = (convert(cx, &left, ty)?, convert(cx, &right, right_type)?);
    match (&a.data, &b.data) {
        (Data::String(a), Data::String(b)) => concatenate(cx, a, b),
        (Data::Float(a), Data::Float(b)) => {
            plain::on_floats(op, a.0, b.0).map(Value::from).ok_or_else(division_by_zero)
        }
        (Data::Time(a), Data::Time(b)) => {
            Ok(Data::Time(if op == Add { a.saturating_add(*b) } else { a.saturating_sub(*b) }).into())
        }
        _ => integers(cx, op, a.as_integer().unwrap_or(0), b.as_integer().unwrap_or(0), ty),
    }
}

#[cold]
fn inapplicable(op: BinaryOp, left: &Value, right: &Value) -> Fault {
    ErrorKind::ImpossibleConversion.fault(format!("cannot evaluate {} {} {}", left.ty(), op.symbol(), right.ty()))
}

#[cold]
fn division_by_zero() -> Fault {
    ErrorKind::DivisionByZero.fault("division by zero")
}

fn integers(cx: &mut Context, op: BinaryOp, left: i128, right: i128, ty: Type) -> Outcome<Value> {
    let exact = match op {
        Add => left + right,
        Subtract => left - right,
        Multiply => left.wrapping_mul(right),
        Divide => left.checked_div(right).ok_or_else(division_by_zero)?,
        Remainder => left.checked_rem(right).ok_or_else(division_by_zero)?,
        BitAnd => left & right,
        BitOr => left | right,
        BitXor => left ^ right,
        _ => {
            let width = if matches!(ty, Type::Long | Type::ULong | Type::Bit64) { 64 } else { 32 };
            if !(0..width).contains(&right) {
                cx.assume("a shift by less than 0 or by the whole width");
            }
            let count = right.rem_euclid(width);
            if op == ShiftLeft { left << count } else { left >> count }
        }
    };
    let result = wrap(exact, ty).unwrap_or_else(|| (exact != 0).into());
    if op <= Remainder && result.as_integer() != Some(exact) {
        cx.assume(OVERFLOW);
    }
    Ok(result)
}

/// CTRL's `==`, except that values which cannot be compared just differ.
pub(crate) fn equal(cx: &mut Context, left: &Value, right: &Value) -> bool {
    plain::compared(Equal, &left.data, &right.data).unwrap_or_else(|| compare(cx, Equal, left, right).unwrap_or(false))
}

fn compare(cx: &mut Context, op: BinaryOp, left: &Value, right: &Value) -> Outcome<bool> {
    let same = |same: bool| match op {
        Equal | NotEqual => Ok(same == (op == Equal)),
        _ => Err(inapplicable(op, left, right)),
    };
    let is_null = |value: &Value| matches!(value.data, Data::Pointer(_, 0) | Data::Function(None) | Data::Empty);
    match (&left.data, &right.data) {
        (Data::String(a), Data::String(b)) => Ok(op.holds(Some(a.cmp(b)))),
        (Data::Float(a), Data::Float(b)) => Ok(op.holds(a.0.partial_cmp(&b.0))),
        (Data::Time(a), Data::Time(b)) => Ok(op.holds(Some(a.cmp(b)))),
        (Data::ATime(a), Data::ATime(b)) => {
            Ok(op.holds(Some((a.milliseconds, a.count, &a.identifier).cmp(&(b.milliseconds, b.count, &b.identifier)))))
        }
        (Data::LangString(a), Data::LangString(b)) => Ok(op.holds(Some(a.cmp(b)))),
        (Data::Empty, Data::Empty) => Ok(op.holds(Some(Ordering::Equal))),
        (Data::Pointer(_, a), Data::Pointer(_, b)) => same(a == b),
        (Data::Function(a), Data::Function(b)) => same(a == b),
        (Data::Pointer(..) | Data::Function(_), _) | (_, Data::Pointer(..) | Data::Function(_)) => {
            same([left, right].iter().all(|side| is_null(side) || side.data == Data::Int(0)))
        }
        (Data::Empty, _) | (_, Data::Empty) => {
            let (a, b) = (filled(cx, left, right), filled(cx, right, left));
            compare(cx, op, &a, &b)
        }
        (Data::List(a), Data::List(b)) => same(all_equal(cx, &a.items, &b.items)),
        (Data::Object(a), Data::Object(b)) => same(a.layout == b.layout && all_equal(cx, &a.fields, &b.fields)),
        (Data::Mapping(a), Data::Mapping(b)) => {
            cx.work += a.entries.len() as u64;
            let matches = |(key, value)| b.entries.get::<Value>(key).is_some_and(|other| equal(cx, value, other));
            same(a.entries.len() == b.entries.len() && a.entries.iter().all(matches))
        }
        (Data::Blob(_), Data::Blob(_)) | (Data::Error(_), Data::Error(_)) => same(left == right),
        _ => compare_in_common_type(cx, op, left, right),
    }
}

fn all_equal(cx: &mut Context, left: &[Value], right: &[Value]) -> bool {
    cx.work += left.len().min(right.len()) as u64;
    left.len() == right.len() && left.iter().zip(right).all(|(a, b)| equal(cx, a, b))
}

fn compare_in_common_type(cx: &mut Context, op: BinaryOp, left: &Value, right: &Value) -> Outcome<bool> {
    let ty = common_type(left.ty(), right.ty());
    if left.as_list().is_some() || right.as_list().is_some() {
        cx.assume("an array compared with a single value");
    }
    let (a, b) = (convert(cx, left, ty)?, convert(cx, right, ty)?);
    if let (Some(a), Some(b)) = (a.as_integer(), b.as_integer()) {
        return Ok(op.holds(Some(a.cmp(&b))));
    }
    if left.ty() == right.ty() || a.ty() != b.ty() {
        return Err(inapplicable(op, left, right));
    }
    let result = compare(cx, op, &a, &b)?;
    let Some((x, y)) = number_read(left).zip(number_read(right)).filter(|_| ty == Type::String) else {
        return Ok(result);
    };
    // The manual does not say which side is converted, which matters only where the two readings differ.
    let as_numbers = op.holds(x.partial_cmp(&y));
    if as_numbers != result {
        cx.assume("a text compared with a number");
    }
    // A shape is its name here, and scripts test for no shape by comparing with 0.
    let has_empty_side = [a, b].iter().any(|side| side.as_bytes() == Some(b""));
    Ok(if has_empty_side { as_numbers } else { result })
}

fn number_read(value: &Value) -> Option<f64> {
    match &value.data {
        Data::String(text) if text.eq_ignore_ascii_case(b"true") => Some(1.0),
        Data::String(source) => Some(text::leading_float(source).0),
        Data::Float(number) => Some(number.0),
        Data::Char(_) => None,
        _ => value.as_integer().map(|number| number as f64),
    }
}
