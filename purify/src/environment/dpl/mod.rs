//! Reads `.dpl` files, the exports of WinCC OA's ASCII manager, as far as the datapoint model needs them.
//!
//! An export is a series of tab-separated tables, each known by its header row. Rows that make no sense are skipped.

mod cells;

use std::collections::BTreeMap;

use semipure_grammar::ReadError;
use semipure_runtime::{Type, Value};

use cells::{attribute_value, element_value, unquote, value_type};

/// `DPEL_TYPEREF`: the element has the structure of another type.
const REFERENCE: i32 = 41;

/// The datapoint types, datapoints, texts, values and configs of one or more exports.
#[derive(Clone, Debug, Default)]
pub struct Export {
    types: BTreeMap<String, Vec<Element>>,
    /// The type of each datapoint.
    datapoints: BTreeMap<String, String>,
    /// These two are by element, such as `pump1.state`. Values stay text until their type is known.
    aliases: BTreeMap<String, String>,
    values: BTreeMap<String, String>,
    /// The description, format and unit of an element, with an `@` between them.
    comments: BTreeMap<String, Vec<u8>>,
    /// These are by attribute, such as `pump1.state:_archive.1._class`.
    configs: BTreeMap<String, String>,
}

/// One node of a datapoint type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Element {
    /// It is empty for the root.
    pub path: String,
    /// This is its `DPEL_*` constant.
    pub code: i32,
    /// This names the type whose structure it has, if any.
    pub referenced: String,
}

impl Element {
    pub fn new(path: String, code: i32, referenced: String) -> Element {
        Element { path, code, referenced }
    }

    /// Gives the type of its value. A structure and a reference have none.
    pub fn value_type(&self) -> Option<Type> {
        value_type(self.code)
    }
}

/// Reads an export. Its texts keep their bytes, as those of a script do.
pub fn read(bytes: &[u8]) -> Result<Export, ReadError> {
    let is_unicode = str::from_utf8(bytes).is_ok() || bytes.contains(&0);
    if is_unicode {
        return Ok(parse(&semipure_grammar::decode(bytes)?));
    }
    let mut escaped = Vec::with_capacity(bytes.len());
    for byte in bytes {
        if byte.is_ascii() { escaped.push(*byte) } else { escaped.extend(format!("\\{byte:o}").bytes()) }
    }
    Ok(parse(&semipure_grammar::decode(&escaped)?))
}

/// Reads the text of an export.
pub fn parse(text: &str) -> Export {
    let mut export = Export::default();
    let mut header = Vec::new();
    // The type being read, then the names down to its latest element.
    let mut branch = Vec::new();
    for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let row: Vec<&str> = line.split('\t').collect();
        if row == ["TypeName"] || row.iter().any(|cell| ["DpName", "ElementName", "AliasId"].contains(cell)) {
            header = row;
            continue;
        }
        let cell = |title: &str| header.iter().position(|known| *known == title).and_then(|at| row.get(at).copied());
        if header == ["TypeName"] {
            export.read_element(&row, &mut branch);
        } else if let (Some(name), Some(ty)) = (cell("DpName"), cell("TypeName")) {
            export.datapoints.insert(local(name), ty.to_owned());
        } else if let Some(name) = cell("ElementName") {
            export.read_attributes(&local(name), cell("DetailNr").unwrap_or_default(), header.iter().zip(&row));
        } else if let Some(name) = cell("AliasId") {
            let alias = String::from_utf8_lossy(&unquote(cell("AliasName").unwrap_or_default())).into_owned();
            if !alias.is_empty() {
                export.aliases.insert(local(name), alias);
            }
            export.comments.extend(cell("CommentName").map(|comment| (local(name), unquote(comment))));
        }
    }
    export
}

/// A name as the model's keys spell it.
fn local(name: &str) -> String {
    name.split_once(':').map_or(name, |(_, rest)| rest).trim_end_matches('.').to_owned()
}

impl Export {
    /// Adds a later export, whose definitions replace those of the same name.
    pub fn extend(&mut self, later: Export) {
        self.types.extend(later.types);
        self.datapoints.extend(later.datapoints);
        self.aliases.extend(later.aliases);
        self.values.extend(later.values);
        self.comments.extend(later.comments);
        self.configs.extend(later.configs);
    }

    /// Returns the entries of `sp_datapoints` that describe the export. An open world gets only the types.
    pub fn seed(&self, closed: bool) -> Vec<(String, Value)> {
        let mut entries = vec![("has layouts".to_owned(), true.into())];
        for (name, elements) in &self.types {
            let codes = elements.iter().map(|element| element.code.into()).collect();
            entries.extend([
                (format!("has type {name}"), true.into()),
                (format!("elements {name}"), Value::dyn_string(elements.iter().map(|element| &*element.path))),
                (format!("element types {name}"), Value::list(Type::DYN_INT, codes)),
                (format!("references {name}"), Value::dyn_string(elements.iter().map(|element| &*element.referenced))),
            ]);
        }
        if closed {
            self.seed_datapoints(&mut entries);
        }
        entries
    }

