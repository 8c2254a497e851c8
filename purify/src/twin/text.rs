//! Applying edits to a text without moving any line.

use crate::sema::bind::mentions::{Edit, Role};

/// An edit inside a replaced span is dropped with it.
pub(super) fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| {
        let order = edit.order as i64;
        let among_equals = match edit.role {
            Role::Close => (0, order),
            Role::Open => (0, -order),
            Role::Replace => {
                (if edit.span.start == edit.span.end { i64::MIN } else { -i64::from(edit.span.end) }, order)
            }
        };
        (edit.span.start, edit.role, among_equals)
    });
    let mut result = String::with_capacity(text.len() + text.len() / 4);
    let mut copied = 0;
    for edit in edits {
        let range = edit.span.range();
        if range.start < copied {
            continue;
        }
        result.push_str(&text[copied..range.start]);
        result.push_str(&edit.text);
        result.extend(text[range.clone()].matches('\n'));
        copied = range.end;
    }
    result + &text[copied..]
}
