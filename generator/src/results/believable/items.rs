//! The items of arrays and mappings, which the search fills with numbers whatever the code does with them.

use bstr::ByteSlice;
use semipure_runtime::builtins::{Items, Meaning};
use semipure_runtime::{Operation, Tag, Type, Value, format};

use super::{Change, Dresser};
use crate::exec::run::OrderedMap;
use crate::exec::term::{Node, Term};
use crate::input::samples::blank;
use crate::solve::same_path::SamePath;

/// In a shorter array, the items that nothing reads hide none that matters.
const LONG_ROW: usize = 4;
/// Placeholders are numbered from here on, clear of all others.
const FIRST_NUMBER: usize = 601;
const MAX_ITEMS: usize = 40;

impl Dresser<'_> {
    /// An entry that the code takes for a text, such as the name of a shape, is named after its key.
    pub(super) fn entries_read_as_text(&self) -> Vec<Change> {
        let (run, terms) = (&*self.best, &self.best.terms);
        let mut mappings: OrderedMap<usize, Value> = OrderedMap::default();
        for term in terms.iter().filter(|term| term.node == Node::Apply(Operation::Convert(Type::String))) {
            let entry = &terms[term.operands[0]];
            let is_lookup =
                entry.node == Node::Apply(Operation::Index) || entry.node.meaning() == Meaning::At(Items::Mapping);
            if !is_lookup || entry.value.ty() != Type::Int {
                continue;
            }
            let (whole, key) = (&terms[entry.operands[0]], &terms[entry.operands[1]].value);
            if let (Node::Input(variable), Some(name)) = (whole.node, key.as_bytes())
                && let Some(mapping) = mappings.entry(variable).or_insert(whole.value.clone()).as_mapping_mut()
            {
                mapping.entries.insert(key.clone().tagged(0), Value::string(name.trim_with(|it| it == '_')));
            }
        }
        mappings.into_iter().map(|(variable, mapping)| vec![(run.variables[variable].source, mapping)]).collect()
    }

    /// A number of no declared type becomes a placeholder if it comes out as a text.
    pub(super) fn numbers_read_as_text(&self) -> Vec<Change> {
        let run = &*self.best;
        let (mut same_path, mut numbers) = (SamePath::with_boundaries(run), FIRST_NUMBER..);
        let mut changes = Vec::new();
        for (index, variable) in run.variables.iter().enumerate() {
            let mut value = run.value_of(index).clone();
            for path in open_numbers(&value, variable.ty).into_iter().take(MAX_ITEMS) {
                let mut new = value.clone();
                let Some(item) = item_at(&mut new, &path).filter(|item| self.is_read_as_text(item)) else { continue };
                *item = Value::string(format!("text{}", numbers.next().unwrap_or_default()));
                if same_path.try_change(index, &new) {
                    value = new;
                }
            }
            if value != *run.value_of(index) {
                changes.push(vec![(variable.source, value.tagged(0))]);
            }
        }
        changes
    }

    fn is_read_as_text(&self, number: &Value) -> bool {
        let text = Value::string(format::plain(number));
        let is_conversion =
            |term: &Term| term.inputs != 0 && term.node == Node::Apply(Operation::Convert(Type::String));
        self.best.output_texts.contains(&text) || self.best.terms.iter().any(|it| is_conversion(it) && it.value == text)
    }

    /// A long array that is only indexed is a record. The fields that the run does not read are left blank.
    pub(super) fn unread_fields(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (index, variable) in self.best.variables.iter().enumerate() {
            let mut value = self.best.value_of(index).clone().tagged(0);
            let Some(list) = value.as_list_mut().filter(|list| list.items.len() >= LONG_ROW) else { continue };
            let Some(read) = self.indices_of(variable.tag).filter(|read| !read.is_empty()) else { continue };
            let has_texts = list.items.iter().any(|item| item.as_bytes().is_some());
            let filler = if has_texts { Value::string("") } else { blank(list.element()) };
            let indices = i128::from(list.first_index())..;
            indices
                .zip(&mut list.items)
                .filter(|(at, _)| !read.contains(at))
                .for_each(|(_, item)| *item = filler.clone());
            if value != *self.best.value_of(index) {
                changes.push(vec![(variable.source, value)]);
            }
        }
        changes
    }

    /// Gives the indices at which the run reads an array, unless it also uses the array as a whole.
    pub(super) fn indices_of(&self, array: Tag) -> Option<Vec<i128>> {
        let terms = &self.best.terms;
        let uses = terms.iter().filter(|term| term.operands.contains(&array) && !term.node.is_length());
        let index = |term: &Term| match term.node {
            Node::Apply(Operation::Index) | Node::Succeeds(Operation::Index) => {
                terms[term.operands[1]].value.as_integer()
            }
            _ => None,
        };
        uses.map(index).collect()
    }
}

/// Lists the positions of the ints that stand where any type may.
fn open_numbers(value: &Value, ty: Type) -> Vec<Vec<usize>> {
    let Some(list) = value.as_list() else {
        return Vec::from_iter((ty.is_open() && value.ty() == Type::Int).then(Vec::new));
    };
    let below = |(position, item)| {
        open_numbers(item, list.element()).into_iter().map(move |path| [vec![position], path].concat())
    };
    list.items.iter().enumerate().take(MAX_ITEMS).flat_map(below).collect()
}

fn item_at<'v>(value: &'v mut Value, path: &[usize]) -> Option<&'v mut Value> {
    path.iter().try_fold(value, |value, position| value.as_list_mut()?.items.get_mut(*position))
}