    /// Returns the type of the values at a path such as `state.on`, if all the types that have the path agree.
    pub fn element_type(&self, element_path: &str) -> Option<Type> {
        let mut found = self.types.keys().filter_map(|ty| value_type(self.code_of(ty, element_path)?));
        let first = found.next()?;
        if found.all(|other| other == first) { Some(first) } else { None }
    }

    /// Tells whether a type has an element or a structure at a path such as `state.on`.
    pub fn has_element(&self, ty: &str, element_path: &str) -> bool {
        self.code_of(ty, element_path).is_some()
    }

    /// Lists the names of the datapoints, without WinCC OA's internal ones.
    pub fn names(&self) -> Vec<String> {
        self.datapoints.keys().filter(|name| !name.starts_with('_')).cloned().collect()
    }

    /// Lists each datapoint with the name of its type.
    pub fn datapoints(&self) -> impl Iterator<Item = (&str, &str)> {
        self.datapoints.iter().map(|(name, ty)| (name.as_str(), ty.as_str()))
    }

    /// Lists each type with its elements.
    pub fn types(&self) -> impl Iterator<Item = (&str, &[Element])> {
        self.types.iter().map(|(name, elements)| (name.as_str(), elements.as_slice()))
    }

    fn seed_datapoints(&self, entries: &mut Vec<(String, Value)>) {
        for (name, ty) in &self.datapoints {
            entries.push((format!("exists {name}"), true.into()));
            entries.push((format!("type {name}"), ty.as_str().into()));
            if self.types.contains_key(ty) {
                entries.push((format!("layout {name}"), ty.as_str().into()));
            }
        }
        for (element, text) in &self.values {
            let (datapoint, path) = element.split_once('.').unwrap_or((element, ""));
            let code = self.datapoints.get(datapoint).and_then(|ty| self.code_of(ty, path));
            if let Some(value) = code.and_then(value_type).and_then(|ty| element_value(text, ty)) {
                entries.push((format!("value {element}"), value));
            }
        }
        for (attribute, cell) in &self.configs {
            entries.extend(attribute_value(attribute, cell).map(|value| (format!("value {attribute}"), value)));
        }
        for (element, comment) in &self.comments {
            let texts = ["description", "format", "unit"].into_iter().zip(comment.split(|byte| *byte == b'@'));
            for (kind, text) in texts.filter(|(_, text)| !text.is_empty()) {
                entries.push((format!("{kind} {element}"), Value::string(text)));
            }
        }
        for (element, alias) in &self.aliases {
            let root_dot = if element.contains('.') { "" } else { "." };
            entries.push((format!("alias {element}"), alias.as_str().into()));
            entries
                .push((format!("element with alias {alias}"), Value::string(format!("System1:{element}{root_dot}"))));
        }
        if !self.aliases.is_empty() {
            entries.push(("known aliases".to_owned(), Value::dyn_string(self.aliases.values().map(String::as_str))));
        }
    }

    fn code_of(&self, ty: &str, path: &str) -> Option<i32> {
        self.types.get(ty)?.iter().find_map(|element| match path.strip_prefix(&element.path)? {
            "" => Some(element.code),
            rest if element.code == REFERENCE => self.code_of(&element.referenced, rest.strip_prefix('.')?),
            _ => None,
        })
    }

