//! Names of tests that say what happens.

use semipure_runtime::{Data, Value, format};

use super::call::Variable;
use crate::suite::names::identifier;

const LONGEST_PART: usize = 70;

pub(crate) struct Summary<'a> {
    pub throws: bool,
    pub result: &'a Value,
    /// The variables that the call changed, and in place of `this` its first field that changed.
    pub changed: &'a [String],
    /// What it is named after if it has no result.
    pub effect: String,
    /// The message that it added to a list of errors.
    pub reported: Option<String>,
}

impl Summary<'_> {
    /// Such as `returns_minus_1_when_level_is_above_90`.
    pub fn title(&self, circumstance: &str) -> String {
        // The message tells the cause better than a condition does.
        if let Some(message) = self.reported.as_deref().map(words).filter(|message| !message.is_empty()) {
            return format!("reports_{message}");
        }
        let changed = self.changed.first().map(|name| name.strip_prefix("this.").unwrap_or(name));
        let what = match changed {
            _ if self.throws => "throws".to_owned(),
            // With no circumstance to tell it from its neighbours, what else it does has to.
            Some(variable) if *self.result != Value::EMPTY && circumstance.is_empty() => {
                format!("returns {} and sets {variable}", described(self.result))
            }
            _ if *self.result != Value::EMPTY => format!("returns {}", described(self.result)),
            _ => self.effect.clone(),
        };
        let (what, when) = (words(&what), words(circumstance));
        match when.as_str() {
            "" => what,
            _ if when.starts_with("with_") => format!("{what}_{when}"),
            _ => format!("{what}_when_{when}"),
        }
    }
}

/// Gives the longest text that a call added to an argument such as `exceptionInfo`, less the name of who says it.
pub(super) fn reported(variable: &Variable) -> Option<String> {
    let name = variable.name.to_lowercase();
    if !["exception", "error", "exinfo", "excinfo"].iter().any(|word| name.contains(word)) {
        return None;
    }
    let known = variable.before.get(&variable.name).and_then(|part| part.value.as_list()).map(|list| list.items.len());
    let added = variable.after.get(&variable.name)?.value.as_list()?.items.get(known?..)?;
    // Frameworks add a level, a message and a code for each error, and the first error is the cause.
    let longest = added.iter().take(3).filter_map(Value::as_bytes).max_by_key(|text| text.len())?;
    // A single word tells less than the condition does.
    let message = Some(String::from_utf8_lossy(longest)).filter(|message| message.contains(' '))?;
    let said = message.split_once(": ").filter(|(speaker, said)| !speaker.trim().contains(' ') && said.len() > 8);
    // The names in it are the test's own choice.
    let is_name = |word: &&str| word.trim_end_matches(['.', ':']).contains(['.', '/']);
    let words = said.map_or(&*message, |(_, said)| said).split(' ').filter(|word| !is_name(word));
    Some(words.collect::<Vec<_>>().join(" "))
}

fn described(value: &Value) -> String {
    let counted = |count: usize, one: &str, many: &str| match count {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        _ => format!("{count} {many}"),
    };
    match &value.data {
        Data::Bool(flag) => flag.to_string(),
        Data::Float(number) if number.0.to_string().len() <= 8 => number.0.to_string().replace('.', " point "),
        Data::String(text) if text.is_empty() => "an empty string".to_owned(),
        // The end of a path tells it from others.
        Data::String(text)
            if let Some(end) = text.rsplit(|byte| *byte == b'/').next()
                && end.len() <= 24
                && end.iter().any(u8::is_ascii_alphanumeric) =>
        {
            String::from_utf8_lossy(end).into_owned()
        }
        Data::List(list) => counted(list.items.len(), "item", "items"),
        Data::Mapping(mapping) => counted(mapping.entries.len(), "entry", "entries"),
        Data::Enum(..) => format::literal(value).unwrap_or_default().rsplit("::").next().unwrap_or_default().to_owned(),
        Data::Pointer(_, 0) => "nullptr".to_owned(),
        Data::Pointer(..) | Data::Object(_) => "an object".to_owned(),
        _ => value.as_integer().map_or_else(|| format!("a {}", value.ty()), |number| number.to_string()),
    }
}

/// As an identifier, cut after a word if it is long.
pub(super) fn words(text: &str) -> String {
    let is_number = |rest: &str| rest.starts_with(|next: char| next.is_ascii_digit());
    let signed = text.split(' ').map(|word| {
        word.strip_prefix('-')
            .filter(|rest| is_number(rest))
            .map_or_else(|| word.to_owned(), |rest| format!("minus {rest}"))
    });
    let mut name = identifier(&signed.collect::<Vec<_>>().join(" "));
    if name.len() > LONGEST_PART {
        name.truncate(name[..=LONGEST_PART].rfind('_').unwrap_or(LONGEST_PART));
    }
    name
}
