//! Arrays and mappings.

use semipure_runtime::operators::{self, BinaryOp};
use semipure_runtime::{Context, Data, Operation, Type, Value};

use super::{Inversion, Targets};
use crate::input::samples::{self, MAX_ITEMS, coerce, resized, sample};
use semipure_runtime::builtins::{Items, Meaning};

impl Inversion<'_> {
    /// `container[index]`.
    pub(super) fn element(&mut self, context: &mut Context) -> Option<Targets> {
        if self.free[1] && (!self.free[0] || self.chosen == 1 && self.random.one_in(2)) {
            let entries = entries(&self.operands[0]);
            let matching: Vec<_> = entries.iter().filter(|(_, item)| equal(context, item, &self.wanted)).collect();
            // The wanted value may be just one of many that would do.
            let any = self.random.pick(&entries).filter(|_| !self.free[0]);
            if let Some((index, _)) = self.random.pick(&matching).copied().or(any) {
                return Some(vec![(1, index.clone())]);
            }
        }
        Some(vec![(0, with_element(context, &self.operands[0], &self.operands[1], &self.wanted)?)])
    }

    /// `array.at(index)`, which counts from 0 in a dyn array too.
    fn element_from_zero(&mut self, context: &mut Context) -> Option<Targets> {
        let (first, index) = (self.operands[0].as_list()?.first_index(), self.integer(1)?);
        let given = std::mem::replace(&mut self.operands[1], ((index + first) as i32).into());
        let targets = self.element(context);
        self.operands[1] = given;
        let from_zero = |(position, value): (usize, Value)| match value.as_integer() {
            Some(index) if position == 1 => (position, Value::from(index as i32 - first as i32)),
            _ => (position, value),
        };
        Some(targets?.into_iter().map(from_zero).collect())
    }

    /// The container after `container[index] = value`.
    pub(super) fn stored(&mut self, context: &mut Context) -> Option<Targets> {
        let index = &self.operands[1];
        if let Some((wanted, before)) = self.wanted.as_mapping().zip(self.operands[0].as_mapping())
            && let Some((key, value)) =
                wanted.entries.iter().find(|(key, _)| *key != index && !before.entries.contains_key(*key))
            && self.free[1]
            && (!self.free[0] || !self.is_diverse || self.random.one_in(2))
        {
            return Some([(1, key.clone())].into_iter().chain(self.is_diverse.then(|| (2, value.clone()))).collect());
        }
        let read = |context: &mut Context, container: &Value| {
            Operation::Index.apply(context, &mut [container.clone(), index.clone()]).ok()
        };
        let mut targets = Vec::from_iter(read(context, &self.wanted).map(|element| (2, element)));
        let before = match read(context, &self.operands[0]) {
            Some(overwritten) if !targets.is_empty() => with_element(context, &self.wanted, index, &overwritten)?,
            _ => self.wanted.clone(),
        };
        targets.push((0, before));
        Some(targets)
    }

    /// The methods of an array count from 0, whatever its type.
    pub(super) fn in_range_of_method(&mut self, succeeds: bool) -> Option<Targets> {
        let (list, position) = (self.operands[0].as_list()?, self.integer(1)?);
        let length = list.items.len() as i32;
        match usize::try_from(position) {
            _ if !succeeds && self.free[1] => Some(vec![(1, length.into())]),
            _ if !succeeds => Some(vec![(0, Value::default_of(list.ty))]),
            Ok(position) if self.free[0] && !(self.free[1] && (self.is_diverse || position >= MAX_ITEMS)) => {
                Some(vec![(0, resized(&self.operands[0], position + 1)?)])
            }
            _ => Some(vec![(1, (self.random.below(list.items.len()) as i32).into())]),
        }
    }

    pub(super) fn in_range(&mut self, succeeds: bool) -> Option<Targets> {
        let entries = entries(&self.operands[0]);
        let (container, index) = (&self.operands[0], &self.operands[1]);
        let position = if container.as_mapping().is_some() { None } else { self.integer(1) };
        let first = container.as_list().map_or(i64::from(container.as_bytes().is_none()), |list| list.first_index());
        let is_hopeless = position.is_some_and(|position| position < first || position > MAX_ITEMS as i64);
        if self.free[1] && (!self.free[0] || (succeeds && is_hopeless) || (self.chosen == 1 && self.is_diverse)) {
            let index = match (succeeds, position) {
                (true, _) => self.random.pick(&entries).map_or(Value::from(first as i32), |(index, _)| index.clone()),
                (false, Some(_)) => Value::from((first + entries.len() as i64) as i32),
                (false, None) => self.random.changed(index, index.ty()),
            };
            return Some(vec![(1, index)]);
        }
        if !succeeds {
            return Some(vec![(0, Value::default_of(container.ty()))]);
        }
        let grown = match (&container.data, position.filter(|_| index.as_bytes().is_none())) {
            // A text is rarely meant where an anytype is indexed.
            (Data::String(text), Some(position)) if !self.is_diverse || self.random.one_in(2) => {
                Value::string(super::text::padded(text, usize::try_from(position + 1).ok()?)?)
            }
            (_, Some(position)) => {
                resized(container, usize::try_from(position - container.as_list().map_or(1, |_| first) + 1).ok()?)?
            }
            _ => with_element(&mut Context::default(), container, index, &Value::from(entries.len() as i32 + 1))?,
        };
        Some(vec![(0, grown)])
    }

    pub(super) fn container_function(&mut self, meaning: Meaning, context: &mut Context) -> Option<Targets> {
        let container = self.operands.first()?.clone();
        let length = entries(&container).len();
        let changed = match meaning {
            Meaning::Length(Items::Array) | Meaning::Unique | Meaning::Length(Items::Mapping) => {
                with_length(&container, self.wanted_integer()?.try_into().ok()?)?
            }
            Meaning::IsEmpty(Items::Array | Items::Mapping) => with_length(&container, usize::from(!self.is_wanted()))?,
            Meaning::FindFromOne => return self.membership(self.wanted_integer()? - 1, context),
            Meaning::Find(Items::Array) => return self.membership(self.wanted_integer()?, context),
            Meaning::Contains(Items::Array | Items::Mapping) => {
                return self.membership(if self.is_wanted() { length as i64 } else { -1 }, context);
            }
            Meaning::Occurrences => {
                let mut changed = without(context, &container, &self.operands[1]);
                let copies = std::iter::repeat_n(
                    self.operands[1].clone(),
                    usize::try_from(self.wanted_integer()?).ok()?.min(MAX_ITEMS),
                );
                changed.as_list_mut()?.items.extend(copies);
                changed
            }
            Meaning::FindAll => return self.matching_all(context),
            Meaning::At(Items::Mapping) => return self.element(context),
            Meaning::At(Items::Array) => return self.element_from_zero(context),
            Meaning::First | Meaning::Last | Meaning::Minimum | Meaning::Maximum | Meaning::Sum | Meaning::Average => {
                self.with_summary(meaning, context)?
            }
            Meaning::Keys => {
                Value::mapping(self.wanted.as_list()?.items.iter().map(|key| (key.clone(), Value::from(1))))
            }
            Meaning::ValueAt | Meaning::KeyAt => {
                let mut entries = entries(&container);
                let entry = entries.get_mut(usize::try_from(self.integer(1)? - 1).ok()?)?;
                *if meaning == Meaning::KeyAt { &mut entry.0 } else { &mut entry.1 } = self.wanted.clone();
                Value::mapping(entries)
            }
            Meaning::Intersection => {
                let length = self.wanted.as_list()?.items.len();
                let other = self.operands[1 - self.chosen].clone();
                let shared = if entries(&other).len() >= length { other } else { self.wanted.clone() };
                return Some(vec![(0, resized(&shared, length)?), (1, shared)]);
            }
            _ => return None,
        };
        Some(vec![(0, changed)])
    }

    /// Makes a search find something: the item, or else a member of one of the objects with its value.
    fn matching_all(&mut self, context: &mut Context) -> Option<Targets> {
        let is_wanted = !self.wanted.as_list()?.items.is_empty();
        if self.operands.len() == 2 {
            return self.membership(if is_wanted { 0 } else { -1 }, context);
        }
        let Data::Object(object) = &self.random.pick(&self.operands[0].as_list()?.items)?.data else { return None };
        let is_named = |name: &str| self.operands[1].as_bytes() == Some(name.as_bytes());
        let mut members = object.layout.fields.iter().zip(&object.fields);
        let first = members.clone().next().filter(|_| is_wanted)?;
        let ((name, _), value) = members.find(|((name, _), _)| is_named(name)).unwrap_or(first);
        Some(vec![(1, name.as_str().into()), (2, value.clone())])
    }

    fn with_summary(&mut self, meaning: Meaning, context: &mut Context) -> Option<Value> {
        let length = self.operands[0].as_list()?.items.len().max(1);
        let mut changed = resized(&self.operands[0], length)?;
        let items = &mut changed.as_list_mut()?.items;
        match meaning {
            Meaning::First => items[0] = self.wanted.clone(),
            Meaning::Last => items[length - 1] = self.wanted.clone(),
            Meaning::Sum => {
                let subtract = |rest, item| operators::binary(context, BinaryOp::Subtract, &rest, item).ok();
                items[0] = items[1..].iter().try_fold(self.wanted.clone(), subtract)?;
            }
            _ if self.is_diverse && self.random.one_in(2) => items[self.random.below(length)] = self.wanted.clone(),
            _ => items.fill(self.wanted.clone()),
        }
        Some(changed)
    }

    /// Makes the second operand the element or key at `offset` of the first, or none of them if that is negative.
    fn membership(&mut self, offset: i64, context: &mut Context) -> Option<Targets> {
        let (container, item) = (self.operands[0].clone(), self.operands[1].clone());
        let is_mapping = container.as_mapping().is_some();
        let members: Vec<_> =
            entries(&container).into_iter().map(|(key, value)| if is_mapping { key } else { value }).collect();
        let changes_item =
            self.free[1] && (!self.free[0] || (self.is_diverse && self.chosen == 1 && !members.is_empty()));
        let target = match (usize::try_from(offset), changes_item) {
            // A key that is put together from parts can only become one that shares the fixed part.
            (Ok(_), true) if is_mapping && item.as_bytes().is_some() && self.random.one_in(2) => {
                let shared = |member: &&Value| {
                    let pairs = member.as_bytes().unwrap_or_default().iter().zip(item.as_bytes().unwrap_or_default());
                    pairs.take_while(|(a, b)| a == b).count()
                };
                (1, members.iter().max_by_key(shared)?.clone())
            }
            (Ok(offset), true) => (
                1,
                members.get(offset).filter(|_| !self.is_diverse || offset > 0).or(self.random.pick(&members))?.clone(),
            ),
            (Err(_), true) => (1, self.random.changed(&item, item.ty())),
            (Err(_), false) => (0, without(context, &container, &item)),
            (Ok(_), false) if is_mapping => {
                (0, with_element(context, &container, &item, &Value::from(members.len() as i32 + 1))?)
            }
            (Ok(offset), false) => {
                let mut changed = without(context, &container, &item);
                let length = changed.as_list().map_or(0, |list| list.items.len());
                changed = resized(&changed, length.max(offset))?;
                let list = changed.as_list_mut()?;
                let item = coerce(&item, list.element())?;
                if offset < list.items.len() && self.is_diverse && self.random.one_in(2) {
                    list.items[offset] = item;
                } else {
                    list.items.insert(offset, item);
                }
                (0, changed)
            }
        };
        Some(vec![target])
    }

    pub(super) fn written_container(&mut self, meaning: Meaning, position: usize) -> Option<Targets> {
        if position != 0 {
            return None;
        }
        let wanted = self.wanted.as_list()?;
        let slice = |items: &[Value]| Value::list(wanted.ty, items.to_vec());
        match meaning {
            Meaning::Append | Meaning::Push => {
                let added = self.operands[1].as_list().filter(|added| added.ty != wanted.element());
                let split = match (added, self.free[0] && (self.chosen == 0 || !self.free[1])) {
                    (Some(_), false) => {
                        self.operands[0].as_list().map_or(0, |kept| kept.items.len()).min(wanted.items.len())
                    }
                    (added, _) => wanted.items.len().saturating_sub(added.map_or(1, |added| added.items.len())),
                };
                let (head, tail) = wanted.items.split_at(split);
                let tail = if added.is_some() { Some(slice(tail)) } else { tail.first().cloned() };
                Some([(0, slice(head))].into_iter().chain(tail.map(|tail| (1, tail))).collect())
            }
            Meaning::Remove | Meaning::RemoveAt => {
                let first = i64::from(meaning == Meaning::Remove);
                let at = usize::try_from(self.integer(1)? - first).ok()?.min(wanted.items.len());
                let removed = self.operands[0]
                    .as_list()?
                    .items
                    .get(at)
                    .cloned()
                    .unwrap_or_else(|| sample(wanted.element(), "", 9));
                Some(vec![(0, slice(&[&wanted.items[..at], &[removed], &wanted.items[at..]].concat()))])
            }
            Meaning::Insert => {
                let (at, mut items) = (usize::try_from(self.integer(2)? - 1).ok()?, wanted.items.clone());
                let inserted = (at < items.len()).then(|| (1, items.remove(at)));
                Some([(0, slice(&items))].into_iter().chain(inserted).collect())
            }
            Meaning::Transpose => {
                let mut operands = [self.wanted.clone()];
                let turn = Operation::Written(semipure_runtime::builtins::with_meaning(meaning)?, 0);
                Some(vec![(0, turn.apply(&mut Context::default(), &mut operands).ok()?)])
            }
            _ => None,
        }
    }
}

