//! Symbolic values as SMT-LIB. Equal formulas are one formula.

use std::fmt::Write;

use indexmap::IndexSet;
use semipure_runtime::ir::Function;
use semipure_runtime::{Data, Type, Value};

use crate::exec::run::OrderedMap;
use crate::solve::smt::query::{Query, Sort};
use crate::solve::smt::syntax::{literal, sort_name, width};

/// The sort of all values that Z3 has no theory of.
const OPAQUE: &str = "Opaque";
const Z3_LIMIT: u32 = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Formula(usize);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    Constant(Value),
    /// The argument at this position.
    Argument(usize),
    /// An unknown value. The text says which.
    Symbol(String),
    /// An expression in which `$0`, `$1` and so on stand for the operands.
    Defined(String, Vec<Formula>),
    /// An operator of SMT-LIB that takes any number of operands.
    Variadic(&'static str, Vec<Formula>),
    /// A function of the operands, of which nothing else is known.
    Uninterpreted(String, Vec<Formula>),
}

/// Each formula has its exact type, or [`Type::Any`] where that is not known or holds an object.
#[derive(Default)]
pub(super) struct Formulas(IndexSet<(Node, Type), rustc_hash::FxBuildHasher>);

/// The sort of a type that is an integer or a `bool`.
pub(super) fn integer_sort(ty: Type) -> Option<Sort> {
    if ty == Type::Bool { Some(Sort::Bool) } else { width(ty).map(Sort::Bits) }
}

fn sort_of(ty: Type) -> String {
    match (ty, integer_sort(ty)) {
        (_, Some(sort)) => sort_name(sort),
        (Type::Float, _) => "(_ FloatingPoint 11 53)".to_owned(),
        (Type::Time, _) => sort_name(Sort::Bits(64)),
        _ => OPAQUE.to_owned(),
    }
}

/// The type of a formula for a value that is declared as `ty`. A class's type is another in each version.
pub(super) fn known_type(ty: Type) -> Type {
    let mut innermost = ty;
    while let Some(element) = innermost.element() {
        innermost = element;
    }
    let has_identity = matches!(innermost, Type::Class(_) | Type::Pointer(_) | Type::Function);
    if has_identity || ty.is_open() || ty == Type::Void { Type::Any } else { ty }
}

impl Formulas {
    fn add(&mut self, node: Node, ty: Type) -> Formula {
        Formula(self.0.insert_full((node, known_type(ty))).0)
    }

    pub(super) fn ty(&self, formula: Formula) -> Type {
        self.0[formula.0].1
    }

    pub(super) fn value(&self, formula: Formula) -> Option<&Value> {
        if let Node::Constant(value) = &self.0[formula.0].0 { Some(value) } else { None }
    }

    pub(super) fn truth_of(&self, formula: Formula) -> Option<bool> {
        if let Data::Bool(flag) = self.value(formula)?.data { Some(flag) } else { None }
    }

    pub(super) fn constant(&mut self, value: Value) -> Formula {
        let ty = value.ty();
        self.add(Node::Constant(value), ty)
    }

    pub(super) fn argument(&mut self, position: usize, ty: Type) -> Formula {
        self.add(Node::Argument(position), ty)
    }

    pub(super) fn symbol(&mut self, name: String, ty: Type) -> Formula {
        self.add(Node::Symbol(name), ty)
    }

    /// There may be up to ten operands.
    pub(super) fn defined(&mut self, expression: impl Into<String>, operands: &[Formula], ty: Type) -> Formula {
        self.add(Node::Defined(expression.into(), operands.to_vec()), ty)
    }

    pub(super) fn uninterpreted(&mut self, name: &str, operands: &[Formula], ty: Type) -> Formula {
        let types: Vec<_> = operands.iter().map(|operand| self.ty(*operand)).collect();
        self.add(Node::Uninterpreted(format!("{name} {types:?} {ty:?}"), operands.to_vec()), ty)
    }

    /// The formula that this one is the negation of.
    pub(super) fn negated(&self, formula: Formula) -> Option<Formula> {
        if let Node::Variadic("not", operands) = &self.0[formula.0].0 { Some(operands[0]) } else { None }
    }

    pub(super) fn not(&mut self, formula: Formula) -> Formula {
        match (self.truth_of(formula), self.negated(formula)) {
            (Some(flag), _) => self.constant((!flag).into()),
            (_, Some(positive)) => positive,
            _ => self.add(Node::Variadic("not", vec![formula]), Type::Bool),
        }
    }

    pub(super) fn all(&mut self, mut formulas: Vec<Formula>) -> Formula {
        formulas.retain(|formula| self.truth_of(*formula) != Some(true));
        match formulas[..] {
            [] => self.constant(true.into()),
            [only] => only,
            _ => self.add(Node::Variadic("and", formulas), Type::Bool),
        }
    }

