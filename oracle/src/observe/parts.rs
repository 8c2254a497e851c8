//! Splitting a value into the parts that a test can compare on any WinCC OA. Nothing is left out, however large.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use semipure_runtime::agreement::tolerance;
use semipure_runtime::{Data, Machine, Object, Raised, Type, Value, format};

use crate::suite::expression::{DERIVED, SHOW};

/// By their subjects, which are CTRL expressions.
pub(crate) type Parts = IndexMap<String, Part>;

pub(crate) struct Part {
    /// The variable, field or element that the subject is about.
    pub place: String,
    /// Whether it tells the size of an array or mapping, or where a pointer points, and not what is inside.
    pub is_shape: bool,
    /// It has a literal.
    pub value: Value,
}

pub(crate) fn parts(machine: &mut Machine, place: &str, value: &Value) -> Result<Parts, Raised> {
    let mut splitter = Splitter { machine, parts: Parts::new(), targets: FxHashMap::default() };
    splitter.split(place.to_owned(), value, value.ty())?;
    Ok(splitter.parts)
}

struct Splitter<'m, 'a> {
    machine: &'m mut Machine<'a>,
    parts: Parts,
    /// The place at which each cell of the heap was met first.
    targets: FxHashMap<u32, String>,
}

impl Splitter<'_, '_> {
    fn split(&mut self, place: String, value: &Value, declared: Type) -> Result<(), Raised> {
        match &value.data {
            _ if is_comparable(value) => self.note(place.clone(), &place, false, value.clone()),
            Data::Float(number) if number.0.is_finite() => self.note(place.clone(), &place, false, value.clone()),
            Data::List(list) => {
                let is_vector = matches!(list.ty, Type::Vector(_));
                let length = if is_vector { format!("{place}.count()") } else { format!("dynlen({place})") };
                self.note(length, &place, true, (list.items.len() as i32).into());
                for (index, item) in (list.first_index()..).zip(&list.items) {
                    self.split(format!("{place}[{index}]"), item, list.element())?;
                }
            }
            Data::Mapping(mapping) if mapping.entries.keys().all(|key| format::literal(key).is_some()) => {
                self.note(format!("mappinglen({place})"), &place, true, (mapping.entries.len() as i32).into());
                let keyed = mapping.entries.iter().filter_map(|(key, item)| Some((format::literal(key)?, item)));
                let mut entries: Vec<_> = keyed.collect();
                entries.sort_by(|first, second| first.0.cmp(&second.0));
                for (key, item) in entries {
                    self.split(format!("{place}[{key}]"), item, Type::Any)?;
                }
            }
            Data::Object(object) => self.split_fields(&place, object, declared)?,
            Data::Pointer(target_type, cell) => {
                // This also ends a cycle of pointers.
                if let Some(first) = self.targets.get(cell) {
                    self.note(format!("equalPtr({place}, {first})"), &place, true, true.into());
                    return Ok(());
                }
                self.note(format!("{place} == nullptr"), &place, true, (*cell == 0).into());
                let Some(target) = self.machine.target_of(value) else { return Ok(()) };
                self.targets.insert(*cell, place.clone());
                match &target.data {
                    Data::Object(object) => self.split_fields(&place, object, **target_type)?,
                    _ => self.show(&place, value)?,
                }
            }
            _ => self.show(&place, value)?,
        }
        Ok(())
    }

    fn split_fields(&mut self, place: &str, object: &Object, declared: Type) -> Result<(), Raised> {
        let visible = match declared {
            Type::Class(class) => self.machine.program().class(class.id).layout.fields.len(),
            _ => object.fields.len(),
        };
        let fields = &object.layout.fields;
        for (position, ((name, ty), field)) in fields.iter().zip(&object.fields).enumerate() {
            // A field that a derived class declares again has no expression of its own.
            if fields[position + 1..].iter().any(|(other, _)| other == name) {
                continue;
            }
            let field_place =
                if position < visible { format!("{place}.{name}") } else { format!("{DERIVED}({place}).{name}") };
            self.split(field_place, field, *ty)?;
        }
        Ok(())
    }

    /// Compares a value that has no literal, or none that `==` takes, as the action log shows it.
    fn show(&mut self, place: &str, value: &Value) -> Result<(), Raised> {
        let text = self.machine.call_model(SHOW, vec![value.clone()])?;
        self.note(format!("{SHOW}({place})"), place, false, text);
        Ok(())
    }

    fn note(&mut self, subject: String, place: &str, is_shape: bool, value: Value) {
        self.parts.insert(subject, Part { place: place.to_owned(), is_shape, value });
    }
}

/// Tells whether `==` on it as a whole is exact and well defined.
fn is_comparable(value: &Value) -> bool {
    match &value.data {
        Data::Float(number) => number.0.is_finite() && tolerance(value).is_none(),
        Data::List(list) => !matches!(list.ty, Type::Vector(_)) && list.items.iter().all(is_comparable),
        Data::Mapping(_) | Data::Error(_) | Data::Pointer(..) | Data::Object(_) | Data::Function(_) | Data::Empty => {
            false
        }
        Data::Time(_) | Data::ATime(_) | Data::LangString(_) => format::literal(value).is_some(),
        _ => true,
    }
}

/// Tells whether it is or holds an object or a pointer.
pub(crate) fn holds_object(value: &Value) -> bool {
    match &value.data {
        Data::Object(_) | Data::Pointer(..) => true,
        Data::List(list) => list.items.iter().any(holds_object),
        Data::Mapping(mapping) => mapping.entries.values().any(holds_object),
        _ => false,
    }
}

/// Tells whether `place` is `outer` or lies inside it.
pub(crate) fn is_within(place: &str, outer: &str) -> bool {
    let plain = |text: &str| text.replace(&format!("{DERIVED}("), "").replace(").", ".");
    plain(place).strip_prefix(&plain(outer)).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}
