//! The values of each type on which implementations are most likely to differ.

use semipure_runtime::convert::convert;
use semipure_runtime::{Context, ErrClass, Operation, OperationClass, Type, Value};

/// How many combinations of operands to look at for one class.
const MAX_COMBINATIONS: usize = 1500;

const INTEGERS: &[i64] = &[1, 0, 2, -1, 3, 7, -7, 32, 255, 1_000_000];
const FLOATS: &[f64] = &[1.0, 0.0, 0.5, -1.0, 2.5, -2.5, 1.75, 0.1, 100_000.0, 1_234_567.875, 1e-7, 1e20];
const TEXTS: &[&str] = &[
    "a", "", "abc", "b", "ABC", "a.b.a", ".", "a,,b,", ",", " a\t", "0", "12", "-3.5", "0x1F", "TRUE", "*", "a?c",
    "%d", "%s", "%5.1f", "größe",
];

/// Lists of operands for the class, spread evenly over all combinations of their boundary values.
pub(super) fn operands(class: &OperationClass) -> Vec<Vec<Value>> {
    let further: Vec<Vec<Type>> = match class.operation {
        Operation::Store => vec![vec![class.operands[0].element().unwrap_or(Type::Any)]],
        Operation::Call(builtin) if builtin.repeated > 0 => {
            let repeated = &builtin.parameters[builtin.parameters.len() - builtin.repeated..];
            let once: Vec<Type> = repeated.iter().map(|parameter| parameter.ty).collect();
            let counts = (0..=2).filter(|count| builtin.accepts(class.operands.len() + count * once.len()));
            counts.map(|count| once.repeat(count)).collect()
        }
        _ => vec![Vec::new()],
    };
    let columns = |further: &Vec<Type>| class.operands.iter().chain(further).map(|ty| values(*ty)).collect::<Vec<_>>();
    further.iter().flat_map(|further| combinations(&columns(further))).collect()
}

fn combinations(columns: &[Vec<Value>]) -> Vec<Vec<Value>> {
    // A prime stride reaches every value of every column long before it repeats a combination.
    const STRIDE: u128 = 1_000_003;
    let count = columns.iter().fold(1_u128, |count, column| count.saturating_mul(column.len() as u128));
    let combination = |position: u128| {
        let mut rest = position * STRIDE % count;
        let pick = |column: &Vec<Value>| {
            let size = column.len() as u128;
            let chosen = (rest % size) as usize;
            rest /= size;
            column[chosen].clone()
        };
        columns.iter().map(pick).collect()
    };
    (0..count).take(MAX_COMBINATIONS).map(combination).collect()
}

fn values(ty: Type) -> Vec<Value> {
    let converted = |values: Vec<Value>| {
        values.iter().filter_map(|value| convert(&mut Context::default(), value, ty).ok()).collect()
    };
    let integers =
        |extremes: &[i64]| converted(INTEGERS.iter().chain(extremes).map(|number| Value::from(*number)).collect());
    let all: Vec<Value> = match ty {
        Type::Bool => vec![true.into(), false.into()],
        Type::Char => converted([97, 48, 65, 32, 0, 200].map(Value::from).to_vec()),
        Type::Int | Type::UInt | Type::Bit32 => integers(&[i32::MAX.into(), i32::MIN.into()]),
        Type::Long | Type::ULong | Type::Bit64 => integers(&[1 << 32, i64::MAX, i64::MIN]),
        Type::Float => FLOATS.iter().map(|number| Value::from(*number)).collect(),
        Type::Time | Type::ATime => {
            converted([1.0, 0.0, 86_399.999, 951_782_400.5, 1_720_000_000.0].map(Value::from).to_vec())
        }
        Type::String | Type::LangString => converted(TEXTS.iter().map(|text| Value::from(*text)).collect()),
        Type::Blob => converted(["00FF10", "", "61"].map(Value::from).to_vec()),
        Type::Error => vec![ErrClass { priority: 2, kind: 1, code: 54, ..ErrClass::default() }.into()],
        Type::Mapping => {
            let entries = [("b".into(), 1.into()), ("a".into(), "x".into()), (1.into(), 2.5.into())];
            [1, 0, 3].map(|count| Value::mapping(entries.iter().take(count).cloned())).to_vec()
        }
        Type::Any | Type::Mixed => vec!["a".into(), 1.into(), "".into(), (-7).into(), 2.5.into(), true.into()],
        Type::Dyn(element) | Type::Vector(element) => {
            let items = values(*element);
            let list = |picks: &[usize]| {
                Value::list(
                    ty,
                    picks.iter().filter_map(|pick| items.get(pick.checked_rem(items.len())?).cloned()).collect(),
                )
            };
            [&[0][..], &[], &[2, 0, 3], &[0, 1, 0, 4], &[1]].map(list).to_vec()
        }
        _ => Vec::new(),
    };
    all
}
