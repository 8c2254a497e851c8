//! The legacy .pnl format: records of unnamed fields, one record per shape, with scripts as quoted strings.
//!
//! The manual does not describe it, so all of this is inferred from real panels. A script is recognised by its
//! content. Its event is named by the key before it or, failing that, by its slot: its position among the record's
//! scripts and `E` marks. A slot whose event is not evident is called `Event` and its number.

use std::collections::HashMap;

use super::tokens::{Kind, Token, tokens, unescape};
use super::{Embedded, SCOPE_LIB, has_code, label};
use crate::error::ReadError;
use crate::lexer::Lexed;
use crate::lines::Lines;
use Kind::{Empty, Number, Quoted};

/// The first slot after those that all shapes have.
const OWN_SLOTS: usize = 13;

#[derive(Clone, Copy)]
enum Record<'a> {
    Panel,
    Shape {
        kind: &'a str,
        name: &'a str,
        serial: &'a str,
    },
    /// A reference to another panel, or what this panel changes in one of its shapes.
    Reference {
        id: &'a str,
    },
}

struct Reader<'a> {
    tokens: Vec<Token<'a>>,
    reference_names: HashMap<&'a str, &'a str>,
}

pub(super) fn scripts(panel: &str) -> Result<Vec<Embedded>, ReadError> {
    let mut reader = Reader { tokens: tokens(panel)?, reference_names: HashMap::new() };
    if !reader.tokens.iter().any(|token| token.text.starts_with("PANEL,")) {
        return Err(ReadError::NotAPanel);
    }
    reader.reference_names = (0..reader.tokens.len()).filter_map(|index| reader.reference(index)).collect();
    let (mut record, mut slot) = (Record::Panel, 0);
    let mut scripts = Vec::new();
    for (index, token) in reader.tokens.iter().enumerate() {
        match token.kind {
            Number => (record, slot) = reader.record(index).map_or((record, slot), |next| (next, 0)),
            Empty => slot += 1,
            Quoted => {
                if let Some((key, text)) = reader.script(index) {
                    let label = reader.label(record, key, slot);
                    slot += usize::from(key.is_none());
                    // A handler's closing brace is ours, and stays on the last line that the file has.
                    let lines = Lines::new(&text, token.line).until(token.last_line);
                    scripts.push(Embedded { label, text, lines });
                }
            }
            Kind::Other => {}
        }
    }
    Ok(scripts)
}

impl<'a> Reader<'a> {
    fn at<const N: usize>(&self, index: usize, kinds: [Kind; N]) -> Option<&[Token<'a>; N]> {
        let found = self.tokens.get(index..)?.first_chunk()?;
        if found.iter().map(|token| token.kind).eq(kinds) { Some(found) } else { None }
    }

    fn starts_record(&self, index: usize) -> bool {
        index > 0
            && (self.tokens[index - 1].kind == Empty || self.tokens[index - 1].last_line < self.tokens[index].line)
    }

    /// The id and name in `3 id "name"`, whose next line starts with the file's name.
    fn reference(&self, index: usize) -> Option<(&'a str, &'a str)> {
        let [kind, id, name] = self.at(index, [Number, Number, Quoted])?;
        let file = self.tokens[index + 3..].iter().take(2).find(|token| token.line > name.line)?;
        let is_reference = kind.text == "3" && kind.line == name.line && file.kind == Quoted;
        if is_reference && self.starts_record(index) { Some((id.text, name.text)) } else { None }
    }

