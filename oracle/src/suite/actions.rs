//! The action log that a test expects.
//!
//! A file has it under `does`, as plain lines. In memory it is one of the test's expectations, as a CTRL expression,
//! so that rendering and native runs treat it like any other.

use std::fmt;

use semipure_runtime::{Value, format};
use serde::de::{self, MapAccess, SeqAccess};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Case, VARIES};

/// The subjects of the expectation.
pub(crate) const IN_ORDER: &str = "sp_actions()";
pub(crate) const IN_ANY_ORDER: &str = "sp_sorted(sp_actions())";

const REPEAT: &str = "repeat the last ";
const ANY_ORDER_KEY: &str = "in_any_order";
/// A loop is folded if its body has at most so many lines, and that saves at least so many.
const MAX_LOOP_LINES: usize = 12;
const MIN_LINES_SAVED: usize = 4;
/// No run logs more, so a larger count in a file is a mistake.
const MAX_LINES: usize = 1 << 20;

/// What a call does to the outside. The lines are as stored, so a loop may be folded into a `repeat` line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Actions {
    InOrder(Vec<String>),
    /// The call walks a mapping, whose order CTRL leaves open.
    InAnyOrder(Vec<String>),
    /// The actions themselves depend on that order, so they are not asserted.
    Varying,
}

impl Case {
    /// Gives the test's action log. A test that has one also asserts that nothing happens which it does not list.
    pub fn does(&self) -> Option<Actions> {
        [IN_ORDER, IN_ANY_ORDER].iter().find_map(|subject| Actions::read(subject, self.expect.get(*subject)?))
    }

    pub fn set_does(&mut self, actions: &Actions) {
        self.expect.retain(|subject, _| !is_log(subject));
        let (subject, expected) = match actions {
            Actions::InOrder(lines) => (IN_ORDER, expression(lines)),
            Actions::InAnyOrder(lines) => (IN_ANY_ORDER, format!("sp_sorted({})", expression(lines))),
            Actions::Varying => (IN_ORDER, VARIES.to_owned()),
        };
        self.expect.insert(subject.to_owned(), expected);
    }

    /// Tells whether it lists all that the call does. A test of format 1 asserts only what it lists.
    pub fn is_exhaustive(&self) -> bool {
        self.expect.contains_key(IN_ORDER) || self.expect.contains_key(IN_ANY_ORDER)
    }
}

pub(crate) fn is_log(subject: &str) -> bool {
    subject == IN_ORDER || subject == IN_ANY_ORDER
}

impl Actions {
    /// Gives the lines as they are stored.
    pub fn lines(&self) -> &[String] {
        match self {
            Actions::InOrder(lines) | Actions::InAnyOrder(lines) => lines,
            Actions::Varying => &[],
        }
    }

    /// Gives one line for each action, sorted if their order does not count.
    pub(crate) fn unfolded(&self) -> Vec<String> {
        let mut lines = unfolded(self.lines()).unwrap_or_default();
        if let Actions::InAnyOrder(_) = self {
            lines.sort();
        }
        lines
    }

    /// Gives the `dyn_string` that the subject should have.
    pub(crate) fn value(&self) -> Value {
        let mut lines: Vec<_> = self.unfolded().iter().map(|line| bytes_of(line)).collect();
        if let Actions::InAnyOrder(_) = self {
            lines.sort();
        }
        Value::dyn_string(lines)
    }

    /// Reads an expectation. It is `None` if that is about something else.
    pub(crate) fn read(subject: &str, expected: &str) -> Option<Actions> {
        match subject {
            IN_ORDER if expected == VARIES => Some(Actions::Varying),
            IN_ORDER => lines_in(expected).map(Actions::InOrder),
            IN_ANY_ORDER => lines_in(expected).map(Actions::InAnyOrder),
            _ => None,
        }
    }
}

/// Gives the lines of the `dyn_string` that the models worded.
pub(crate) fn lines_of(log: &Value) -> Vec<String> {
    format::literal(log).and_then(|literal| lines_in(&literal)).unwrap_or_default()
}

/// Gives the CTRL literal of each line.
pub(crate) fn literals(lines: &[String]) -> Vec<String> {
    lines.iter().filter_map(|line| format::literal(&Value::string(bytes_of(line)))).collect()
}

fn expression(lines: &[String]) -> String {
    let list = format!("makeDynString({})", literals(lines).join(", "));
    if lines.iter().any(|line| line.starts_with(REPEAT)) { format!("sp_unfolded({list})") } else { list }
}

/// The inverse of [`expression`]. A line keeps the escapes of bytes that are not printable text.
fn lines_in(expression: &str) -> Option<Vec<String>> {
    let (_, list) = expression.split_once("makeDynString(")?;
    let mut letters = list.trim_end_matches(')').chars();
    let mut lines = Vec::new();
    while let Some(letter) = letters.next() {
        match letter {
            ',' | ' ' => continue,
            '"' => {}
            _ => return None,
        }
        let mut line = String::new();
        loop {
            match letters.next()? {
                '"' => break,
                // A literal hides the end of a comment, which a line need not.
                '\\' if letters.as_str().starts_with("057") => line.extend(letters.nth(2).map(|_| '/')),
                '\\' => match letters.next()? {
                    quoted @ ('\\' | '"') => line.push(quoted),
                    other => line.extend(['\\', other]),
                },
                other => line.push(other),
            }
        }
        lines.push(line);
    }
    Some(lines)
}

