//! A parsed script, and the way to it from a file's bytes.

use std::path::Path;

use crate::ast::{Alias, Body, Name, Span, Tree};
use crate::encoding::{Encoding, decode_source};
use crate::error::{RawError, ReadError, SyntaxError};
use crate::lexer::{Kind, Lexed};
use crate::lines::Lines;
use crate::panel::{self, Embedded};
use crate::parse::parse_tree;

/// A .ctl file, or one script of a panel.
#[derive(Clone, Debug)]
pub struct Script {
    pub text: String,
    pub tree: Tree,
    /// These are its `using` declarations, in source order.
    pub aliases: Vec<Alias>,
    /// These classes are announced by `class X;`.
    pub forward_declarations: Vec<Name>,
    /// There is at most one error per item. Those of the parser are in source order.
    pub errors: Vec<SyntaxError>,
    /// Names a panel's script, uniquely in its file: `ScopeLib`, `Initialize` or `button1.Clicked`.
    pub label: Option<String>,
    lines: Lines,
}

impl Script {
    fn new(text: String, label: Option<String>, lines: Lines) -> Script {
        let (tree, aliases, forward_declarations, errors) = parse_tree(&text);
        let errors = lines.locate(&text, errors);
        Script { text, tree, aliases, forward_declarations, errors, label, lines }
    }

    /// Returns the line in the file, from 1, of an offset in [`Script::text`].
    pub fn line(&self, offset: u32) -> u32 {
        self.lines.line(offset)
    }

    /// Gives the function at `span` this error in place of its body.
    pub fn break_function(&mut self, span: Span, message: String) {
        let methods = self.tree.classes.iter_mut().flat_map(|class| &mut class.methods);
        for function in self.tree.functions.iter_mut().chain(methods).filter(|function| function.span == span) {
            function.body = Body::Broken(self.errors.len());
            self.errors.extend(self.lines.locate(&self.text, vec![RawError::new(function.name.span.start, &message)]));
        }
    }

    /// Lists the identifiers and keywords in the parts that did not parse. Comments and strings have none.
    pub fn unparsed_words(&self) -> Vec<&str> {
        let functions = self.tree.functions.iter().chain(self.tree.classes.iter().flat_map(|class| &class.methods));
        let broken = functions.filter(|function| matches!(function.body, Body::Broken(_)));
        let mut words = Vec::new();
        for span in broken.map(|function| &function.span).chain(&self.tree.skipped) {
            let text = &self.text[span.range()];
            let tokens = Lexed::new(text).tokens.into_iter().filter(|token| token.kind == Kind::Word);
            words.extend(tokens.map(|token| &text[token.span.range()]));
        }
        words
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
    read_as(path, bytes, None)
}

/// Parses the scripts of a file that is in this encoding unless it is Unicode. Without one, it is guessed.
pub fn read_as(path: &str, bytes: &[u8], encoding: Option<Encoding>) -> Result<Vec<Script>, ReadError> {
    let parse = |text: String, label, mut lines: Lines, encoding: Option<Encoding>| {
        let text = match encoding {
            Some(encoding) => encoding.escape_literals(&text, &mut lines),
            None => text,
        };
        Script::new(text, label, lines)
    };
    let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("ctl") => {
            let (text, encoding) = decode_source(bytes, encoding)?;
            let lines = Lines::new(&text, 1);
            Ok(vec![parse(text, None, lines, encoding)])
        }
        Some("pnl" | "xml") if bytes.starts_with(panel::ENCRYPTED) => Err(ReadError::Encrypted),
        Some("pnl" | "xml") => {
            let (text, encoding) = decode_source(bytes, encoding)?;
            let parse = |Embedded { label, text, lines }| parse(text, Some(label), lines, encoding);
            Ok(panel::scripts(&text)?.into_iter().map(parse).collect())
        }
        Some("ctc") => Err(ReadError::Encrypted),
        _ => Err(ReadError::UnknownExtension),
    }
}
