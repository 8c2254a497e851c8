//! Wildcard patterns, and lists of number ranges.

use super::Meaning::*;
use super::Row;
use super::arguments::Arguments;
use super::strings::Unit::{self, Bytes, Characters};
use crate::convert::convert;
use crate::convert::text::leading_integer;
use crate::{Context, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("anytype patternMatch(string pattern, anytype text)", WildcardMatch, |cx, args| test(cx, args, Bytes)),
    ("bool uniPatternMatch(string pattern, string text)", WildcardMatch, |cx, args| test(cx, args, Characters)),
    ("dyn_string dynPatternMatch(string pattern, dyn_string texts)", WildcardFilter, |cx, args| {
        filter(cx, args, Bytes)
    }),
    ("dyn_string uniDynPatternMatch(string pattern, dyn_string texts)", WildcardFilter, |cx, args| {
        filter(cx, args, Characters)
    }),
    ("bool numberMatch(string ranges, int number)", Other, in_ranges),
];

enum Token<'a> {
    AnyRun,
    AnyOne,
    Literal(&'a [u8]),
    Set { negated: bool, members: &'a [&'a [u8]] },
}

fn tokens<'a>(cx: &mut Context, mut rest: &'a [&'a [u8]]) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let unclosed = rest.iter().rev().take_while(|piece| **piece != b"]").count();
    loop {
        let (token, length) = match rest {
            [] => return tokens,
            [b"*", ..] => (Token::AnyRun, 1),
            [b"?", ..] => (Token::AnyOne, 1),
            [b"\\", escaped, ..] => (Token::Literal(escaped), 2),
            [b"[", inside @ ..] if inside.len() > unclosed => {
                let members = inside.split(|piece| piece == b"]").next().unwrap_or_default();
                let negated = matches!(members, [b"!" | b"^", ..]);
                if negated || members.is_empty() {
                    cx.assume("a negated or empty set in a pattern");
                }
                (Token::Set { negated, members: &members[usize::from(negated)..] }, members.len() + 2)
            }
            [other, ..] => {
                if matches!(*other, b"[" | b"\\") {
                    cx.assume("an unfinished pattern");
                }
                (Token::Literal(other), 1)
            }
        };
        tokens.push(token);
        rest = &rest[length..];
    }
}

/// Whether the inside of a bracket, such as `a-f_`, has `piece`.
pub(super) fn set_has(mut members: &[&[u8]], piece: &[u8]) -> bool {
    loop {
        let (low, high, length) = match members {
            [] => return false,
            [low, b"-", high, ..] => (*low, *high, 3),
            [only, ..] => (*only, *only, 1),
        };
        if (low..=high).contains(&piece) {
            return true;
        }
        members = &members[length..];
    }
}

fn matches(cx: &mut Context, tokens: &[Token], text: &[&[u8]]) -> Outcome<bool> {
    if tokens.is_empty() && !text.is_empty() {
        cx.assume("an empty pattern");
    }
    let (mut token, mut piece, mut steps) = (0, 0, 0);
    // Only the last star ever needs to take more.
    let mut last_star = None;
    while piece < text.len() {
        steps += 1;
        cx.allow_effort(steps)?;
        let fits = match tokens.get(token) {
            Some(Token::AnyRun) => {
                token += 1;
                last_star = Some((token, piece));
                continue;
            }
            Some(Token::AnyOne) => true,
            Some(Token::Literal(literal)) => *literal == text[piece],
            Some(Token::Set { negated, members }) => {
                steps += members.len() as u64 / 16;
                set_has(members, text[piece]) != *negated
            }
            None => false,
        };
        (token, piece) = match &mut last_star {
            _ if fits => (token + 1, piece + 1),
            Some((after_star, taken)) => {
                *taken += 1;
                (*after_star, *taken)
            }
            None => return Ok(false),
        };
    }
    cx.work += steps / 16;
    Ok(tokens[token..].iter().all(|token| matches!(token, Token::AnyRun)))
}

fn each_match(cx: &mut Context, pattern: &[u8], texts: &[Value], unit: Unit) -> Outcome<Vec<bool>> {
    cx.work += texts.len() as u64;
    // Most texts differ from a pattern before its first wildcard, and then it need not be parsed.
    let start = pattern.split(|byte| b"*?[{\\".contains(byte)).next().unwrap_or_default();
    if !texts.iter().any(|text| text.as_bytes().unwrap_or_default().starts_with(start)) {
        return Ok(vec![false; texts.len()]);
    }
    let pieces = unit.pieces(pattern);
    let tokens = tokens(cx, &pieces);
    texts.iter().map(|text| matches(cx, &tokens, &unit.pieces(text.as_bytes().unwrap_or_default()))).collect()
}

fn test(cx: &mut Context, args: &mut [Value], unit: Unit) -> Outcome<Value> {
    if args[1].as_list().is_none() {
        let text = convert(cx, &args[1], Type::String)?;
        return Ok(each_match(cx, args.text(0), &[text], unit)?[0].into());
    }
    args[1] = convert(cx, &args[1], Type::DYN_STRING)?;
    let results = each_match(cx, args.text(0), args.items(1), unit)?;
    Ok(Value::list(Type::Dyn(&Type::Bool), results.into_iter().map(Value::from).collect()))
}

fn filter(cx: &mut Context, args: &mut [Value], unit: Unit) -> Outcome<Value> {
    let results = each_match(cx, args.text(0), args.items(1), unit)?;
    let kept = args.items(1).iter().zip(results).filter(|(_, fits)| *fits);
    Ok(Value::list(Type::DYN_STRING, kept.map(|(text, _)| text.clone()).collect()))
}

fn in_ranges(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let has = |range: &[u8]| {
        let (low, length) = leading_integer(range, 10);
        let rest = range[length..].trim_ascii().strip_prefix(b"-");
        let high = rest.map_or(low, |rest| leading_integer(rest.trim_ascii(), 10).0);
        length > 0 && (low..=high).contains(&args.int(1).into())
    };
    Ok(args.text(0).split(|byte| *byte == b',').any(|range| has(range.trim_ascii())).into())
}
