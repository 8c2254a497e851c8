//! Legal names of systems, datapoints and elements.

use semipure_runtime::builtins::{self, Meaning};
use semipure_runtime::{Context, Operation, Value};

fn is_legal_byte(byte: u8) -> bool {
    byte > b' ' && !b".:,;*?[]{}$@\x7f".contains(&byte)
}

fn is_legal_part(part: &str) -> bool {
    !part.is_empty() && part.bytes().all(is_legal_byte)
}

/// Takes `pump1`, `pump1.state.on` or `System1:pump1.state`. A number is taken to name no datapoint.
pub(super) fn is_legal_element(name: &str) -> bool {
    let (system, element) = name.split_once(':').unwrap_or(("System1", name));
    let datapoint = element.split('.').next().unwrap_or_default();
    is_legal_part(system) && element.split('.').all(is_legal_part) && datapoint.parse::<f64>().is_err()
}

/// Gives the legal characters of a text and then the `ending`, unless there are none.
pub(super) fn legal(text: &Value, ending: &str) -> Option<Value> {
    let kept: Vec<u8> = text.as_bytes()?.iter().copied().filter(|byte| is_legal_byte(*byte)).collect();
    if kept.is_empty() { None } else { Some(Value::string([&kept, ending.as_bytes()].concat())) }
}

/// Takes apart what follows `names ` in a key. The type may be empty.
pub(crate) fn pattern_and_type(subject: &str) -> (&str, &str) {
    subject.split_once(" of type ").unwrap_or((subject, ""))
}

/// Gives the system with its colon, if there is one, and the rest.
pub(crate) fn system_and_rest(name: &str) -> (&str, &str) {
    let colon = name.split('.').next().and_then(|start| start.find(':'));
    name.split_at(colon.map_or(0, |colon| colon + 1))
}

/// Gives a legal name with its system that matches the pattern. It may go on with a config.
pub(super) fn listed(name: &Value, pattern: &str) -> Option<Value> {
    let (system, rest) = system_and_rest(std::str::from_utf8(name.as_bytes()?).ok()?);
    let element = rest.split(':').next().unwrap_or_default().trim_end_matches('.');
    let system = if system.is_empty() { "System1:" } else { system };
    let full = format!("{system}{}", matching(element, system_and_rest(pattern).1));
    if is_legal_element(&full) { Some(Value::string(full + &rest[element.len()..])) } else { None }
}

pub(super) fn alias(alias: &Value, pattern: &str) -> Option<Value> {
    let alias = std::str::from_utf8(alias.as_bytes()?).ok()?;
    if alias.bytes().all(|byte| byte >= b' ') { Some(Value::string(matching(alias, pattern))) } else { None }
}

pub(crate) fn matches(name: &[u8], pattern: &str) -> bool {
    let matcher = builtins::with_meaning(Meaning::WildcardMatch).map(Operation::Call);
    let mut operands = [pattern.into(), Value::string(name)];
    matcher.is_some_and(|matcher| matcher.apply(&mut Context::default(), &mut operands) == Ok(true.into()))
}

/// Gives the name if it matches, and else the pattern with the name for its last star.
fn matching(name: &str, pattern: &str) -> String {
    if pattern.contains(['{', '[']) || matches(name.as_bytes(), pattern) {
        return name.to_owned();
    }
    let filled = pattern.rsplit_once('*').map_or(pattern.to_owned(), |(start, end)| format!("{start}{name}{end}"));
    filled.replace('*', "").replace('?', "1")
}

/// Mends each name of a list, and drops those that cannot be mended.
pub(super) fn each(names: &Value, mended: impl Fn(&Value) -> Option<Value>) -> Value {
    match names.as_list() {
        Some(list) => Value::list(list.ty, list.items.iter().filter_map(mended).collect()),
        None => names.clone(),
    }
}