    /// Reads a row of an element's values or of one of its configs. Each cell comes after its column's title.
    fn read_attributes<'c>(
        &mut self,
        element: &str,
        detail: &str,
        row: impl Iterator<Item = (&'c &'c str, &'c &'c str)>,
    ) {
        for (title, cell) in row {
            match title.split_once("..") {
                Some(("_original", "_value")) => drop(self.values.insert(element.to_owned(), (*cell).to_owned())),
                Some((config, attribute)) if !cell.is_empty() => {
                    self.configs.insert(format!("{element}:{config}.{detail}.{attribute}"), (*cell).to_owned());
                }
                _ => {}
            }
        }
    }

    /// Reads `name<TAB>code#id[:referenced]`, after one tab for each level of depth.
    fn read_element(&mut self, row: &[&str], branch: &mut Vec<String>) -> Option<()> {
        let depth = row.iter().position(|cell| !cell.is_empty()).filter(|depth| *depth <= branch.len())?;
        let (name, kind) = (row[depth], row.get(depth + 1)?);
        let (numbers, referenced) = kind.split_once(':').unwrap_or((kind, ""));
        let code = numbers.split('#').next()?.parse().ok()?;
        branch.truncate(depth);
        // A type's own row reads `Pump.Pump`.
        branch.push(name.split('.').next()?.to_owned());
        let elements = self.types.entry(branch[0].clone()).or_default();
        if depth == 0 {
            elements.clear();
        }
        elements.push(Element { path: branch[1..].join("."), code, referenced: referenced.to_owned() });
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLANT: &str = "# ascii dump of database\r\n\r\n# DpType\r\nTypeName\t\t\r\n\
        Motor.Motor\t1#1\n\tspeed\t22#2\n\
        Pump.Pump\t1#1\n\tstate\t1#2\n\t\ton\t23#3\n\tmotor\t41#4:Motor\n\tspeed\t21#5\n\ttags\t9#6\n\
        nonsense\n\
        # Datapoint/DpId\nDpName\tTypeName\tID\npump1\tPump\t7\n_mp_Pump\tPump\t8\n\
        # Aliases/Comments\nAliasId\tAliasName\tCommentName\npump1.\t\"Inlet\"\t\npump1.speed\t\"\"\t\n\
        # DpValue\nManager/User\tElementName\tTypeName\t_original.._value\n\
        UI (1)/0\tSystem1:pump1.motor.speed\tPump\t2.5\nUI (1)/0\tpump1.tags\tPump\t\"a, b\", \"c\"\n\
        UI (1)/0\tpump1.unknown\tPump\t1\n";

    fn entry(export: &Export, closed: bool, key: &str) -> Option<Value> {
        export.seed(closed).into_iter().find(|(known, _)| known == key).map(|(_, value)| value)
    }

    #[test]
    fn a_closed_world_gets_datapoints_values_and_aliases() {
        let entry = |key| entry(&parse(PLANT), true, key);
        assert_eq!(
            entry("elements Pump"),
            Some(Value::dyn_string(["", "state", "state.on", "motor", "speed", "tags"]))
        );
        assert_eq!(entry("layout pump1"), Some("Pump".into()));
        assert_eq!(entry("value pump1.motor.speed"), Some(2.5.into()));
        assert_eq!(entry("value pump1.tags"), Some(Value::dyn_string(["a, b", "c"])));
        assert_eq!(entry("value pump1.unknown"), None);
        assert_eq!(entry("element with alias Inlet"), Some("System1:pump1.".into()));
        assert_eq!(entry("alias pump1.speed"), None);
    }

    #[test]
    fn a_closed_world_gets_configs_and_comments() {
        let export = parse(
            "ElementName\tDetailNr\t_alert_hdl.._type\t_alert_hdl.._u_limit\t_alert_hdl.._class\t_alert_hdl.._active\n\
             pump1.speed\t\t13\t\t\t1\npump1.speed\t2\t4\t90\talert.\n\
             AliasId\tAliasName\tCommentName\npump1.speed\t\"\"\tlt:1 LANG:1 \"Speed@@rpm\"\n",
        );
        let attribute = |name| entry(&export, true, &format!("value pump1.speed:_alert_hdl.{name}"));
        assert_eq!(attribute("._type"), Some(13.into()));
        assert_eq!(attribute("._active"), Some(true.into()));
        assert_eq!(attribute("2._u_limit"), Some(90.0.into()));
        assert_eq!(attribute("2._class"), Some("System1:alert.".into()));
        assert_eq!(attribute("._class"), None);
        assert_eq!(entry(&export, true, "unit pump1.speed"), Some("rpm".into()));
        assert_eq!(entry(&export, true, "format pump1.speed"), None);
    }

    #[test]
    fn a_text_keeps_its_bytes() {
        for unit in [&b"\xb0C"[..], "°C".as_bytes()] {
            let export = read(&[b"AliasId\tAliasName\tCommentName\na.\t\t\"@@", unit, b"\""].concat()).unwrap();
            assert_eq!(entry(&export, true, "unit a"), Some(Value::string(unit)));
        }
    }

    #[test]
    fn an_open_world_gets_only_types() {
        assert_eq!(entry(&parse(PLANT), false, "has type Pump"), Some(true.into()));
        assert_eq!(entry(&parse(PLANT), false, "exists pump1"), None);
    }

    #[test]
    fn an_element_has_a_type_when_all_types_agree() {
        let mut export = parse(PLANT);
        assert_eq!(export.element_type("state.on"), Some(Type::Bool));
        assert_eq!(export.element_type("motor.speed"), Some(Type::Float));
        assert_eq!(export.element_type("speed"), None);
        export.extend(parse("TypeName\nMotor.Motor\t1#1\n\tspeed\t21#2\n"));
        assert_eq!(export.element_type("speed"), Some(Type::Int));
        assert_eq!(export.names(), ["pump1"]);
    }

    #[test]
    fn a_type_that_refers_to_itself_is_harmless() {
        let export = parse("TypeName\nLoop.Loop\t41#1:Loop\n\tnext\t41#2:Loop\n\t\t\t\tdeep\t21#3\n");
        assert_eq!(export.element_type("next.next.deep"), None);
    }
}
