//! A value written as a literal evaluates back to itself.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use semipure_runtime::{AlertTime, Data, ErrClass, Type, Value, format};

use crate::snippet::{evaluate, shown};

const TYPES: &str =
    "bool char int uint long ulong float bit32 bit64 time atime string langString blob errClass mapping";

fn text(random: &mut ChaCha8Rng) -> Vec<u8> {
    let pieces = ["*/", "/*", "//", "\\", "\"", "\n", "7", "é", "\u{2028}", "$x"];
    let piece = |_| match pieces.get(random.random_range(0..2 * pieces.len())) {
        Some(piece) => piece.as_bytes().to_vec(),
        None => vec![random.random()],
    };
    (0..4).flat_map(piece).collect()
}

fn any_type(random: &mut ChaCha8Rng, depth: u32) -> Type {
    let names: Vec<&str> = TYPES.split(' ').collect();
    let simple = Type::named(names[random.random_range(0..names.len())]).unwrap();
    let element = [simple, simple, Type::Any, Type::Mixed][random.random_range(0..4)];
    match random.random_range(0..6) {
        0 | 1 if depth > 0 => Type::dyn_of(element),
        2 if depth > 0 => Type::dyn_of(Type::dyn_of(element)),
        3 if depth > 0 => Type::Vector(element.interned()),
        _ => simple,
    }
}

fn value(random: &mut ChaCha8Rng, ty: Type, depth: u32) -> Value {
    let bits = [0, u64::MAX, 1 << 31, 1 << 63, random.random(), random.random()][random.random_range(0..6)];
    let (milliseconds, count) = (bits as i64 >> 20, if depth == 0 { 0 } else { random.random_range(0..3) });
    Value::from(match ty {
        Type::Bool => Data::Bool(bits % 2 == 1),
        Type::Char => Data::Char(bits as u8),
        Type::Int => Data::Int(bits as i32),
        Type::UInt => Data::UInt(bits as u32),
        Type::Long => Data::Long(bits as i64),
        Type::ULong => Data::ULong(bits),
        Type::Float => return Some(f64::from_bits(bits)).filter(|number| number.is_finite()).unwrap_or(0.1).into(),
        Type::Bit32 => Data::Bit32(bits as u32),
        Type::Bit64 => Data::Bit64(bits),
        Type::Time => Data::Time(milliseconds),
        Type::ATime => Data::ATime(Arc::new(AlertTime { milliseconds, count, identifier: text(random).into() })),
        Type::String => return Value::string(text(random)),
        Type::LangString => Data::LangString(Arc::new(vec![text(random).into()])),
        Type::Blob => Data::Blob(Arc::new(text(random))),
        Type::Error => {
            let notes = (0..count).map(|_| text(random).into()).collect();
            return ErrClass { catalog: text(random).into(), priority: 1, kind: 2, code: bits as i32, notes }.into();
        }
        Type::Mapping => {
            let entry = |_| (value(random, Type::Any, 0), value(random, Type::Any, depth - 1));
            return Value::mapping((0..count).map(entry));
        }
        Type::Dyn(element) | Type::Vector(element) => {
            return Value::list(ty, (0..count).map(|_| value(random, *element, depth - 1)).collect());
        }
        _ => {
            let ty = any_type(random, depth);
            return value(random, ty, depth);
        }
    })
}

#[test]
fn literals_evaluate_back_to_their_values() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..600 {
        let value = value(&mut random, Type::Any, 3);
        let literal = format::literal(&value).unwrap();
        assert!(!literal.contains("*/") && !literal.contains(char::is_control), "{literal}");
        let (result, assumed) = evaluate("", &format!("return {literal};"));
        assert!(result == Ok(value) && assumed.is_empty(), "{literal} gave {}, assuming {assumed:?}", shown(&result));
    }
}

#[test]
fn enums_and_null_pointers_have_literals() {
    for literal in ["Mode::Auto", "(Mode)(7)", "nullptr"] {
        assert_eq!(shown(&evaluate("enum Mode { Off, Auto };", &format!("return {literal};")).0), literal);
    }
}
