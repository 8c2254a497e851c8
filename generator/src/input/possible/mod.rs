//! What the outside can answer. The search may propose any value, and a run gets the nearest one that a plant could give.

mod attributes;
pub(crate) mod names;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use semipure_runtime::{Type, Value, builtins};

use super::exports::Exports;
use super::samples::{coerce, resized};

/// The manual gives these built-ins the result 0, or -1 for an error.
static STATUSES: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| include_str!("statuses.txt").split_whitespace().collect());

/// The answers that one question can have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Domain {
    /// Any value of the type that the model assumes.
    Free,
    Typed(Type),
    Range(RangeInclusive<i32>),
    /// The values of these predefined constants, and 0.
    Constants(&'static [&'static str]),
    /// 0 or -1.
    Status,
    /// A width and a height.
    Size,
    /// The name of a type or a host.
    Name,
    SystemName,
    SystemNames,
    /// Names as `dpNames` gives them for this pattern, with their system.
    FullNames(String),
    /// Aliases that match this pattern.
    Aliases(String),
    /// The result of a query, whose first cell is blank.
    Table,
    /// The question is whether something with an illegal name exists.
    Absent,
}

impl Domain {
    /// `world` is the name of the family's mapping.
    pub(crate) fn of(world: &str, key: &str, fallback: &Value, exports: &Exports) -> Domain {
        let key = key.trim_end_matches(" later");
        let (topic, subject) = key.split_once(' ').unwrap_or((key, ""));
        match (world, topic) {
            ("sp_external", _) => Domain::Free,
            ("sp_datapoints", "value") => match subject.split_once(":_").and_then(|(_, it)| attributes::domain(it)) {
                Some(domain) => domain,
                None if *fallback == Value::EMPTY => exports.type_of(key).map_or(Domain::Free, Domain::Typed),
                None => Domain::Free,
            },
            ("sp_datapoints", "exists") if !names::is_legal_element(subject) => Domain::Absent,
            ("sp_datapoints", "names") => Domain::FullNames(names::pattern_and_type(subject).0.to_owned()),
            ("sp_datapoints", "aliases") => Domain::Aliases(subject.to_owned()),
            ("sp_datapoints", "query") if fallback.as_list().is_some() => Domain::Table,
            ("sp_datapoints", "type") => Domain::Name,
            ("sp_datapoints", "element") if subject.starts_with("type ") => Domain::Range(1..=61),
            ("sp_clock", "tick") => Domain::Range(0..=59),
            _ => match key {
                "system name" => Domain::SystemName,
                "other systems" => Domain::SystemNames,
                "host" => Domain::Name,
                "system id" => Domain::Range(1..=2048),
                "manager number" => Domain::Range(1..=255),
                "replica" => Domain::Range(1..=2),
                "user" => Domain::Range(0..=65_535),
                "first random number" => Domain::Range(0..=32_767),
                _ => Domain::of_call(key),
            },
        }
    }

    /// Gives the domain of a built-in that has no model.
    fn of_call(key: &str) -> Domain {
        let Some((name, _)) = key.split_once('(') else { return Domain::Free };
        let is_result = key.ends_with(')');
        match name {
            "getPanelSize" if is_result => Domain::Size,
            "getScreenCount" if is_result => Domain::Range(0..=16),
            "panelSize" | "getScreenSize" if !is_result => Domain::Range(0..=10_000),
            _ if is_result && STATUSES.contains(name) => Domain::Status,
            _ => Domain::Free,
        }
    }

    /// Gives the type of every answer, where that may differ from the type that the model assumes.
    pub(crate) fn ty(&self) -> Option<Type> {
        match self {
            Domain::Typed(ty) => Some(*ty),
            Domain::Range(_) | Domain::Constants(_) | Domain::Status => Some(Type::Int),
            _ => None,
        }
    }

