//! Arrays as the elements that they have in the run.

use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Context, Operation, Tag, Type};

use super::super::query::Sort;
use super::super::syntax::{binary, literal};
use super::Encoder;
use crate::exec::term::{Node, Term};
use crate::solve::problem::Atom;
use semipure_runtime::builtins::Meaning;

const MAX_ELEMENTS: usize = 64;

impl Encoder<'_> {
    /// `a[dynlen(a)]` and `a[13]` are one element if the run says so.
    pub(super) fn indexed(&mut self, term: &Term, sort: Sort) -> Option<String> {
        if self.terms[term.operands[0]].inputs == 0 {
            return self.table_lookup(term, sort);
        }
        self.element(term.operands[0], self.terms[term.operands[1]].value.as_integer()?.try_into().ok()?)
    }

    pub(super) fn array_function(&mut self, meaning: Meaning, term: &Term, sort: Sort) -> Option<String> {
        let array = *term.operands.first()?;
        let list = self.terms[array].value.as_list().filter(|list| list.items.len() <= MAX_ELEMENTS)?;
        let (ty, length) = (list.element(), list.items.len());
        let is_search = matches!(meaning, Meaning::FindFromOne | Meaning::Occurrences);
        let is_summary = matches!(meaning, Meaning::Sum | Meaning::Average | Meaning::Minimum | Meaning::Maximum)
            && ty == term.value.ty();
        if !is_search && !is_summary {
            return None;
        }
        let own_sort = self.theory.sort(ty)?;
        let elements: Vec<_> = (1..=length as i32).map(|index| self.element(array, index)).collect::<Option<_>>()?;
        let number = |number: usize| literal(&(number as i32).into(), sort);
        let apply = |op, left: &str, right: &str| binary(op, term.value.ty(), sort, left, right);
        if is_search {
            let sought = self.converted(term.operands[1], ty)?;
            return elements.iter().enumerate().try_rfold(number(0)?, |rest, (offset, element)| {
                let is_it = binary(BinaryOp::Equal, ty, own_sort, element, &sought)?;
                match meaning {
                    Meaning::FindFromOne => Some(format!("(ite {is_it} {} {rest})", number(offset + 1)?)),
                    _ => apply(BinaryOp::Add, &format!("(ite {is_it} {} {})", number(1)?, number(0)?), &rest),
                }
            });
        }
        let (first, others) = elements.split_first()?;
        let summary = others.iter().try_fold(first.clone(), |rest, element| {
            let op = match meaning {
                Meaning::Minimum => BinaryOp::Less,
                Meaning::Maximum => BinaryOp::Greater,
                _ => return apply(BinaryOp::Add, &rest, element),
            };
            Some(format!("(let ((rest {rest})) (ite {} {element} rest))", apply(op, element, "rest")?))
        })?;
        if meaning == Meaning::Average { apply(BinaryOp::Divide, &summary, &number(length)?) } else { Some(summary) }
    }

    fn element(&mut self, container: Tag, index: i32) -> Option<String> {
        if self.is_proof {
            return None;
        }
        let term = &self.terms[container];
        let value = Operation::Index.apply(&mut Context::default(), &mut [term.value.clone(), index.into()]).ok()?;
        let sort = self.theory.sort(value.ty())?;
        match term.node {
            _ if term.inputs == 0 => literal(&value, sort),
            Node::List(_) => {
                let offset = usize::try_from(i64::from(index) - term.value.as_list()?.first_index()).ok()?;
                self.converted(*term.operands.get(offset)?, value.ty())
            }
            Node::Apply(Operation::Store) if term.value.as_list().is_some() => {
                if self.terms[term.operands[1]].value.as_integer() == Some(index.into()) {
                    self.converted(term.operands[2], value.ty())
                } else {
                    self.element(term.operands[0], index)
                }
            }
            _ => Some(self.atom(Atom { term: container, element: Some(index) }, value.ty(), sort)),
        }
    }

    /// An element of a short array of known length, at a position that depends on the inputs.
    fn table_lookup(&mut self, term: &Term, sort: Sort) -> Option<String> {
        let table = self.terms[term.operands[0]].value.as_list()?;
        let (index, index_sort) = (self.converted(term.operands[1], Type::Int)?, self.theory.sort(Type::Int)?);
        let mut entries = (table.first_index()..).zip(&table.items).take(256);
        let start = literal(entries.next()?.1, sort)?;
        entries.try_fold(start, |rest, (position, item)| {
            Some(format!(
                "(ite (= {index} {}) {} {rest})",
                literal(&position.into(), index_sort)?,
                literal(item, sort)?
            ))
        })
    }
}
