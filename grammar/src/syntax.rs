//! Runs the pest grammar on one stretch of text, and words its errors.

use pest::Parser;
use pest::iterators::{Pair, Pairs};

use crate::ast::Span;
use crate::error::RawError;

#[derive(pest_derive::Parser)]
#[grammar = "ctrl.pest"]
struct Ctrl;

pub(crate) struct Parsed<'a> {
    /// With an error, it is sound only up to that place.
    pub node: Option<Pair<'a, Rule>>,
    pub error: Option<RawError>,
}

/// Parses `span` of the blanked text. An `obstacle` in it is the error, unless there is an earlier one.
pub(crate) fn run<'a>(rule: Rule, blanked: &'a str, span: Span, obstacle: Option<RawError>) -> Parsed<'a> {
    let end = obstacle.as_ref().map_or(span.end, |obstacle| obstacle.offset);
    let text = &blanked[span.start as usize..end as usize];
    let mut nodes = match Ctrl::parse(rule, text) {
        Ok(nodes) => nodes,
        // The grammar accepts any text, so pest itself gave up.
        Err(error) => return Parsed { node: None, error: Some(RawError::new(span.start, error.variant.message())) },
    };
    let error = match first_missing(nodes.clone()) {
        Some((_, node)) if obstacle.is_some() && node.as_str().is_empty() => obstacle,
        Some((expected, node)) => Some(describe(expected, &node, text, span.start)),
        None => obstacle,
    };
    Parsed { node: nodes.next(), error }
}

/// The first `no_*` node, with what was expected in its place.
pub(crate) fn first_missing(nodes: Pairs<'_, Rule>) -> Option<(&'static str, Pair<'_, Rule>)> {
    nodes.flatten().find_map(|node| Some((expectation(node.as_rule())?, node)))
}

fn describe(expected: &str, node: &Pair<'_, Rule>, text: &str, base: u32) -> RawError {
    let (before, rest) = text.split_at(node.as_span().start());
    let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default();
    let message = match rest.chars().next() {
        None => format!("expected {expected}"),
        Some('}') if node.as_rule() == Rule::no_end => "this `}` closes nothing".to_owned(),
        Some(_) if node.as_rule() == Rule::no_end && before.trim_end().ends_with('}') => {
            "the function ends before this: it lacks a `{`, or has a `}` too many".to_owned()
        }
        Some('"') => format!("expected {expected}, found a string"),
        Some(_) if !word.is_empty() => format!("expected {expected}, found `{word:.40}`"),
        Some(mark) if mark.is_ascii_graphic() => format!("expected {expected}, found `{mark}`"),
        Some(other) => format!("expected {expected}, found the character U+{:04X}", u32::from(other)),
    };
    // A forgotten semicolon belongs to the line before the token that gives it away.
    let belongs_before = rest.is_empty() || node.as_rule() == Rule::no_semicolon;
    let offset = if belongs_before { before.trim_end().len() } else { before.len() };
    RawError::new(base + offset as u32, message)
}

fn expectation(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::no_case => "`case`, `default` or `}`",
        Rule::no_close_brace => "`}`",
        Rule::no_close_bracket => "`]`",
        Rule::no_close_paren => "`)`",
        Rule::no_colon => "`:`",
        Rule::no_comma => "`,` or `)`",
        Rule::no_directive => "`uses`, `event` or `property`",
        Rule::no_end => "nothing more",
        Rule::no_expression => "an expression",
        Rule::no_item => "a function or a declaration",
        Rule::no_library => "a library's name in quotes",
        Rule::no_name => "a name",
        Rule::no_open_brace => "`{`",
        Rule::no_open_paren => "`(`",
        Rule::no_parameter => "a parameter",
        Rule::no_semicolon => "`;`",
        Rule::no_statement => "a statement",
        Rule::no_type => "a type",
        Rule::no_while => "`while`",
        _ => return None,
    })
}