    /// Gives the value itself if it is possible, and else one that is.
    pub(crate) fn nearest(&self, value: Value, fallback: &Value) -> Value {
        let integer = || coerce(&value, Type::Int).and_then(|it| it.as_integer()).unwrap_or(0) as i32;
        match self {
            Domain::Free => value,
            Domain::Typed(ty) => coerce(&value, *ty).unwrap_or_else(|| Value::default_of(*ty)),
            Domain::Range(range) => integer().clamp(*range.start(), *range.end()).into(),
            Domain::Constants(names) => {
                let values: Vec<_> = names.iter().filter_map(|name| builtins::constant(name)).collect();
                let wanted = Value::from(integer());
                if integer() == 0 || values.contains(&wanted) {
                    return wanted;
                }
                values[(integer().unsigned_abs() as usize - 1) % values.len()].clone()
            }
            Domain::Status => Value::from(-i32::from(integer() != 0)),
            Domain::Size => resized(&value, 2).unwrap_or(value),
            Domain::Name => names::legal(&value, "").unwrap_or_else(|| fallback.clone()),
            Domain::SystemName => names::legal(&value, ":").unwrap_or_else(|| fallback.clone()),
            Domain::SystemNames => names::each(&value, |name| names::legal(name, ":")),
            Domain::FullNames(_) | Domain::Aliases(_) if value == *fallback => value,
            Domain::FullNames(pattern) => names::each(&value, |name| names::listed(name, pattern)),
            Domain::Aliases(pattern) => names::each(&value, |alias| names::alias(alias, pattern)),
            Domain::Table => with_blank_corner(value),
            Domain::Absent => Value::from(false),
        }
    }
}

fn with_blank_corner(mut table: Value) -> Value {
    let heading = table.as_list_mut().and_then(|rows| rows.items.first_mut()?.as_list_mut());
    if let Some(corner) = heading.and_then(|cells| cells.items.first_mut()) {
        *corner = Value::string("");
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(world: &str, key: &str, proposed: Value, fallback: Value) -> Value {
        Domain::of(world, key, &fallback, &Exports::default()).nearest(proposed, &fallback)
    }

    #[test]
    fn an_answer_is_one_that_a_plant_could_give() {
        let text = Value::string;
        let datapoints = |key, proposed, fallback| answer("sp_datapoints", key, proposed, fallback);
        assert_eq!(datapoints("system name", text(""), text("System1:")), text("System1:"));
        assert_eq!(datapoints("system name", text("dist 2"), text("System1:")), text("dist2:"));
        assert_eq!(datapoints("exists 2", true.into(), true.into()), false.into());
        assert_eq!(datapoints("exists a;b.on", true.into(), true.into()), false.into());
        assert_eq!(datapoints("exists Gas:rack/pump&1.on", true.into(), true.into()), true.into());
        assert_eq!(datapoints("value a.b:_alert_hdl.._active", 7.into(), Value::EMPTY), true.into());
        assert_eq!(datapoints("value a.b:_alert_hdl.._type", text("13"), text("")), 13.into());
        assert_eq!(datapoints("value a.b:_distrib.._type", 3.into(), 0.into()), 56.into());
        assert_eq!(datapoints("value a.b:_alert_hdl.2._text", 7.into(), Value::EMPTY).ty(), Type::LangString);
        let listed = |key, name: &str| datapoints(key, Value::dyn_string([name]), Value::EMPTY);
        assert_eq!(listed("names *:rack_* of type Rack", "gas"), Value::dyn_string(["System1:rack_gas"]));
        assert_eq!(listed("names *:rack_*", "Gas:rack_2."), Value::dyn_string(["Gas:rack_2."]));
        assert_eq!(listed("names *:rack", "pump1"), Value::dyn_string(["System1:rack"]));
        assert_eq!(listed("aliases */T/*", "inlet"), Value::dyn_string(["/T/inlet"]));
        let table = |corner| Value::list(Type::DYN_ANY, vec![Value::dyn_string([corner, ":.on"])]);
        assert_eq!(datapoints("query SELECT '.on' FROM '*'", table("42.5"), table("")), table(""));
        assert_eq!(answer("sp_clock", "tick", 3600.into(), 0.into()), 59.into());
        assert_eq!(answer("sp_ui", "moduleOff(\"a\")", 7.into(), 0.into()), (-1).into());
        assert_eq!(answer("sp_external", "moduleOff(\"a\")", 7.into(), 0.into()), 7.into());
    }
}