    /// Whether two values have the same type and the same bits, which is stricter than CTRL's `==`.
    pub(super) fn identical(&mut self, first: Formula, second: Formula) -> Formula {
        let are_constants = self.value(first).is_some() && self.value(second).is_some();
        if first == second || are_constants || self.ty(first) != self.ty(second) {
            return self.constant((first == second).into());
        }
        self.add(Node::Variadic("=", vec![first.min(second), first.max(second)]), Type::Bool)
    }

    /// Asks for arguments of the function under which one of the `goals` holds.
    pub(super) fn query_for_any(&mut self, goals: &[Formula], function: &Function) -> Query {
        let never = self.constant(false.into());
        let goal = self.add(Node::Variadic("or", [goals, &[never]].concat()), Type::Bool);
        let mut script = Script::default();
        for formula in self.needed_by(goal) {
            script.define(self, formula);
        }
        let sorts = function.parameters.iter().map(|parameter| integer_sort(parameter.ty).unwrap_or(Sort::Bool));
        script.into_query(goal, sorts.collect())
    }

    /// Each comes after its operands.
    fn needed_by(&self, goal: Formula) -> impl Iterator<Item = Formula> + use<> {
        let mut is_needed = vec![false; goal.0 + 1];
        is_needed[goal.0] = true;
        for index in (0..=goal.0).rev() {
            if let Node::Defined(_, operands) | Node::Variadic(_, operands) | Node::Uninterpreted(_, operands) =
                &self.0[index].0
                && is_needed[index]
            {
                operands.iter().for_each(|operand| is_needed[operand.0] = true);
            }
        }
        (0..=goal.0).filter(move |index| is_needed[*index]).map(Formula)
    }
}

#[derive(Default)]
struct Script {
    text: String,
    /// The number of each uninterpreted function.
    functions: OrderedMap<String, ()>,
    strings: Vec<Formula>,
    needs_more_than_bits: bool,
}

fn names(formulas: &[Formula]) -> String {
    formulas.iter().map(|formula| format!(" t{}", formula.0)).collect()
}

impl Script {
    fn define(&mut self, formulas: &Formulas, formula: Formula) {
        let (node, ty) = &formulas.0[formula.0];
        let sort = sort_of(*ty);
        self.needs_more_than_bits |= integer_sort(*ty).is_none();
        let body = match node {
            Node::Constant(value) => self.literal(formula, value),
            Node::Argument(position) if integer_sort(*ty).is_some() => {
                let _ = write!(self.text, "(declare-const a{position} {sort})");
                Some(format!("a{position}"))
            }
            Node::Argument(_) | Node::Symbol(_) => None,
            Node::Defined(expression, operands) => {
                let put = |text: String, (at, operand): (usize, &Formula)| {
                    text.replace(&format!("${at}"), &format!("t{}", operand.0))
                };
                Some(operands.iter().enumerate().fold(expression.clone(), put))
            }
            Node::Variadic(operator, operands) => Some(format!("({operator}{})", names(operands))),
            Node::Uninterpreted(_, operands) if operands.is_empty() => None,
            Node::Uninterpreted(name, operands) => {
                let (number, known) = self.functions.insert_full(name.clone(), ());
                if known.is_none() {
                    let sorts: Vec<_> = operands.iter().map(|operand| sort_of(formulas.ty(*operand))).collect();
                    let _ = write!(self.text, "(declare-fun f{number} ({}) {sort})", sorts.join(" "));
                }
                self.needs_more_than_bits = true;
                Some(format!("(f{number}{})", names(operands)))
            }
        };
        let _ = match body {
            Some(body) => write!(self.text, "(define-fun t{} () {sort} {body})", formula.0),
            None => write!(self.text, "(declare-const t{} {sort})", formula.0),
        };
    }

    fn literal(&mut self, formula: Formula, value: &Value) -> Option<String> {
        match value.data {
            Data::Float(number) => Some(format!("((_ to_fp 11 53) #x{:016x})", number.0.to_bits())),
            Data::Time(milliseconds) => literal(&milliseconds.into(), Sort::Bits(64)),
            Data::String(_) => {
                self.strings.push(formula);
                None
            }
            _ => literal(value, integer_sort(value.ty())?),
        }
    }

    fn into_query(mut self, goal: Formula, sorts: Vec<Sort>) -> Query {
        if self.strings.len() > 1 {
            let _ = write!(self.text, "(assert (distinct{}))", names(&self.strings));
        }
        let _ = write!(self.text, "(assert t{})", goal.0);
        if self.needs_more_than_bits {
            Query { logic: None, text: format!("(declare-sort {OPAQUE} 0){}", self.text), sorts, limit: Z3_LIMIT }
        } else {
            Query { logic: Some("QF_BV".to_owned()), text: self.text, sorts, limit: Z3_LIMIT }
        }
    }
}
