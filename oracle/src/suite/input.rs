//! A stored input: a CTRL expression, the recipe of an object, or a list of recipes.

use std::fmt;

use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize};

use super::stored::unique_keys;

/// Nearly all are values, so the large kinds are boxed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Input {
    Value(String),
    Object(Box<Recipe>),
    Objects(Vec<Recipe>),
    /// The call of a factory.
    Made(Box<Call>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub class: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub factory: Option<String>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    pub arguments: IndexMap<String, Input>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    pub fields: IndexMap<String, Input>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    pub call: String,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty", deserialize_with = "unique_keys")]
    pub arguments: IndexMap<String, Input>,
}

/// Written out because people leave the quotes off `5` and `true`, which a derived reader would refuse.
impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Input, D::Error> {
        deserializer.deserialize_any(InputVisitor)
    }
}

struct InputVisitor;

impl<'de> de::Visitor<'de> for InputVisitor {
    type Value = Input;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a CTRL expression, an object or a list of objects")
    }

    fn visit_str<E>(self, text: &str) -> Result<Input, E> {
        Ok(Input::Value(text.to_owned()))
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Input, E> {
        Ok(Input::Value(flag.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Input, E> {
        Ok(Input::Value(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Input, E> {
        Ok(Input::Value(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Input, E> {
        Ok(Input::Value(format!("{number:?}")))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Input, A::Error> {
        let fields: yaml_serde::Value = Deserialize::deserialize(MapAccessDeserializer::new(map))?;
        let input = match fields.get("call") {
            Some(_) => yaml_serde::from_value(fields).map(Input::Made),
            None => yaml_serde::from_value(fields).map(Input::Object),
        };
        input.map_err(de::Error::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Input, A::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(list)).map(Input::Objects)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Input::Value(text) => out.write_str(text),
            Input::Object(recipe) => recipe.fmt(out),
            Input::Made(call) => call.fmt(out),
            Input::Objects(recipes) => write!(out, "makeVector({})", listed(recipes)),
        }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}({})", self.factory.as_ref().unwrap_or(&self.class), listed(self.arguments.values()))?;
        let fields = self.fields.iter().map(|(name, value)| format!("{name} = {value}"));
        let steps = listed(fields.chain(self.calls.iter().map(Call::to_string)));
        if steps.is_empty() { Ok(()) } else { write!(out, " /* then {steps} */") }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}({})", self.call, listed(self.arguments.values()))
    }
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
