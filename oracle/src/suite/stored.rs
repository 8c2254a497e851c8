//! How a suite and its tests are laid out in a file. Format 2 only adds keys to format 1, so one reader serves both.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use semipure_purify::models::world_name;
use semipure_runtime::builtins::Family;
use semipure_runtime::{Value, format};
use serde::de::{self, MapAccess};
use serde::{Deserialize, Deserializer, Serialize};

use super::actions::{Actions, is_log};
use super::{Accepted, Call, Case, FORMAT, FunctionTests, Given, Input, Recipe, Reference, Suite, VARIES};

/// In the order of their keys under `given`.
pub(crate) const FAMILIES: [Family; 7] =
    [Family::Datapoints, Family::Files, Family::Clock, Family::Ui, Family::Sql, Family::System, Family::External];
/// Nearly all facts about datapoints are values, so a bare name stands for its value.
const VALUE: &str = "value ";

type Texts = IndexMap<String, String>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredSuite {
    format: u32,
    #[serde(default)]
    functions: Vec<StoredFunction>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFunction {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    signature: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    #[serde(default)]
    tests: Vec<Case>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredCase {
    name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pinned: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    when: Vec<String>,
    #[serde(default, skip_serializing_if = "StoredGiven::is_empty")]
    given: StoredGiven,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    does: Option<Actions>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    throws: Option<String>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    expect: Texts,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    varies: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    accepted: Option<Accepted>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    generated: Option<String>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredGiven {
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    names: IndexMap<String, Reference>,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    datapoints: Texts,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    files: Texts,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    clock: Texts,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    ui: Texts,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    sql: Texts,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    system: Texts,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    external: Texts,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    facts: Texts,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    globals: IndexMap<String, Input>,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    objects: IndexMap<String, Recipe>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    setup: Vec<Call>,
    #[serde(skip_serializing_if = "Option::is_none")]
    this: Option<Recipe>,
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    arguments: IndexMap<String, Input>,
}

impl From<Suite> for StoredSuite {
    fn from(mut suite: Suite) -> StoredSuite {
        let format = suite.format_needed();
        let stored = |FunctionTests { name, signature, tests }| {
            let code = suite.code.remove(&name);
            StoredFunction { name, signature, code, tests }
        };
        StoredSuite { format, functions: suite.functions.into_iter().map(stored).collect() }
    }
}

impl From<StoredSuite> for Suite {
    fn from(stored: StoredSuite) -> Suite {
        let mut suite = Suite { format: stored.format, functions: Vec::new(), code: BTreeMap::new() };
        for StoredFunction { name, signature, code, tests } in stored.functions {
            suite.code.extend(code.map(|code| (name.clone(), code)));
            suite.functions.push(FunctionTests { name, signature, tests });
        }
        suite
    }
}

impl Suite {
    /// A file keeps its format until it holds something that only a later one has.
    pub(super) fn format_needed(&self) -> u32 {
        let is_new = |function: &FunctionTests| {
            self.code(&function.name).is_some() || function.tests.iter().any(Case::is_exhaustive)
        };
        if self.functions.iter().any(is_new) { FORMAT } else { self.format }
    }
}

impl From<Case> for StoredCase {
    fn from(case: Case) -> StoredCase {
        let does = case.does();
        let Case { name, pinned, when, given, throws, mut expect, accepted, generated } = case;
        if does.is_some() {
            expect.retain(|subject, _| !is_log(subject));
        }
        let varies = expect.extract_if(.., |_, expected| expected == VARIES).map(|(subject, _)| subject).collect();
        let Given { names, facts, globals, objects, setup, this, arguments } = given;
        let mut given = StoredGiven { names, globals, objects, setup, this, arguments, ..StoredGiven::default() };
        for (place, value) in facts {
            // A test of format 1 stays as it was written.
            match family_and_key(&place).filter(|_| does.is_some()) {
                Some((family, key)) => given.families()[family].insert(key, value),
                None => given.facts.insert(place, value),
            };
        }
        StoredCase { name, pinned, when, given, does, throws, expect, varies, accepted, generated }
    }
}

impl TryFrom<StoredCase> for Case {
    type Error = String;

    fn try_from(stored: StoredCase) -> Result<Case, String> {
        let StoredCase { name, pinned, when, mut given, does, throws, mut expect, varies, accepted, generated } =
            stored;
        let add = |texts: &mut Texts, key: String, value: String| match texts.insert_full(key, value) {
            (position, Some(_)) => Err(format!("the test `{name}` has `{}` twice", texts.keys()[position])),
            _ => Ok(()),
        };
        let mut facts = Texts::new();
        for (family, texts) in given.families().into_iter().enumerate() {
            for (key, value) in texts.drain(..) {
                add(&mut facts, place(family, &key), value)?;
            }
        }
        let StoredGiven { names, facts: others, globals, objects, setup, this, arguments, .. } = given;
        for (place, value) in others {
            add(&mut facts, place, value)?;
        }
        for subject in varies {
            add(&mut expect, subject, VARIES.to_owned())?;
        }
        if does.is_some() && expect.keys().any(|subject| is_log(subject)) {
            return Err(format!("the test `{name}` has its actions twice, under `does` and under `expect`"));
        }
        let given = Given { names, facts, globals, objects, setup, this, arguments };
        let mut case = Case { name, pinned, when, given, throws, expect, accepted, generated };
        if let Some(actions) = &does {
            case.set_does(actions);
        }
        Ok(case)
    }
}

impl Case {
    /// Puts its facts and expectations in the order that they have when they are read from a file.
    pub(crate) fn sort_as_stored(&mut self) {
        let group = |place: &str| family_and_key(place).map_or(FAMILIES.len(), |(family, _)| family);
        self.given.facts.sort_by_cached_key(|place, _| group(place));
        self.expect.sort_by_cached_key(|subject, expected| (is_log(subject), expected == VARIES));
    }
}

impl StoredGiven {
    fn is_empty(&self) -> bool {
        *self == StoredGiven::default()
    }

    fn families(&mut self) -> [&mut Texts; 7] {
        let StoredGiven { datapoints, files, clock, ui, sql, system, external, .. } = self;
        [datapoints, files, clock, ui, sql, system, external]
    }
}

/// Gives `sp_datapoints["value pump.on"]` for the key `pump.on` of the first family.
fn place(family: usize, key: &str) -> String {
    let is_bare = FAMILIES[family] == Family::Datapoints && !key.contains(' ');
    let key = Value::string(if is_bare { format!("{VALUE}{key}") } else { key.to_owned() });
    format!("{}[{}]", world_name(FAMILIES[family]), format::literal(&key).unwrap_or_default())
}

/// The inverse of [`place`]. It is `None` for a key that is not plain text.
fn family_and_key(text: &str) -> Option<(usize, String)> {
    let (world, literal) = text.strip_suffix(']')?.split_once('[')?;
    let family = FAMILIES.iter().position(|family| world_name(*family) == world)?;
    // CTRL and JSON agree on the escapes of plain text.
    let key: String = serde_json::from_str(literal).ok()?;
    let keys = key.strip_prefix(VALUE).into_iter().chain([key.as_str()]);
    keys.into_iter().find(|key| place(family, key) == text).map(|key| (family, key.to_owned()))
}

/// Reads a map, and refuses a key that is there twice. Otherwise the first would be dropped without a word.
pub(super) fn unique_keys<'de, D, V>(deserializer: D) -> Result<IndexMap<String, V>, D::Error>
where
    D: Deserializer<'de>,
    V: Deserialize<'de>,
{
    struct Visitor<V>(PhantomData<V>);

    impl<'de, V: Deserialize<'de>> de::Visitor<'de> for Visitor<V> {
        type Value = IndexMap<String, V>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a map")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = IndexMap::new();
            while let Some(key) = entries.next_key::<String>()? {
                if map.contains_key(&key) {
                    return Err(de::Error::custom(format!("`{key}` is there twice")));
                }
                map.insert(key, entries.next_value()?);
            }
            Ok(map)
        }
    }

    deserializer.deserialize_map(Visitor(PhantomData))
}
