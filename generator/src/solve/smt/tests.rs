//! Z3 is told what the runtime does.

use semipure_runtime::operators::UnaryOp;
use semipure_runtime::{Context, Tag, Type, builtins};

use super::*;
use crate::exec::term::Operands;
use crate::input::random::Random;
use crate::input::samples::coerce;

fn apply(terms: &mut Terms, operation: Operation, operands: &[Tag]) -> Option<Tag> {
    let mut values: Vec<_> = operands.iter().map(|operand| terms[*operand].value.clone()).collect();
    let value = operation.apply(&mut Context::default(), &mut values).ok()?;
    Some(terms.apply(Node::Apply(operation), Operands::from_slice(operands), &value))
}

fn has_its_value(terms: &mut Terms, tag: Tag) -> Constraint {
    let value = terms.of(&terms[tag].value.clone());
    Constraint { term: apply(terms, Operation::Binary(BinaryOp::Equal), &[tag, value]).unwrap(), holds: true }
}

/// Proofs rest on this: with the inputs fixed, Z3 allows no other result than the runtime's.
#[test]
fn bit_vectors_agree_with_the_runtime() {
    let types = [Type::Bool, Type::Char, Type::Int, Type::UInt, Type::Long, Type::ULong, Type::Bit32];
    let numbers: [i64; 9] = [0, 1, -1, 7, -7, 33, 200, i32::MIN as i64, 0x1_2345_6789];
    let unary = [UnaryOp::Minus, UnaryOp::Not, UnaryOp::Complement].map(Operation::Unary);
    let others =
        types.map(Operation::Convert).into_iter().chain(unary).chain([Operation::Increment(true), Operation::Truth]);
    let operations: Vec<_> = BinaryOp::ALL.map(Operation::Binary).into_iter().chain(others).collect();
    let (mut random, mut layer, mut compared) =
        (Random::new(1, Vec::new()), SmtSolver::new(Backend::InProcess, None), 0);
    for _ in 0..120 {
        let (mut terms, operation) = (Terms::default(), *random.pick(&operations).unwrap());
        let inputs = (0..1 + usize::from(matches!(operation, Operation::Binary(_)))).map(|variable| {
            let number = Value::from(*random.pick(&numbers).unwrap());
            terms.input(variable, coerce(&number, *random.pick(&types).unwrap()).unwrap())
        });
        let inputs: Vec<_> = inputs.collect();
        let Some(result) = apply(&mut terms, operation, &inputs) else { continue };
        let fixed: Vec<_> = inputs.iter().map(|input| has_its_value(&mut terms, *input)).collect();
        let agrees = has_its_value(&mut terms, result);
        let values: Vec<_> = inputs.iter().map(|input| &terms[*input].value).collect();
        assert!(!layer.refutes(&terms, agrees, &fixed, &mut 0), "{operation:?} of {values:?}");
        compared += usize::from(layer.refutes(&terms, Constraint { holds: false, ..agrees }, &fixed, &mut 0));
    }
    assert!(compared > 100, "only {compared} operations had an encoding");
}

/// With the operands fixed, Z3 allows the runtime's result and no other.
#[test]
fn built_ins_agree_with_the_runtime() {
    use Theory::*;
    let texts = ["", "a", "ab", "pump:a.b", "b"].map(Value::string);
    let positions = [0, 1, 2, 5, 8].map(Value::from);
    let numbers = [0, 1, 2, 7, -7, 31].map(Value::from);
    let list = |items: &[i32]| Value::list(Type::DYN_INT, items.iter().copied().map(Value::from).collect());
    let lists = [list(&[7]), list(&[2, -7, 2]), list(&[0, 1, 31, 7])];
    let floats = |items: &[f64]| Value::list(Type::Dyn(&Type::Float), items.iter().copied().map(Value::from).collect());
    let float_lists = [floats(&[0.5]), floats(&[1.0, -2.5]), floats(&[4.0, 1.0, 3.0, 8.0])];
    let cases: [(&str, Theory, &[&[Value]]); 12] = [
        ("abs", Bits, &[&numbers]),
        ("fabs", Numbers, &[&[0.5, -2.25].map(Value::from)]),
        ("getBit", Bits, &[&numbers, &positions]),
        ("strlen", Strings, &[&texts]),
        ("strpos", Strings, &[&texts, &texts[1..], &positions]),
        ("substr", Strings, &[&texts, &positions, &positions]),
        ("dynContains", Bits, &[&lists, &numbers]),
        ("dynCount", Bits, &[&lists, &numbers]),
        ("dynSum", Bits, &[&lists]),
        ("dynMin", Bits, &[&lists]),
        ("dynMax", Numbers, &[&float_lists]),
        ("dynAvg", Numbers, &[&float_lists]),
    ];
    let (mut random, mut layer) = (Random::new(1, Vec::new()), SmtSolver::new(Backend::InProcess, None));
    for (name, theory, choices) in cases.iter().flat_map(|case| [case; 4]) {
        let (mut terms, builtin) = (Terms::default(), builtins::find(name).unwrap());
        let values: Vec<_> = choices.iter().map(|choices| random.pick(choices).unwrap().clone()).collect();
        let inputs: Vec<_> = values.iter().enumerate().map(|(at, value)| terms.input(at, value.clone())).collect();
        let mut fixed = Vec::new();
        for (input, value) in inputs.iter().zip(&values) {
            let Some(list) = value.as_list() else {
                fixed.push(has_its_value(&mut terms, *input));
                continue;
            };
            for position in 1..=list.items.len() as i32 {
                let position = terms.of(&position.into());
                let element = apply(&mut terms, Operation::Index, &[*input, position]).unwrap();
                fixed.push(has_its_value(&mut terms, element));
            }
        }
        let result = apply(&mut terms, Operation::Call(builtin), &inputs).unwrap();
        let agrees = has_its_value(&mut terms, result);
        for holds in [true, false] {
            let mut encoder = Encoder::for_search(&terms, *theory, 10);
            assert!(encoder.assert_goal(Constraint { holds, ..agrees }));
            let reply = layer.ask(&encoder.query_with(&fixed), &mut 0);
            assert!(
                if holds { matches!(reply, Reply::Model(_)) } else { reply == Reply::Impossible },
                "{name} of {values:?}"
            );
        }
    }
}

#[test]
fn nothing_is_proved_after_the_deadline() {
    let mut terms = Terms::default();
    let input = terms.input(0, Value::from(1));
    let is_one = has_its_value(&mut terms, input);
    let refutes = |deadline| {
        SmtSolver::new(Backend::InProcess, deadline).refutes(
            &terms,
            Constraint { holds: false, ..is_one },
            &[is_one],
            &mut 0,
        )
    };
    assert!(refutes(None));
    assert!(!refutes(Some(Instant::now())));
}
