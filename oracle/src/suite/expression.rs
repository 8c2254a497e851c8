//! The CTRL expressions in a suite: literals, and parts of variables. They are evaluated with the runtime's operations.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use semipure_grammar::ast::{self, Expr, ExprKind, TypeName};
use semipure_purify::{binary_op, literal_value};
use semipure_runtime::builtins::{self, Behaviour};
use semipure_runtime::operators::UnaryOp;
use semipure_runtime::{Context, Data, Operation, Type, Value, format};

/// Stands for an `anytype` that holds nothing. The models define it.
pub(crate) const NOTHING: &str = "sp_nothing()";

/// The model that words any value as the action log does.
pub(crate) const SHOW: &str = "sp_show";
/// The model through which a test reads the fields of a derived class.
pub(crate) const DERIVED: &str = "sp_derived";
/// The models that a suite may call. They change nothing.
const READING_MODELS: [&str; 5] = [SHOW, DERIVED, "sp_actions", "sp_sorted", "sp_unfolded"];

const MAX_REMEMBERED: usize = 50_000;

/// What the names in an expression mean.
pub(crate) trait Environment {
    fn find_type(&self, name: &str) -> Option<Type>;

    fn variable(&mut self, _name: &str) -> Option<Value> {
        None
    }

    fn target_of(&mut self, _pointer: &Value) -> Option<Value> {
        None
    }

    fn call_model(&mut self, name: &str, _arguments: Vec<Value>) -> Result<Value, String> {
        Err(format!("{name} can only be called after the call under test"))
    }
}

/// Knows no name of any project.
pub(crate) struct BuiltinTypes;

impl Environment for BuiltinTypes {
    fn find_type(&self, name: &str) -> Option<Type> {
        Type::named(name)
    }
}

/// `None` if no expression gives the value.
pub(crate) fn write(value: &Value) -> Option<String> {
    if *value == Value::EMPTY { Some(NOTHING.to_owned()) } else { format::literal(value) }
}

/// Tests repeat each other's texts, and each is read again for every mutant.
pub(crate) fn parse(text: &str) -> Result<Rc<Expr>, String> {
    thread_local!(static PARSED: RefCell<FxHashMap<String, Rc<Expr>>> = RefCell::default());
    PARSED.with_borrow_mut(|parsed| {
        if let Some(known) = parsed.get(text) {
            return Ok(known.clone());
        }
        let expr = semipure_grammar::parse_expression(text)
            .map_err(|error| format!("`{text}` is no CTRL expression: {}", error.message))?;
        if parsed.len() >= MAX_REMEMBERED {
            parsed.clear();
        }
        Ok(parsed.entry(text.to_owned()).or_insert(Rc::new(expr)).clone())
    })
}

pub(crate) fn evaluate(text: &str, environment: &mut dyn Environment) -> Result<Value, String> {
    match plain_literal(text) {
        Some(value) => Ok(value),
        None if is_name(text) => named(text, environment),
        None => match plain_element(text) {
            Some((name, key)) => applied(Operation::Index, &mut [named(name, environment)?, key]),
            None => value_of(&*parse(text)?, environment),
        },
    }
}

/// The name and the key of a text such as `sp_files["effects"]`, which most facts and effects are.
pub(crate) fn plain_element(text: &str) -> Option<(&str, Value)> {
    let (name, key) = text.strip_suffix(']')?.split_once('[')?;
    is_name(name).then_some(name).zip(plain_literal(key))
}

fn applied(operation: Operation, operands: &mut [Value]) -> Result<Value, String> {
    operation.apply(&mut Context::default(), operands).map_err(|fault| fault.to_string())
}

/// Most texts are a plain literal or a name, which spares the parser that a replay would spend most on.
fn plain_literal(text: &str) -> Option<Value> {
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) => (!plain.contains(['"', '\\', '\n'])).then(|| plain.into()),
        None => text.parse::<i32>().ok().filter(|number| number.to_string() == text).map(Value::from),
    }
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

