//! A parsed script, and the way to it from a file's bytes.

use std::path::Path;

use crate::ast::Tree;
use crate::decode::decode;
use crate::error::{ReadError, SyntaxError};
use crate::lines::Lines;
use crate::panel::{self, Embedded};
use crate::parse::parse_tree;

/// A .ctl file, or one script of a panel.
#[derive(Clone, Debug)]
pub struct Script {
    pub text: String,
    pub tree: Tree,
    /// In source order, at most one per item.
    pub errors: Vec<SyntaxError>,
    /// Names a panel's script, uniquely in its file: `ScopeLib`, `Initialize` or `button1.Clicked`.
    pub label: Option<String>,
    lines: Lines,
}

impl Script {
    fn new(text: String, label: Option<String>, lines: Lines) -> Script {
        let (tree, faults) = parse_tree(&text);
        let errors = lines.locate(&text, faults);
        Script { text, tree, errors, label, lines }
    }

    /// The line in the file, from 1, of an offset in [`Script::text`].
    pub fn line(&self, offset: u32) -> u32 {
        self.lines.line(offset)
    }

    /// Whether the other scripts of its panel see what it defines.
    pub fn is_scope_lib(&self) -> bool {
        self.label.as_deref() == Some(panel::SCOPE_LIB)
    }
}

/// Parses a script. What does not parse is in [`Script::errors`].
pub fn parse(text: String) -> Script {
    let lines = Lines::new(&text, 1);
    Script::new(text, None, lines)
}

/// Parses the scripts of a file. Only the extension of `path` matters.
pub fn read(path: &str, bytes: &[u8]) -> Result<Vec<Script>, ReadError> {
    let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("ctl") => Ok(vec![parse(decode(bytes)?)]),
        Some("pnl" | "xml") => {
            let parse = |Embedded { label, text, lines }| Script::new(text, Some(label), lines);
            Ok(panel::scripts(bytes)?.into_iter().map(parse).collect())
        }
        Some("ctc") => Err(ReadError::Encrypted),
        _ => Err(ReadError::UnknownExtension),
    }
}
