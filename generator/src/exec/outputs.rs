//! What a caller can see of one call, and where two such views disagree.

use std::collections::BTreeMap;

use semipure_runtime::scenario::Arranged;
use semipure_runtime::{Data, Fault, GlobalId, Machine, Raised, Value, format};

const MAX_DEPTH: usize = 4;
const RESULT: &str = "result";

/// The versions disagree on this output.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputDifference {
    /// This is `result`, or the name of the variable, field or effect.
    pub subject: String,
    /// The old version gave this.
    pub old: String,
    /// The new version gives this.
    pub new: String,
}

impl OutputDifference {
    /// The subject without the key of an effect, which varies with the inputs.
    pub(crate) fn place(&self) -> &str {
        self.subject.split('[').next().unwrap_or_default()
    }
}

pub(crate) struct Outputs {
    /// How the call ended, if it did not return.
    abruptly: Option<String>,
    /// Whether its state means anything: not after a fault.
    is_orderly: bool,
    pub(crate) values: BTreeMap<String, Value>,
    /// The input globals that it used, with their subjects.
    pub(crate) globals: Vec<(GlobalId, String)>,
}

impl Outputs {
    /// `None` if the run met a limit or something unsupported, and so says nothing.
    /// `names` are those of the parameters that either version takes by reference.
    pub(crate) fn of(
        machine: &mut Machine,
        parts: &Arranged,
        names: &[Option<&str>],
        ending: &Result<Value, Raised>,
    ) -> Option<Outputs> {
        let mut outputs = Outputs { abruptly: None, is_orderly: true, values: BTreeMap::new(), globals: Vec::new() };
        match ending.as_ref().map_err(|raised| (&raised.fault, raised.in_model)) {
            Ok(result) => outputs.add(machine, RESULT.to_owned(), result.clone(), 0),
            Err((Fault::Thrown(errors), false)) => {
                let first = errors.as_list().and_then(|list| list.items.first());
                outputs.abruptly = Some(format!("throws {}", first.and_then(format::literal).unwrap_or_default()));
            }
            Err((Fault::Error(kind, _), false)) => {
                (outputs.abruptly, outputs.is_orderly) = (Some(kind.name().to_owned()), false)
            }
            Err(_) => return None,
        }
        for (name, argument) in names.iter().zip(&parts.arguments) {
            let value = machine.value_of(argument);
            let name = name
                .map(str::to_owned)
                .or_else(|| matches!(value.data, Data::Pointer(..)).then(|| "argument".to_owned()));
            name.into_iter().for_each(|name| outputs.add(machine, name, value.clone(), 0));
        }
        parts.receiver.iter().for_each(|this| outputs.add(machine, "this".to_owned(), this.clone(), 0));
        let used: Vec<_> = machine.used_globals().into_iter().map(|(id, value)| (id, value.clone())).collect();
        for (id, value) in used {
            let global = machine.program().global(id);
            if global.is_input {
                outputs.globals.push((id, global.name.clone()));
                outputs.add(machine, global.name.clone(), value, 0);
            } else if let Some(world) = value.as_mapping().filter(|_| global.initializer.is_model) {
                let keys = world.entries.get(&Value::from("effects")).and_then(Value::as_list);
                for (key, value) in
                    keys.into_iter().flat_map(|keys| &keys.items).filter_map(|key| world.entries.get_key_value(key))
                {
                    outputs.add(
                        machine,
                        format!("{}[{}]", global.name, format::literal(key).unwrap_or_default()),
                        value.clone(),
                        0,
                    );
                }
            }
        }
        Some(outputs)
    }

    /// Objects are taken apart, as the two versions' classes are different types.
    fn add(&mut self, machine: &mut Machine, subject: String, value: Value, depth: usize) {
        let value = machine.target_of(&value).unwrap_or(value);
        match &value.data {
            _ if depth > MAX_DEPTH => {}
            Data::Object(object) => {
                for ((name, _), field) in object.layout.fields.iter().zip(&object.fields) {
                    self.add(machine, format!("{subject}.{name}"), field.clone(), depth + 1);
                }
            }
            Data::List(list) if list.items.iter().any(has_identity) => {
                for (index, item) in (list.first_index()..).zip(&list.items) {
                    self.add(machine, format!("{subject}[{index}]"), item.clone(), depth + 1);
                }
            }
            Data::Mapping(mapping) if mapping.entries.values().any(has_identity) => {
                for (key, item) in &mapping.entries {
                    self.add(machine, format!("{subject}[{}]", format::plain(key)), item.clone(), depth + 1);
                }
            }
            Data::Pointer(..) => drop(self.values.insert(subject, Value::NULL)),
            Data::Function(function) => {
                drop(self.values.insert(subject, Value::string(function.as_ref().map_or("", |it| &it.name))))
            }
            _ => drop(self.values.insert(subject, value)),
        }
    }

    /// The values that both versions have under one subject, where their state counts.
    pub(crate) fn pairs<'o>(&'o self, old: &'o Outputs) -> impl Iterator<Item = (&'o String, &'o Value, &'o Value)> {
        let shared = self.values.iter().filter_map(|(subject, new)| Some((subject, old.values.get(subject)?, new)));
        shared.filter(|_| self.is_orderly && old.is_orderly)
    }

    /// The result first, then the variables, then the effects. Their order is not compared.
    pub(crate) fn difference_from(&self, old: &Outputs) -> Option<OutputDifference> {
        let shown = |outputs: &Outputs, subject: &str| match outputs.values.get(subject) {
            Some(value) if value.data != Data::Empty => {
                format::literal(value).unwrap_or_else(|| format::plain(value).to_string())
            }
            _ if subject == RESULT => outputs.abruptly.clone().unwrap_or_else(|| "nothing".to_owned()),
            _ => "nothing".to_owned(),
        };
        let subject = if !self.is_orderly && !old.is_orderly {
            return None;
        } else if self.abruptly != old.abruptly {
            RESULT
        } else {
            let changed = self.pairs(old).filter(|(_, old, new)| !is_same(old, new)).map(|(subject, ..)| subject);
            // A field or global that only one version has is its own business, unlike an effect or an element.
            let is_one_sided = |subject: &&String| {
                subject.ends_with(']') && self.values.contains_key(*subject) != old.values.contains_key(*subject)
            };
            let has_lost_object = |subject: &&String| {
                let is_null = |outputs: &Outputs| outputs.values.get(*subject) == Some(&Value::NULL);
                let has_parts = |outputs: &Outputs| {
                    outputs
                        .values
                        .keys()
                        .any(|part| part.strip_prefix(subject.as_str()).is_some_and(|rest| rest.starts_with('.')))
                };
                (is_null(self) && has_parts(old)) || (is_null(old) && has_parts(self))
            };
            let all = self.values.keys().chain(old.values.keys());
            changed
                .chain(all.filter(|subject| is_one_sided(subject) || has_lost_object(subject)))
                .min_by_key(|subject| *subject != RESULT)?
        };
        Some(OutputDifference { subject: subject.to_owned(), old: shown(old, subject), new: shown(self, subject) })
    }
}

fn has_identity(value: &Value) -> bool {
    matches!(value.data, Data::Object(_) | Data::Pointer(..) | Data::Function(_))
}

fn is_same(old: &Value, new: &Value) -> bool {
    match (&old.data, &new.data) {
        (Data::Float(old), Data::Float(new)) => old == new || old.0 == new.0,
        // An enum that gained a variant is another type.
        (Data::Enum(..), Data::Enum(..)) => format::literal(old) == format::literal(new),
        _ => old == new,
    }
}
