//! Reading text from files, and writing paths and numbers as text.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use semipure_grammar::{MAX_FILE_BYTES, ReadError, tokens};

/// Reads a file in any encoding that people save files in.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(semipure_grammar::decode(&read_bytes(path)?)?)
}

/// A file that is too large is refused unread.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let bytes = usize::try_from(fs::metadata(path)?.len()).unwrap_or(usize::MAX);
    ensure!(bytes <= MAX_FILE_BYTES, ReadError::TooLarge { bytes });
    Ok(fs::read(path)?)
}

/// Gives the path below `root`, with `/` between its parts.
pub fn relative(root: &Path, path: &Path) -> Option<String> {
    let parts: Vec<_> = path.strip_prefix(root).ok()?.iter().map(|part| decoded(part.as_encoded_bytes())).collect();
    Some(parts.join("/"))
}

/// Gives a file's name as text. An archive from Windows may leave names in Latin-1, which must stay distinct.
pub fn decoded(name: &[u8]) -> String {
    match str::from_utf8(name) {
        Ok(text) => text.to_owned(),
        Err(_) => semipure_grammar::decode(name).unwrap_or_else(|_| String::from_utf8_lossy(name).into_owned()),
    }
}

/// Gives `1 test` or `2 tests`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Gives a word of a command line as a shell must see it, so that nothing in it is run or expanded.
pub fn quoted(word: String) -> String {
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "/._-:=".contains(letter) || (cfg!(windows) && letter == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if word.contains(['$', '`', '"', '!']) || (word.contains('\\') && !cfg!(windows)) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}

/// Puts each new name for its old one, wherever that is a whole word outside quotes.
pub fn respelled(text: &str, names: &BTreeSet<(String, String)>) -> String {
    let (mut new, mut copied) = (String::new(), 0);
    for span in tokens(text) {
        if let Some((_, name)) = names.iter().find(|(old, _)| *old == text[span.range()]) {
            new += &text[copied..span.start as usize];
            new += name;
            copied = span.end as usize;
        }
    }
    new + &text[copied..]
}