    fn record(&self, index: usize) -> Option<Record<'a>> {
        if !self.starts_record(index) {
            return None;
        }
        if let Some([kind, serial, name, comment, _]) = self.at(index, [Number, Number, Quoted, Quoted, Number])
            && (serial.line, name.line, comment.line) == (kind.line, kind.line + 1, kind.line + 2)
        {
            return Some(Record::Shape { kind: kind.text, name: name.text, serial: serial.text });
        }
        if let Some([kind, _, id, _, last]) = self.at(index, [Number, Number, Number, Quoted, Number])
            && (kind.text, kind.line) == ("1", last.line)
            && self.reference_names.contains_key(id.text)
        {
            return Some(Record::Reference { id: id.text });
        }
        self.reference(index).map(|(id, _)| Record::Reference { id })
    }

    /// If the string at `index` is a script, its key and its text.
    fn script(&self, index: usize) -> Option<(Option<&'a str>, String)> {
        let token = self.tokens[index];
        if let Some([_, event, parameters]) = self.at(index.checked_sub(3)?, [Number, Quoted, Quoted])
            && event.line == parameters.line
            && parameters.text.starts_with('(')
            && parameters.text.ends_with(')')
            && token.line == parameters.line + 1
        {
            // The handler of a widget's signal is stored as its parameters and the inside of its body.
            let body = unescape(token.text);
            if !has_code(&body) {
                return None;
            }
            return Some((Some(event.text), format!("main{} {{ {body}\n}}", unescape(parameters.text))));
        }
        let key = self.key(index);
        if !token.text.contains(['\n', ';', '{', '#']) || key.is_some_and(|key| key.starts_with('$')) {
            return None;
        }
        let text = unescape(token.text);
        let has_flag = self.at(index + 1, [Number]).is_some_and(|[flag]| flag.line == token.last_line);
        if defines_function(&text) || has_flag && holds_declarations(&text) { Some((key, text)) } else { None }
    }

    /// The key in `"key" script`, or in a reference's `1 "key" 1 1 script`.
    fn key(&self, index: usize) -> Option<&'a str> {
        let direct = self.at(index - 1, [Quoted]).map(|[key]| key);
        let changed = || self.at(index.checked_sub(4)?, [Number, Quoted, Number, Number]).map(|[_, key, ..]| key);
        let key = direct.or_else(changed)?;
        if key.line == self.tokens[index].line && !key.text.is_empty() { Some(key.text) } else { None }
    }

    fn label(&self, record: Record<'_>, key: Option<&str>, slot: usize) -> String {
        let owner = match record {
            Record::Panel => None,
            Record::Shape { name: "", serial, .. } => Some(format!("shape{serial}")),
            Record::Shape { name, .. } => Some(unescape(name)),
            Record::Reference { id } => Some(match self.reference_names.get(id) {
                Some(name) if !name.is_empty() => unescape(name),
                _ => format!("reference{id}"),
            }),
        };
        let event = match key {
            Some("EClose") => "Close".to_owned(),
            Some(key) => unescape(key),
            None => event_in_slot(record, slot).map_or_else(|| format!("Event{slot}"), str::to_owned),
        };
        label(owner.as_deref(), &event)
    }
}

fn event_in_slot(record: Record<'_>, slot: usize) -> Option<&'static str> {
    let (events, first): (&[_], _) = match record {
        Record::Panel if slot == 6 => return Some(SCOPE_LIB),
        Record::Panel => (&["Initialize", "Terminate"], 0),
        // Text, line, rectangle, ellipse, arc, polygon, frame and table.
        Record::Shape { kind: "2" | "5" | "6" | "7" | "8" | "10" | "30" | "25", .. } => {
            (&["Initialize", "Clicked"], OWN_SLOTS)
        }
        // Push button.
        Record::Shape { kind: "13", .. } => (&["Clicked"], OWN_SLOTS),
        // Text field.
        Record::Shape { kind: "14", .. } => (&["Command", "Initialize"], OWN_SLOTS),
        // List and combo box.
        Record::Shape { kind: "17" | "22", .. } => (&["Initialize", "SelectionChanged"], OWN_SLOTS),
        // Spin button, tab and widget.
        Record::Shape { kind: "21" | "28" | "29", .. } => (&["Initialize"], OWN_SLOTS),
        Record::Shape { .. } | Record::Reference { .. } => return None,
    };
    events.get(slot.checked_sub(first)?).copied()
}

fn defines_function(text: &str) -> bool {
    let lexed = Lexed::new(text);
    (0..lexed.tokens.len()).any(|index| lexed.is_mark(index, b')') && lexed.is_mark(index + 1, b'{'))
}

/// Names, formats and colours are followed by a number too, but have one line and no final semicolon.
fn holds_declarations(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    let is_declaration = text.contains(' ') && text.contains(';');
    text.contains('\n') || is_declaration || ["#uses", "#event", "#property"].iter().any(|word| text.starts_with(word))
}