pub(crate) fn value_of(expr: &Expr, environment: &mut dyn Environment) -> Result<Value, String> {
    let unsupported = || "a suite holds only literals, operators, variables and calls of pure built-ins".to_owned();
    let (operation, operands): (Operation, Vec<&Expr>) = match &expr.kind {
        ExprKind::Literal(literal) => return Ok(literal_value(literal)),
        ExprKind::Name(name) => return named(&name.text, environment),
        ExprKind::Scoped { scope, name } => {
            let Some(Type::Enum(enumeration)) = environment.find_type(&scope.text) else {
                return named(&format!("{}::{}", scope.text, name.text), environment);
            };
            let variant = enumeration.variants.iter().find(|(variant, _)| **variant == *name.text);
            let missing = || format!("{} has no {}", scope.text, name.text);
            return variant.map(|(_, number)| Data::Enum(enumeration, *number).into()).ok_or_else(missing);
        }
        ExprKind::Member { base, name } => {
            let base = value_of(base, environment)?;
            let object = environment.target_of(&base).unwrap_or(base);
            let Data::Object(object) = &object.data else { return Err(format!("no object to read {} of", name.text)) };
            let position = object.layout.fields.iter().rposition(|(field, _)| **field == *name.text);
            return position.map(|at| object.fields[at].clone()).ok_or_else(|| format!("no field {}", name.text));
        }
        ExprKind::Unary { op: ast::UnaryOp::Minus, operand } => (Operation::Unary(UnaryOp::Minus), vec![operand]),
        ExprKind::Binary { op, left, right } => {
            (Operation::Binary(binary_op(*op).ok_or_else(unsupported)?), vec![left, right])
        }
        ExprKind::Cast { ty, operand } => (Operation::Convert(type_of(ty, environment)?), vec![operand]),
        ExprKind::Index { base, index } => (Operation::Index, vec![base, index]),
        ExprKind::Call { callee, arguments, .. } => match &callee.kind {
            ExprKind::Name(name) if NOTHING.strip_suffix("()") == Some(&name.text) => return Ok(Value::EMPTY),
            ExprKind::Name(name) if READING_MODELS.contains(&&*name.text) => {
                let values = arguments.iter().map(|it| value_of(it, environment)).collect::<Result<_, _>>()?;
                return environment.call_model(&name.text, values);
            }
            ExprKind::Name(name) if &*name.text == "equalPtr" && arguments.len() == 2 => {
                let (first, second) = (value_of(&arguments[0], environment)?, value_of(&arguments[1], environment)?);
                return Ok(
                    matches!((first.data, second.data), (Data::Pointer(_, a), Data::Pointer(_, b)) if a == b).into()
                );
            }
            ExprKind::Name(name) => {
                let is_pure = |builtin: &&builtins::Builtin| matches!(builtin.behaviour, Behaviour::Pure(_));
                let builtin = builtins::find(&name.text).filter(is_pure).filter(|it| it.accepts(arguments.len()));
                (Operation::Call(builtin.ok_or_else(unsupported)?), arguments.iter().collect())
            }
            ExprKind::Member { base, name } if &*name.text == "count" && arguments.is_empty() => {
                let list = value_of(base, environment)?;
                return list.as_list().map(|list| (list.items.len() as i32).into()).ok_or_else(unsupported);
            }
            _ => return Err(unsupported()),
        },
        _ => return Err(unsupported()),
    };
    let mut values =
        operands.into_iter().map(|operand| value_of(operand, environment)).collect::<Result<Vec<_>, _>>()?;
    if let Operation::Call(builtin) = operation {
        values.extend(builtin.parameters.iter().skip(values.len()).map_while(|parameter| parameter.default.clone()));
    }
    applied(operation, &mut values)
}

