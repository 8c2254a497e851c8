//! A probe: one operation on given operands, as CTRL.

use semipure_runtime::builtins::{self, Builtin, CONSTANT_ASSUMPTION};
use semipure_runtime::{Context, Data, Fault, Operation, OperationClass, Type, Value, format};

use super::Job;
use crate::confidence::Class;

/// A probe must not make the real interpreter allocate much.
const LARGEST_RESULT: usize = 4096;
const LONGEST_CODE: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    pub classes: Vec<Class>,
    /// The declarations of the operands, which are called `a`, `b` and so on.
    declarations: String,
    operands: usize,
    /// A statement to run before the results are read.
    statement: String,
    /// Expressions, in the order in which they are evaluated.
    results: Vec<String>,
    /// Probes with the same shape are likely to take the same course through an implementation.
    pub(super) shape: Vec<i8>,
    /// Whether it raises an exception on our runtime.
    pub(super) fails: bool,
}

impl Probe {
    /// `None` if it cannot be written as a few lines of plain CTRL.
    pub(super) fn of_operation(operation: Operation, operands: &[Value]) -> Option<Probe> {
        let mut context = Context { size_limit: LARGEST_RESULT, ..Context::default() };
        let result = operation.apply(&mut context, &mut operands.to_vec());
        if matches!(result, Err(Fault::Limit(_) | Fault::Unsupported(_))) {
            return None;
        }
        // An element may keep its type, and a probe that converts would answer for the conversion's class too.
        if let (Operation::Store, [container, index, new]) = (operation, operands)
            && let Ok(old) = Operation::Index.apply(&mut Context::default(), &mut [container.clone(), index.clone()])
            && old.data != Data::Empty
            && old.ty() != new.ty()
        {
            return None;
        }
        let class = OperationClass::new(operation, operands.iter().map(Value::ty));
        let mut classes: Vec<_> = context.assumed.iter().map(|what| Class::Assuming(class.clone(), what)).collect();
        classes.extend(classes.is_empty().then_some(Class::Operation(class)));

        let given =
            if let Operation::Call(builtin) = operation { without_defaults(builtin, operands) } else { operands };
        let names: Vec<String> = ('a'..='z').take(given.len()).map(String::from).collect();
        let declarations = given.iter().zip(&names).map(|(value, name)| declaration(value, name));
        let declarations = declarations.collect::<Option<String>>()?;
        let (statement, results) = code(operation, &names)?;
        let shape = shape(operands, result.as_ref().ok());
        (names.len() == given.len() && declarations.len() <= LONGEST_CODE).then_some(Probe {
            classes,
            declarations,
            operands: given.len(),
            statement,
            results,
            shape,
            fails: result.is_err(),
        })
    }

    /// `None` for an assumption that no expression shows.
    pub(super) fn of_assumption(what: &'static str) -> Option<Probe> {
        let name = what.strip_prefix(CONSTANT_ASSUMPTION)?;
        // A class that is unknown there is a syntax error, which would cost all probes of the script.
        if name.contains("::") && builtins::constant(name).is_none() {
            return None;
        }
        Some(Probe {
            classes: vec![Class::Assumption(what)],
            declarations: String::new(),
            operands: 0,
            statement: String::new(),
            results: vec![name.to_owned()],
            shape: Vec::new(),
            fails: false,
        })
    }

    /// The code declares the variable `result`.
    pub(super) fn of_model(class: Class, code: &str) -> Probe {
        Probe {
            classes: vec![class],
            declarations: String::new(),
            operands: 0,
            statement: format!("{code} "),
            results: vec!["result".to_owned()],
            shape: Vec::new(),
            fails: false,
        }
    }

    pub(super) fn is_of_constant(&self) -> bool {
        self.operands == 0 && self.statement.is_empty() && self.classes.iter().all(|it| it.assumption().is_some())
    }

    /// As people read it: `int a = -7; int b = 2; a % b`.
    pub fn text(&self) -> String {
        format!("{}{}{}", self.declarations, self.statement, self.results.join(", "))
    }