/// Each index or key, with its element.
fn entries(container: &Value) -> Vec<(Value, Value)> {
    match &container.data {
        Data::List(list) => (list.first_index() as i32..).map(Value::from).zip(list.items.iter().cloned()).collect(),
        Data::Mapping(mapping) => mapping.entries.iter().map(|(key, value)| (key.clone(), value.clone())).collect(),
        Data::String(text) => {
            (0..).map(|index: i32| Value::from(index)).zip(text.iter().map(|byte| Data::Char(*byte).into())).collect()
        }
        _ => Vec::new(),
    }
}

fn equal(context: &mut Context, left: &Value, right: &Value) -> bool {
    context.work += 2;
    operators::binary(context, BinaryOp::Equal, left, right).is_ok_and(|same| same.data == Data::Bool(true))
}

fn with_length(container: &Value, length: usize) -> Option<Value> {
    if container.as_mapping().is_none() {
        return resized(container, length);
    }
    let added = (1..).map(|number| (sample(Type::String, "name", number), Value::from(number as i32)));
    (length <= MAX_ITEMS).then(|| Value::mapping(entries(container).into_iter().chain(added).take(length)))
}

pub(in crate::solve) fn with_element(
    context: &mut Context,
    container: &Value,
    index: &Value,
    element: &Value,
) -> Option<Value> {
    let position = index.as_integer().and_then(|position| usize::try_from(position).ok());
    let (container, element) = match (&container.data, position) {
        (Data::Mapping(_), _) => (container.clone(), element.clone()),
        (Data::String(text), Some(position)) => {
            (Value::string(super::text::padded(text, text.len().max(position + 1))?), element.clone())
        }
        (Data::LangString(_), _) => return coerce(element, Type::LangString),
        (Data::List(list), Some(position)) => {
            let length = list.items.len().max((position + 1).checked_sub(list.first_index() as usize)?);
            (resized(container, length)?, coerce(element, list.element())?)
        }
        (_, Some(position)) => (resized(container, position)?, element.clone()),
        (_, None) => (samples::blank(Type::Mapping), element.clone()),
    };
    Operation::Store.apply(context, &mut [container, index.clone(), element]).ok()
}

fn without(context: &mut Context, container: &Value, item: &Value) -> Value {
    let mut changed = container.clone();
    if let Some(mapping) = changed.as_mapping_mut() {
        mapping.entries.shift_remove(item);
    } else if let Some(list) = changed.as_list_mut() {
        // Replacing keeps the length, which a loop has often decided already.
        for (number, member) in (1..).zip(&mut list.items).filter(|(_, member)| equal(context, member, item)) {
            *member = sample(member.ty(), "", number + 10);
        }
    }
    changed
}