fn named(name: &str, environment: &mut dyn Environment) -> Result<Value, String> {
    match name {
        "true" | "TRUE" => Ok(true.into()),
        "false" | "FALSE" => Ok(false.into()),
        "nullptr" => Ok(Value::NULL),
        _ => environment
            .variable(name)
            .or_else(|| builtins::constant(name))
            .ok_or_else(|| format!("{name} has no value")),
    }
}

fn type_of(name: &TypeName, environment: &dyn Environment) -> Result<Type, String> {
    match (&*name.name, &name.argument) {
        ("vector", Some(element)) => Ok(Type::Vector(type_of(element, environment)?.interned())),
        ("shared_ptr", Some(target)) => Ok(Type::Pointer(type_of(target, environment)?.interned())),
        (word, _) => environment.find_type(word).ok_or_else(|| format!("there is no type {word}")),
    }
}

/// Gives the array or mapping whose length the subject is.
pub(crate) fn measured(subject: &str) -> Option<&str> {
    let argument = |function: &str| subject.strip_prefix(function)?.strip_suffix(')');
    argument("dynlen(").or_else(|| argument("mappinglen(")).or_else(|| subject.strip_suffix(".count()"))
}

/// Gives the variables, fields and elements that an expression reads, each as far in as it goes.
pub(crate) fn places(text: &str) -> Vec<&str> {
    fn collect<'t>(expr: &Expr, text: &'t str, places: &mut Vec<&'t str>) {
        let operands: Vec<&Expr> = match &expr.kind {
            ExprKind::Name(_) | ExprKind::Scoped { .. } | ExprKind::Member { .. } | ExprKind::Index { .. } => {
                return places.extend(text.get(expr.span.range()));
            }
            ExprKind::Unary { operand, .. } | ExprKind::Cast { operand, .. } => vec![operand],
            ExprKind::Binary { left, right, .. } => vec![left, right],
            ExprKind::Call { callee, arguments, .. } => match &callee.kind {
                ExprKind::Member { base, .. } => vec![base],
                _ => arguments.iter().collect(),
            },
            _ => Vec::new(),
        };
        operands.into_iter().for_each(|operand| collect(operand, text, places));
    }
    let mut places = Vec::new();
    if let Ok(expr) = parse(text) {
        collect(&expr, text, &mut places);
    }
    places
}

/// Tells whether an expression calls one of the models, so that a test of it must load them.
pub(crate) fn calls_model(text: &str) -> bool {
    READING_MODELS.iter().any(|model| text.contains(model)) || text.contains(NOTHING)
}

/// The names in an expression that may be variables, from left to right.
pub(crate) fn variables(text: &str) -> Result<Vec<(String, Range<usize>)>, String> {
    match plain_element(text).map_or(text, |(name, _)| name) {
        _ if plain_literal(text).is_some() => Ok(Vec::new()),
        name if is_name(name) => Ok(vec![(name.to_owned(), 0..name.len())]),
        _ => Ok(variables_in(&*parse(text)?)),
    }
}

fn variables_in(expr: &Expr) -> Vec<(String, Range<usize>)> {
    let operands: Vec<&Expr> = match &expr.kind {
        ExprKind::Name(name) => return vec![(name.text.to_string(), name.span.range())],
        ExprKind::Scoped { scope, name } => {
            return vec![(format!("{}::{}", scope.text, name.text), scope.span.to(name.span).range())];
        }
        ExprKind::Member { base: operand, .. } | ExprKind::Unary { operand, .. } | ExprKind::Cast { operand, .. } => {
            vec![operand]
        }
        ExprKind::Binary { left, right, .. } | ExprKind::Index { base: left, index: right } => vec![left, right],
        ExprKind::Call { callee, .. } if matches!(callee.kind, ExprKind::Member { .. }) => vec![callee],
        ExprKind::Call { arguments, .. } => arguments.iter().collect(),
        _ => Vec::new(),
    };
    operands.into_iter().flat_map(variables_in).collect()
}
