//! Facts of the outside as words for the name of a test.

use semipure_runtime::format;
use semipure_runtime::ir::Program;

use crate::input::candidate::Answer;
use crate::input::vocabulary::name_words;

/// The prefixes by which names tell their type or scope.
const PREFIXES: [&str; 12] = ["g", "m", "s", "b", "i", "f", "u", "ds", "di", "df", "dds", "str"];
const MAX_WORDS: usize = 4;

/// `g_bIsReady` becomes `is ready`.
pub(super) fn without_prefix(name: &str) -> String {
    let words = name_words(name);
    let words: Vec<_> = words.split(' ').collect();
    let start = words.iter().position(|word| !PREFIXES.contains(word)).unwrap_or(0);
    words[start.max(words.len().saturating_sub(MAX_WORDS))..].join(" ")
}

/// Gives what the fact is about: `state` for what `fwCU_getState` answers.
pub(super) fn noun(answer: &Answer) -> String {
    let key = format::plain(&answer.fact.key).to_string();
    let topic = answer.topic();
    if key.starts_with("dialog ") {
        return "answer".to_owned();
    }
    if key.starts_with("query ") || key.starts_with("rows ") {
        return "query result".to_owned();
    }
    if let Some(number) = key.strip_prefix('$').filter(|name| name.starts_with(|first: char| first.is_ascii_digit())) {
        return format!("parameter {number}");
    }
    if let Some(property) = key.strip_prefix("this.") {
        return without_prefix(property.split(['(', '[']).next().unwrap_or_default());
    }
    if !key.split(' ').next().is_some_and(|start| start.contains('(')) {
        return without_prefix(&topic);
    }
    let function = name_words(topic.rsplit('_').next().unwrap_or_default());
    without_prefix(function.strip_prefix("get ").unwrap_or(&function))
}

/// Gives a whole statement for a fact that is true or false, where its noun would not do.
pub(super) fn statement(program: &dyn Program, answer: &Answer, holds: bool) -> Option<String> {
    let key = format::plain(&answer.fact.key).to_string();
    let either = |yes, no| if holds { yes } else { no };
    let (topic, subject) = key.split_once(' ')?;
    Some(match topic {
        "exists" => format!("{} {}", thing(program, answer, subject), either("exists", "is missing")),
        "defined" => format!("{} is {}", without_prefix(subject), either("given", "not given")),
        "function" | "global" => format!("{} is {}", without_prefix(subject), either("defined", "not defined")),
        "fails" => {
            format!("{} {}", subject.split(' ').next().unwrap_or_default().to_lowercase(), either("fails", "succeeds"))
        }
        _ if subject.starts_with("fails") => format!("{topic} {}", either("fails", "succeeds")),
        _ => return None,
    })
}

/// Says what the test makes go wrong last.
pub(super) fn failure(program: &dyn Program, answers: &[Answer]) -> Option<String> {
    let mut failures = answers.iter().rev().filter(|answer| answer.is_failure());
    failures.find_map(|answer| statement(program, answer, answer.fact.value == true.into()))
}

fn thing(program: &dyn Program, answer: &Answer, name: &str) -> String {
    match (program.global(answer.fact.world).name.as_str(), name.rsplit_once('.')) {
        ("sp_datapoints", Some((_, element))) => format!("element {}", without_prefix(element)),
        ("sp_datapoints", None) => "datapoint".to_owned(),
        ("sp_files", _) => "file".to_owned(),
        ("sp_ui", _) => format!("shape {}", without_prefix(name)),
        _ => "it".to_owned(),
    }
}