/// Gives the bytes that the models word a line with. They escape only backslashes and quotes.
fn bytes_of(line: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), line.as_bytes());
    loop {
        let (taken, made): (usize, &[u8]) = match rest {
            [] => return bytes,
            [b'\\', b'n', ..] => (2, b"\n"),
            [b'\\', b'r', ..] => (2, b"\r"),
            [b'\\', b't', ..] => (2, b"\t"),
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                (4, &[(high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0')])
            }
            [b'\\', b'\\' | b'"', ..] => (2, &rest[..2]),
            _ => (1, &rest[..1]),
        };
        bytes.extend(made);
        rest = &rest[taken..];
    }
}

/// Stores each loop that does one thing many times as its first turn and a `repeat` line.
pub(crate) fn folded(lines: &[String]) -> Vec<String> {
    let (mut short, mut rest) = (Vec::new(), lines);
    while !rest.is_empty() {
        let repeats = |length: usize| rest.chunks_exact(length).skip(1).take_while(|it| **it == rest[..length]).count();
        let loops = (1..=MAX_LOOP_LINES).rev().map(|length| (length, repeats(length)));
        match loops.max_by_key(|(length, times)| length * times) {
            Some((length, times)) if length * times >= MIN_LINES_SAVED && times > 1 => {
                short.extend_from_slice(&rest[..length]);
                short.push(match length {
                    1 => format!("{REPEAT}line {times} times"),
                    _ => format!("{REPEAT}{length} lines {times} times"),
                });
                rest = &rest[length * (times + 1)..];
            }
            _ => {
                short.push(rest[0].clone());
                rest = &rest[1..];
            }
        }
    }
    short
}

fn unfolded(folded: &[String]) -> Result<Vec<String>, String> {
    let mut lines: Vec<String> = Vec::new();
    for line in folded {
        let Some(rest) = line.strip_prefix(REPEAT) else {
            lines.push(line.clone());
            continue;
        };
        let counts = match rest.split(' ').collect::<Vec<_>>()[..] {
            ["line", times, "times"] => (Ok(1), times.parse::<usize>()),
            [length, "lines", times, "times"] => (length.parse::<usize>(), times.parse()),
            _ => return Err(format!("`{line}` is not of the form `{REPEAT}2 lines 9 times`")),
        };
        match counts {
            (Ok(length), Ok(times))
                if length <= lines.len() && length.saturating_mul(times) <= MAX_LINES.saturating_sub(lines.len()) =>
            {
                for _ in 0..length * times {
                    lines.push(lines[lines.len() - length].clone());
                }
            }
            _ => return Err(format!("`{line}` needs as many lines before it, and may make at most {MAX_LINES}")),
        }
    }
    Ok(lines)
}

impl Serialize for Actions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Actions::InOrder(lines) if lines.is_empty() => serializer.serialize_str("nothing"),
            Actions::InOrder(lines) => lines.serialize(serializer),
            Actions::InAnyOrder(lines) => {
                let mut map = serializer.serialize_map(Some(1))?;
                map.serialize_entry(ANY_ORDER_KEY, lines)?;
                map.end()
            }
            Actions::Varying => serializer.serialize_str("varies"),
        }
    }
}

impl<'de> Deserialize<'de> for Actions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Actions, D::Error> {
        deserializer.deserialize_any(ActionsVisitor)
    }
}

struct ActionsVisitor;

impl<'de> de::Visitor<'de> for ActionsVisitor {
    type Value = Actions;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "a list of actions, such a list under `{ANY_ORDER_KEY}`, `nothing` or `varies`")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Actions, E> {
        match word {
            "nothing" => Ok(Actions::InOrder(Vec::new())),
            "varies" => Ok(Actions::Varying),
            _ => Err(E::invalid_value(de::Unexpected::Str(word), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Actions, A::Error> {
        let lines = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        unfolded(&lines).map_err(de::Error::custom)?;
        Ok(Actions::InOrder(lines))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Actions, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Unordered {
            in_any_order: Vec<String>,
        }
        let Unordered { in_any_order } = Unordered::deserialize(de::value::MapAccessDeserializer::new(map))?;
        unfolded(&in_any_order).map_err(de::Error::custom)?;
        Ok(Actions::InAnyOrder(in_any_order))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_loses_no_line() {
        // Every log of up to twelve lines of two kinds.
        for (length, bits) in (0..=12).flat_map(|length| (0..1_u32 << length).map(move |bits| (length, bits))) {
            let lines: Vec<_> = (0..length).map(|at| format!("set a = {}", bits >> at & 1)).collect();
            assert_eq!(unfolded(&folded(&lines)).unwrap(), lines);
        }
    }

    #[test]
    fn a_loop_is_folded_to_its_shortest_turn() {
        let lines: Vec<_> = ["on", "off"].repeat(50).into_iter().chain(["end"]).map(str::to_owned).collect();
        assert_eq!(folded(&lines), ["on", "off", "repeat the last 2 lines 49 times", "end"]);
    }

    #[test]
    fn any_bytes_survive_as_a_line() {
        let worded: &[u8] = b"set a = \"\\\\n \\\" \n\t\xff\x1b */ \xc3\xa9)\")";
        let log = Value::dyn_string([worded]);
        assert_eq!(lines_of(&log), [r#"set a = "\\n \" \n\t\377\033 */ é)")"#]);
        assert_eq!(Actions::InOrder(lines_of(&log)).value(), log);
    }
}
