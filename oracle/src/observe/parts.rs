//! Splitting a value into the parts that a test can compare on any WinCC OA.

use indexmap::IndexMap;
use semipure_runtime::{Data, Machine, Type, Value, format};

/// Longer literals are compared in parts, as nobody would read them.
const LONGEST_LITERAL: usize = 1000;
const MAX_PARTS: usize = 40;
/// Through objects, arrays and mappings. This also ends cycles of pointers.
const DEEPEST: usize = 4;

/// Expressions that start with `subject`, each with its value.
pub(crate) fn parts(machine: &mut Machine, subject: &str, value: &Value) -> IndexMap<String, String> {
    let mut splitter = Splitter { machine, parts: IndexMap::new() };
    splitter.split(subject.to_owned(), value, 0);
    splitter.parts
}

struct Splitter<'m, 'a> {
    machine: &'m mut Machine<'a>,
    parts: IndexMap<String, String>,
}

impl Splitter<'_, '_> {
    fn split(&mut self, subject: String, value: &Value, depth: usize) {
        if depth > DEEPEST || self.parts.len() >= MAX_PARTS {
            return;
        }
        let literal = is_comparable(value).then(|| format::literal(value)).flatten();
        if let Some(literal) = literal.filter(|literal| literal.len() <= LONGEST_LITERAL) {
            self.parts.insert(subject, literal);
            return;
        }
        match &value.data {
            Data::Float(_) => self.note(subject, value.clone()),
            Data::String(text) => {
                self.note(format!("strlen({subject})"), text.len() as i32);
                self.note(format!("substr({subject}, 0, 200)"), Value::string(&text[..text.len().min(200)]));
            }
            // Its text comes from the installation's catalogs.
            Data::Error(error) => {
                self.note(format!("getErrorCode({subject})"), error.code);
                self.note(format!("getErrorPriority({subject})"), error.priority);
            }
            Data::List(list) => {
                let is_vector = matches!(list.ty, Type::Vector(_));
                let length = if is_vector { format!("{subject}.count()") } else { format!("dynlen({subject})") };
                self.note(length, list.items.len() as i32);
                for (index, item) in (list.first_index()..).zip(&list.items).take(MAX_PARTS) {
                    self.split(format!("{subject}[{index}]"), item, depth + 1);
                }
            }
            Data::Mapping(mapping) => {
                self.note(format!("mappinglen({subject})"), mapping.entries.len() as i32);
                let keyed = mapping.entries.iter().filter_map(|(key, item)| Some((format::literal(key)?, item)));
                let mut entries: Vec<_> = keyed.collect();
                entries.sort_by(|first, second| first.0.cmp(&second.0));
                for (key, item) in entries {
                    self.split(format!("{subject}[{key}]"), item, depth + 1);
                }
            }
            Data::Object(_) => self.split_fields(&subject, value, value.ty(), depth),
            Data::Pointer(declared, cell) => {
                self.note(format!("{subject} == nullptr"), *cell == 0);
                if let Some(target) = self.machine.target_of(value) {
                    self.split_fields(&subject, &target, **declared, depth);
                }
            }
            _ => {}
        }
    }

    /// Only those of the `declared` class, as a test cannot name the others.
    fn split_fields(&mut self, subject: &str, value: &Value, declared: Type, depth: usize) {
        let (Data::Object(object), Type::Class(class)) = (&value.data, declared) else { return };
        let visible = &self.machine.program().class(class.id).layout.fields;
        // A field that a derived class declares again has no expression of its own.
        let is_unique = |name: &String| object.layout.fields.iter().filter(|(other, _)| other == name).count() == 1;
        for ((name, _), field) in visible.iter().zip(&object.fields).filter(|((name, _), _)| is_unique(name)) {
            self.split(format!("{subject}.{name}"), field, depth + 1);
        }
    }

    fn note(&mut self, subject: String, value: impl Into<Value>) {
        self.parts.extend(format::literal(&value.into()).map(|literal| (subject, literal)));
    }
}

/// Whether `==` on it as a whole is exact and well defined.
fn is_comparable(value: &Value) -> bool {
    match &value.data {
        Data::Float(_) => tolerance(value).is_none(),
        Data::List(list) => !matches!(list.ty, Type::Vector(_)) && list.items.iter().all(is_comparable),
        Data::Mapping(_) | Data::Error(_) | Data::Pointer(..) => false,
        _ => true,
    }
}

/// How far a float may be off, as platforms round differently. Whole numbers and halves, quarters and so on are exact.
pub(crate) fn tolerance(value: &Value) -> Option<f64> {
    let Data::Float(number) = value.data else { return None };
    let is_exact = (number.0 * 16.0).fract() == 0.0 && number.0.abs() < 1e15;
    let exponent = (number.0.abs().log10().ceil() - 9.0).clamp(-300.0, 300.0) as i32;
    (!is_exact).then(|| format!("1e{exponent}").parse().unwrap_or_default())
}
