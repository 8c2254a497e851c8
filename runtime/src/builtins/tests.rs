//! Properties of the whole library.

use crate::builtins::Behaviour;
use crate::convert::convert;
use crate::operators::{BinaryOp, UnaryOp, binary, binary_type, unary, unary_type};
use crate::{Context, Data, Type, Value, format};

fn awkward_values() -> Vec<Value> {
    let texts = ["", "é[^", "%", "%-9999999999.99999999d%s", "%*5[a", "\\fill{}", "\\left{%", "<a b='1'>c</a>", "(.)*"];
    let row = Value::list(Type::DYN_ANY, vec![f64::NAN.into(), "a".into(), Value::EMPTY, 1.into()]);
    let mut values: Vec<Value> = texts.into_iter().map(Value::from).collect();
    values.extend([0, 1, -1, 64, i32::MIN, i32::MAX].map(Value::from));
    values.extend([f64::NAN, f64::MAX, -0.5].map(Value::from));
    values.extend([i64::MIN.into(), u64::MAX.into(), Data::Time(i64::MIN).into(), Data::Time(i64::MAX).into()]);
    values.extend([Value::EMPTY, Value::NULL, true.into(), Value::string(b"\xff\xc3"), Value::dyn_string([""; 0])]);
    values.push(Value::list(Type::dyn_of(Type::DYN_ANY), vec![row.clone(), Value::default_of(Type::DYN_ANY)]));
    values.extend([Value::mapping([(row.clone(), row.clone())]), row]);
    values
}

fn small_context() -> Context {
    Context { size_limit: 1000, log: Some(Vec::new()), ..Context::default() }
}

#[test]
fn pure_built_ins_give_their_declared_type_on_awkward_arguments() {
    let values = awkward_values();
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let mut cx = small_context();
    let mut unchecked = Vec::new();
    for builtin in super::all() {
        let Behaviour::Pure(run) = builtin.behaviour else { continue };
        let mut results = 0;
        for _ in 0..1500 {
            let count = below(builtin.parameters.len() + 2 * builtin.repeated + 1);
            let argument = |at| convert(&mut cx, &values[below(values.len())], builtin.parameter(at)?.ty).ok();
            let arguments: Option<Vec<Value>> = (0..count).map(argument).collect();
            let Some(mut arguments) = arguments.filter(|_| builtin.accepts(count)) else { continue };
            arguments.extend(builtin.parameters.iter().skip(count).map_while(|rest| rest.default.clone()));
            if let Ok(result) = run(&mut cx, &mut arguments) {
                assert!(builtin.returns.is_open() || result.ty() == builtin.returns, "{}", builtin.name);
                results += 1;
            }
        }
        if results == 0 && !builtin.returns.is_open() {
            unchecked.push(builtin.name);
        }
    }
    assert_eq!(unchecked, [""; 0], "these failed on all arguments, so their types were not checked");
}

#[test]
fn unary_operators_give_their_static_type_on_awkward_operands() {
    let (values, mut cx) = (awkward_values(), small_context());
    for op in [UnaryOp::Minus, UnaryOp::Not, UnaryOp::Complement] {
        let mut checked = 0;
        for operand in &values {
            let expected = unary_type(op, operand.ty());
            if !expected.is_open() {
                let result = unary(&mut cx, op, operand).unwrap();
                assert_eq!(result.ty(), expected, "{op:?} {operand:?}");
                checked += 1;
            }
        }
        assert!(checked > values.len() / 2, "{op:?} has a static type for only {checked} operands");
    }
}

#[test]
fn binary_operators_give_their_static_type_on_awkward_operands() {
    let (values, mut cx) = (awkward_values(), small_context());
    for op in BinaryOp::ALL {
        let mut checked = 0;
        for left in &values {
            for right in &values {
                let expected = binary_type(op, left.ty(), right.ty());
                if let Ok(result) = binary(&mut cx, op, left, right)
                    && !expected.is_open()
                {
                    assert_eq!(result.ty(), expected, "{} {op:?} {}", format::debug(left), format::debug(right));
                    checked += 1;
                }
            }
        }
        assert!(checked > values.len().pow(2) / 4, "{op:?} gave a result of a static type for only {checked} pairs");
    }
}

#[test]
fn no_name_has_two_rows() {
    let mut seen = rustc_hash::FxHashSet::default();
    let twice: Vec<_> = super::all().iter().map(|row| row.name).filter(|name| !seen.insert(*name)).collect();
    assert_eq!(twice, [""; 0]);
}
