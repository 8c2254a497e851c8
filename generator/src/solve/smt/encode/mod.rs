//! Terms as SMT-LIB.

mod arrays;

use std::fmt::Write;

use rustc_hash::FxHashMap;
use semipure_runtime::operators::{BinaryOp, UnaryOp, common_type};
use semipure_runtime::{Operation, Tag, Type, Value};

use super::query::{Query, Sort};
use super::syntax::{binary, converted, is_signed, literal, sort_name, width};
use crate::exec::run::OrderedMap;
use crate::exec::term::{Node, Term, Terms};
use crate::input::samples::{MAX_ITEMS, coerce};
use crate::solve::problem::{Atom, Constraint};
use semipure_runtime::builtins::{Items, Meaning};

/// Strings and floats are never joined to bit vectors, which makes Z3 a hundred times slower.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Theory {
    /// Integers exactly, with overflow and bit operations.
    Bits,
    /// Unbounded integers, and floats as reals.
    Numbers,
    /// The same, with strings.
    Strings,
}

pub(super) struct Encoder<'e> {
    terms: &'e Terms,
    theory: Theory,
    /// Definitions, and assertions that hold for all values.
    preamble: String,
    goal: String,
    names: FxHashMap<Tag, Option<String>>,
    atoms: OrderedMap<Atom, (Type, Sort)>,
    goal_operations: usize,
    /// A search may take arrays to keep their lengths and positions, since a run checks its answer. A proof may not.
    is_proof: bool,
    /// A factor on the limit of a query.
    patience: u32,
}

impl Theory {
    pub(super) fn for_goal(terms: &Terms, goal: Tag, with_strings: bool) -> Theory {
        let has = |ty| terms.below(goal).iter().any(|term| term.value.ty() == ty && term.inputs != 0);
        match () {
            () if with_strings && has(Type::String) => Theory::Strings,
            () if has(Type::Float) || has(Type::Time) => Theory::Numbers,
            () => Theory::Bits,
        }
    }

    fn sort(self, ty: Type) -> Option<Sort> {
        match (ty, self) {
            (Type::Bool, _) => Some(Sort::Bool),
            (Type::String, Theory::Strings) => Some(Sort::String),
            (Type::Float | Type::Time, Theory::Numbers | Theory::Strings) => Some(Sort::Real),
            (_, Theory::Bits) => width(ty).map(Sort::Bits),
            _ => width(ty).map(|_| Sort::Int),
        }
    }
}

