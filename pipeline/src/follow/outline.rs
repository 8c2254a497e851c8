//! What a function is known by after it was moved, renamed or edited. A suite stores it as the function's `code`.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use semipure_grammar::{Node, tokens};
use semipure_purify::Project;
use semipure_runtime::{FunctionId, Type, builtins};

const SKETCH_LENGTH: usize = 32;
const SKETCH_DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const KEYWORDS: &str = "break case catch const continue default do else false FALSE finally for if new nullptr return \
    shared_ptr static switch synchronized this throw true TRUE try unsigned vector while";

/// It depends on the function's own tokens alone, and not on layout, comments, or the names of it and its variables.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// A hash of the tokens, with a number in place of each name.
    pub shape: String,
    /// A MinHash of the runs of three tokens in its body.
    sketch: [u8; SKETCH_LENGTH],
    /// The globals, functions, types and members that it names, in the order of their numbers.
    pub names: Vec<String>,
}

impl Outline {
    pub fn of(project: &Project, function: FunctionId) -> Option<Outline> {
        let module = project.module(function.module);
        let syntax = module.syntax(function.index)?;
        let mut variables: FxHashSet<&str> = syntax.parameters.iter().map(|it| &*it.name.text).collect();
        for node in Node::Function(syntax).descendants() {
            if let Node::Declaration(list) = node {
                variables.extend(list.variables.iter().map(|variable| &*variable.name.text));
            }
        }
        let start = syntax.returns.as_ref().map_or(syntax.name.span.start, |returns| returns.span.start);
        let text = &module.script.text[start as usize..syntax.span.end as usize];
        let words = words(text);

        let (mut names, mut locals) = (IndexSet::new(), IndexSet::new());
        let (mut shape, mut body) = (String::new(), Vec::new());
        for (at, &word) in words.iter().enumerate() {
            let is_member = at > 0 && words[at - 1] == ".";
            let is_called = words.get(at + 1) == Some(&"(");
            let (in_shape, in_body) = if !is_name(word) {
                (word.replace('\r', ""), word)
            } else if !is_member && is_called && word == syntax.name.text.trim_start_matches('~') {
                ("@".to_owned(), "@")
            } else if !is_member && variables.contains(word) {
                (format!("${}", locals.insert_full(word).0), "$")
            } else if !is_member && is_predefined(word, is_called) {
                (word.to_owned(), word)
            } else {
                (format!("#{}", names.insert_full(word).0), word)
            };
            shape += &in_shape;
            shape.push(' ');
            if word == "{" || !body.is_empty() {
                body.push(in_body);
            }
        }
        Some(Outline {
            shape: semipure_oracle::digest(shape)[..8].to_owned(),
            sketch: sketch(&body),
            names: names.into_iter().map(str::to_owned).collect(),
        })
    }

    /// Estimates the share of text that the two have in common, from 0 to 1.
    pub fn similarity(&self, other: &Outline) -> f64 {
        self.sketch.iter().zip(&other.sketch).filter(|(own, other)| own == other).count() as f64 / SKETCH_LENGTH as f64
    }
}

/// Gives the tokens of a piece of CTRL, without its comments.
pub fn words(text: &str) -> Vec<&str> {
    tokens(text).into_iter().map(|span| &text[span.range()]).collect()
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
}

pub fn is_predefined(word: &str, is_called: bool) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
        || Type::named(word).is_some()
        || if is_called { builtins::find(word).is_some() } else { builtins::constant(word).is_some() }
}

/// The hashes are written out here, as suites store what they give.
fn sketch(words: &[&str]) -> [u8; SKETCH_LENGTH] {
    let mut least = [u64::MAX; SKETCH_LENGTH];
    for run in words.windows(3) {
        let bytes = run.iter().flat_map(|word| word.bytes().chain([b' '])).filter(|byte| *byte != b'\r');
        let mut hash =
            bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
        for least in &mut least {
            hash = (hash ^ (hash >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            *least = hash.min(*least);
        }
    }
    least.map(|hash| SKETCH_DIGITS[(hash >> 24) as usize % SKETCH_DIGITS.len()])
}

impl fmt::Display for Outline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.shape, String::from_utf8_lossy(&self.sketch))?;
        self.names.iter().try_for_each(|name| write!(out, " {name}"))
    }
}

impl FromStr for Outline {
    type Err = ();

    fn from_str(text: &str) -> Result<Outline, ()> {
        let mut parts = text.split_whitespace();
        let shape = parts.next().ok_or(())?.to_owned();
        let sketch = parts.next().ok_or(())?.as_bytes().try_into().map_err(drop)?;
        Ok(Outline { shape, sketch, names: parts.map(str::to_owned).collect() })
    }
}
