//! Takes the scripts out of a panel, in either of its file formats. A file's content tells which, not its extension.

mod legacy;
mod tokens;
mod xml;

use std::collections::HashMap;

use crate::error::ReadError;
use crate::lexer::Lexed;
use crate::lines::Lines;

pub(crate) const SCOPE_LIB: &str = "ScopeLib";

pub(crate) const ENCRYPTED: &[u8] = b"PVSS_CRYPTED_PANEL";

pub(crate) struct Embedded {
    pub label: String,
    pub text: String,
    pub lines: Lines,
}

/// The scripts that hold any code, in file order. A label that repeats gets `#2`, `#3` and so on.
pub(crate) fn scripts(text: &str) -> Result<Vec<Embedded>, ReadError> {
    let mut scripts = match text.trim_start().as_bytes() {
        [b'V', b' ', b'0'..=b'9', ..] => legacy::scripts(text)?,
        [b'<', ..] => xml::scripts(text)?,
        _ => return Err(ReadError::NotAPanel),
    };
    scripts.retain(|script| has_code(&script.text));
    let mut seen = HashMap::new();
    for script in &mut scripts {
        let count = seen.entry(script.label.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            script.label = format!("{}#{count}", script.label);
        }
    }
    Ok(scripts)
}

fn has_code(text: &str) -> bool {
    !Lexed::new(text).tokens.is_empty()
}

/// `owner.event`, or the event alone if it is the panel's own. `#` is kept for telling repeated labels apart.
fn label(owner: Option<&str>, event: &str) -> String {
    owner.map_or_else(|| event.to_owned(), |owner| format!("{owner}.{event}")).replace('#', "_")
}