impl<'e> Encoder<'e> {
    pub(super) fn for_proof(terms: &'e Terms) -> Encoder<'e> {
        Encoder { is_proof: true, ..Encoder::for_search(terms, Theory::Bits, 1) }
    }

    pub(super) fn for_search(terms: &'e Terms, theory: Theory, patience: u32) -> Encoder<'e> {
        Encoder {
            terms,
            theory,
            preamble: String::new(),
            goal: String::new(),
            names: FxHashMap::default(),
            atoms: OrderedMap::default(),
            goal_operations: 0,
            is_proof: false,
            patience,
        }
    }

    /// Returns false if the theory has nothing to say about it.
    pub(super) fn assert_goal(&mut self, goal: Constraint) -> bool {
        let Some(assertion) = self.assertion(goal) else { return false };
        self.goal = assertion;
        self.goal_operations = self.names.values().flatten().filter(|name| name.starts_with('t')).count();
        self.goal_operations > 0
    }

    /// Whether the goal is more than propagation handles.
    pub(super) fn is_worth_solving_alone(&self) -> bool {
        self.goal_operations > 2
    }

    pub(super) fn query_with(&mut self, constraints: &[Constraint]) -> Query {
        let assertions: String = constraints.iter().filter_map(|constraint| self.assertion(*constraint)).collect();
        let (logic, limit) = match self.theory {
            Theory::Bits => (Some("QF_BV".to_owned()), 2_000_000),
            Theory::Numbers => (None, 100_000),
            Theory::Strings => (None, 60_000),
        };
        let (sorts, limit) = (self.atoms.values().map(|(_, sort)| *sort).collect(), limit * self.patience);
        Query { logic, text: [&self.preamble, &assertions, &self.goal].map(String::as_str).concat(), sorts, limit }
    }

    pub(super) fn with_atoms_within(&self, mut query: Query, bound: i32) -> Query {
        for (index, (ty, sort)) in self.atoms.values().enumerate() {
            let ty = *ty;
            let at_most = |left: &str, right: &str| binary(BinaryOp::LessOrEqual, ty, *sort, left, right);
            let (name, high) =
                (format!("a{index}"), literal(&bound.into(), *sort).filter(|_| !matches!(ty, Type::Char | Type::Time)));
            let low = literal(&(-bound).into(), *sort).filter(|_| is_signed(ty) || ty == Type::Float);
            let limits = [high.and_then(|high| at_most(&name, &high)), low.and_then(|low| at_most(&low, &name))];
            query.text.extend(limits.into_iter().flatten().map(|limit| format!("(assert {limit})")));
        }
        query
    }

    /// Lengths come first, as the elements have to exist before they get their values.
    pub(super) fn decode(&self, values: &[Option<String>]) -> Vec<(Atom, Value)> {
        let decoded = self.atoms.iter().zip(values).filter_map(|((atom, (ty, sort)), text)| {
            let text = text.as_deref()?;
            let value = match sort {
                Sort::Bits(_) => Value::from(text.parse::<u64>().ok()?),
                Sort::Bool | Sort::Int => Value::from(text.parse::<i64>().ok()?),
                Sort::Real => Value::from(text.parse::<f64>().ok()?),
                Sort::String => Value::string(text),
            };
            Some((*atom, coerce(&value, *ty)?))
        });
        let mut decoded: Vec<_> = decoded.collect();
        decoded.sort_by_key(|(atom, _)| !self.terms[atom.term].node.is_length());
        decoded
    }

    fn assertion(&mut self, constraint: Constraint) -> Option<String> {
        let name = self.name(constraint.term)?;
        Some(if constraint.holds { format!("(assert {name})") } else { format!("(assert (not {name}))") })
    }

    fn name(&mut self, tag: Tag) -> Option<String> {
        if let Some(known) = self.names.get(&tag) {
            return known.clone();
        }
        let term = &self.terms[tag];
        let name = self.theory.sort(term.value.ty()).and_then(|sort| {
            if term.inputs == 0 {
                return literal(&term.value, sort);
            }
            let Some(body) = self.application(term, sort) else {
                return Some(self.atom(Atom { term: tag, element: None }, term.value.ty(), sort));
            };
            let name = format!("t{}", self.names.len());
            let _ = write!(self.preamble, "(define-fun {name} () {} {body})", sort_name(sort));
            Some(name)
        });
        self.names.insert(tag, name.clone());
        name
    }

    fn atom(&mut self, atom: Atom, ty: Type, sort: Sort) -> String {
        let (index, known) = self.atoms.insert_full(atom, (ty, sort));
        let (name, term) = (format!("a{index}"), &self.terms[atom.term]);
        if known.is_some() {
            return name;
        }
        let _ = write!(self.preamble, "(declare-const {name} {})", sort_name(sort));
        let max_items = if self.is_proof { i32::MAX as usize } else { MAX_ITEMS };
        let searched = match term.node {
            Node::Apply(Operation::Call(builtin)) if builtin.meaning == Meaning::Find(Items::Bytes) => {
                Some(&self.terms[term.operands[0]])
            }
            _ => None,
        };
        let fixed_text = searched.filter(|text| text.inputs == 0).and_then(|text| text.value.as_bytes());
        let bound = match sort {
            Sort::Bits(_) if let Some(text) = fixed_text => {
                format!("(bvule (bvadd {name} (_ bv1 32)) (_ bv{} 32))", text.len() + 1)
            }
            Sort::Bits(8) if atom.element.is_some() && term.value.as_bytes().is_some() => {
                format!("(and (bvuge {name} #x20) (bvule {name} #x7e))")
            }
            Sort::Int if atom.element.is_some() && term.value.as_bytes().is_some() => format!("(<= 32 {name} 126)"),
            Sort::Bits(width) if term.node.is_length() => format!("(bvule {name} (_ bv{max_items} {width}))"),
            Sort::Int if term.node.is_length() => format!("(<= 0 {name} {max_items})"),
            Sort::Int if is_signed(ty) => {
                format!("(<= (- {0}) {name} {0})", (1_u64 << (width(ty).unwrap_or(32) - 1)) - 1)
            }
            Sort::Int => format!("(<= 0 {name} {})", u64::MAX >> (64 - width(ty).unwrap_or(32))),
            Sort::String => format!("(str.in_re {name} (re.* (re.range \" \" \"~\")))"),
            _ => return name,
        };
        let _ = write!(self.preamble, "(assert {bound})");
        name
    }

    fn application(&mut self, term: &Term, sort: Sort) -> Option<String> {
        let ty = term.value.ty();
        let type_of = |position: usize| Some(self.terms[*term.operands.get(position)?].value.ty());
        let (first, second) = (type_of(0)?, type_of(1).unwrap_or(Type::Void));
        let mut operand = |position: usize, ty| self.converted(*term.operands.get(position)?, ty);
        Some(match term.node {
            Node::Apply(Operation::Truth) => operand(0, Type::Bool)?,
            Node::Apply(Operation::Convert(_)) => operand(0, ty)?,
            Node::Apply(Operation::Unary(UnaryOp::Not)) => format!("(not {})", operand(0, Type::Bool)?),
            Node::Apply(Operation::Unary(op)) => match (op, sort) {
                (UnaryOp::Minus, Sort::Bits(_)) => format!("(bvneg {})", operand(0, ty)?),
                (UnaryOp::Minus, _) => format!("(- {})", operand(0, ty)?),
                (_, Sort::Bits(_)) => format!("(bvnot {})", operand(0, ty)?),
                _ => return None,
            },
            Node::Apply(Operation::Increment(up)) => binary(
                if up { BinaryOp::Add } else { BinaryOp::Subtract },
                ty,
                sort,
                &operand(0, ty)?,
                &literal(&1.into(), sort)?,
            )?,
            Node::Apply(Operation::Binary(op)) => {
                let common = if op.is_comparison() { common_type(first, second) } else { ty };
                let (left, right) = (operand(0, common)?, operand(1, common)?);
                binary(op, common, self.theory.sort(common)?, &left, &right)?
            }
            Node::Succeeds(Operation::Binary(BinaryOp::Divide | BinaryOp::Remainder)) => operand(1, Type::Bool)?,
            Node::Apply(Operation::Call(builtin)) => match (builtin.meaning, sort) {
                (Meaning::Absolute, Sort::Bits(_)) => {
                    format!("(ite (bvslt {0} (bvsub {0} {0})) (bvneg {0}) {0})", operand(0, ty)?)
                }
                (Meaning::Absolute, _) => format!("(ite (< {0} 0) (- {0}) {0})", operand(0, ty)?),
                (Meaning::Length(Items::Bytes), Sort::Int) => format!("(str.len {})", operand(0, Type::String)?),
                (Meaning::Find(Items::Bytes), Sort::Int) => {
                    format!(
                        "(str.indexof {} {} {})",
                        operand(0, Type::String)?,
                        operand(1, Type::String)?,
                        operand(2, Type::Int)?
                    )
                }
                (Meaning::Slice(Items::Bytes), _) => {
                    let text = operand(0, Type::String)?;
                    let length =
                        if term.operands.len() > 2 { operand(2, Type::Int)? } else { format!("(str.len {text})") };
                    format!("(str.substr {text} {} {length})", operand(1, Type::Int)?)
                }
                (Meaning::Bit, Sort::Bits(_)) => {
                    let bit = format!(
                        "(bvand (bvlshr {} {}) (_ bv1 64))",
                        operand(0, Type::ULong)?,
                        operand(1, Type::ULong)?
                    );
                    format!("((_ extract 31 0) {bit})")
                }
                _ => self.array_function(builtin.meaning, term, sort)?,
            },
            Node::Apply(Operation::Index) => self.indexed(term, sort)?,
            _ => return None,
        })
    }

    fn converted(&mut self, tag: Tag, ty: Type) -> Option<String> {
        let from = self.terms[tag].value.ty();
        let (source, target) = (self.theory.sort(from)?, self.theory.sort(ty)?);
        let name = self.name(tag)?;
        converted(&name, from, source, target)
    }
}