    /// It reports its operands first, so that a fault in making or printing them is not held against the operation.
    pub(super) fn job(&self) -> Job {
        let put = |expression: &dyn std::fmt::Display| format!("sp_put({expression}); ");
        let operands: String = ('a'..='z').take(self.operands).map(|name| put(&name)).collect();
        let results: String = self.results.iter().map(|result| put(result)).collect();
        Job::new("", format!("{}{operands}{}{}", self.declarations, self.statement, results.trim_end()))
    }

    pub(super) fn operands(&self) -> usize {
        self.operands
    }
}

/// A script leaves those arguments out, and only the real built-in knows what it takes for them.
fn without_defaults<'v>(builtin: &Builtin, mut arguments: &'v [Value]) -> &'v [Value] {
    while let [rest @ .., last] = arguments
        && builtin.parameter(rest.len()).is_some_and(|parameter| parameter.default.as_ref() == Some(last))
    {
        arguments = rest;
    }
    arguments
}

fn declaration(value: &Value, name: &str) -> Option<String> {
    match value.data {
        Data::Empty => Some(format!("anytype {name}; ")),
        _ => is_plain(value).then(|| Some(format!("{} {name} = {}; ", value.ty(), format::literal(value)?)))?,
    }
}

/// Whether it needs none of the project's own types.
fn is_plain(value: &Value) -> bool {
    let items = value.as_list().into_iter().flat_map(|list| &list.items);
    let entries =
        value.as_mapping().into_iter().flat_map(|mapping| mapping.entries.iter().flat_map(|(key, item)| [key, item]));
    is_builtin(value.ty()) && items.chain(entries).all(is_plain)
}

fn is_builtin(ty: Type) -> bool {
    !matches!(ty, Type::Class(_) | Type::Enum(_) | Type::Pointer(_) | Type::Function)
        && ty.element().is_none_or(is_builtin)
}

fn code(operation: Operation, names: &[String]) -> Option<(String, Vec<String>)> {
    let value = |expression: String| Some((String::new(), vec![expression]));
    let after = |statement: String| Some((statement, vec!["a".to_owned()]));
    match operation {
        Operation::Unary(op) => value(format!("{}a", op.symbol())),
        Operation::Binary(op) => value(format!("a {} b", op.symbol())),
        Operation::Increment(up) => after(format!("a{}; ", if up { "++" } else { "--" })),
        Operation::Convert(ty) => is_builtin(ty).then(|| (format!("{ty} b = a; "), vec!["b".to_owned()])),
        Operation::Truth => value("a ? 1 : 0".to_owned()),
        Operation::Index => value("a[b]".to_owned()),
        Operation::Store => after("a[b] = c; ".to_owned()),
        // These work on a document that earlier calls have made.
        Operation::Call(builtin) if builtin.name.starts_with("xml") => None,
        Operation::Call(builtin) => {
            let call = match builtin.name.split_once('.') {
                Some((_, method)) => format!("a.{method}({})", names.get(1..)?.join(", ")),
                None => format!("{}({})", builtin.name, names.join(", ")),
            };
            let is_written =
                |(position, _): &(usize, &String)| builtin.parameter(*position).is_some_and(|it| it.by_reference);
            let written = names.iter().enumerate().filter(is_written).map(|(_, name)| name.clone());
            match builtin.returns {
                Type::Void => Some((format!("{call}; "), written.collect())),
                _ => Some((String::new(), [call].into_iter().chain(written).collect())),
            }
        }
        Operation::Written(..) => None,
    }
}

/// The sign or size of each value, and how it lies to that of the first.
fn shape(operands: &[Value], result: Option<&Value>) -> Vec<i8> {
    let size = |value: &Value| match &value.data {
        Data::Float(number) => number.0,
        Data::String(text) => text.len() as f64,
        Data::List(list) => list.items.len() as f64,
        Data::Mapping(mapping) => mapping.entries.len() as f64,
        _ => value.as_integer().unwrap_or_default() as f64,
    };
    let first = operands.first().map_or(0.0, size);
    let describe = |size: f64| {
        let order = |other: f64| size.partial_cmp(&other).map_or(2, |order| order as i8);
        [order(0.0), order(first), i8::from(size.fract() != 0.0)]
    };
    operands.iter().chain(result).map(size).flat_map(describe).collect()
}
