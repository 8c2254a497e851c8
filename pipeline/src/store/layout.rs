//! The comments and the layout that people gave a suite's file, cut up so that they can move with their functions.

use std::collections::{BTreeMap, BTreeSet};

use semipure_oracle::suite::Suite;

use crate::text::respelled;

#[derive(Clone, Default)]
pub struct Layout {
    /// The lines before the first function.
    pub head: String,
    /// The lines of each function's entry, with the comments before it, by the name that it has now.
    pub blocks: BTreeMap<String, String>,
}

impl Layout {
    /// Cuts up the `text` that `suite` was read from. It is `None` if the entries do not each start a line.
    pub fn of(text: &str, suite: &Suite) -> Option<Layout> {
        let is_comment = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
        let first = text.lines().find(|line| line.trim_start().starts_with("- ")).unwrap_or_default();
        let indent = &first[..first.len() - first.trim_start().len()];
        let (mut parts, mut comments) = (vec![String::new()], String::new());
        for line in text.lines() {
            let own = line.strip_prefix(indent).unwrap_or(line);
            if is_comment(line) {
                comments += &format!("{own}\n");
                continue;
            }
            if line.starts_with(indent) && own.starts_with("- ") {
                parts.push(String::new());
            }
            *parts.last_mut()? += &format!("{}{own}\n", std::mem::take(&mut comments));
        }
        *parts.last_mut()? += &comments;
        let head = parts.remove(0);
        let names = suite.functions.iter().map(|function| function.name.clone());
        if parts.len() == names.len() { Some(Layout { head, blocks: names.zip(parts).collect() }) } else { None }
    }

    /// Gives a text with the functions of `suite` in their order: the user's lines where there are any, and else ours.
    pub fn text_for(&self, suite: &Suite) -> String {
        let ours = Layout::of(&suite.text(), suite).unwrap_or_default();
        let block = |name: &String| self.blocks.get(name).or(ours.blocks.get(name)).map_or("", String::as_str);
        let blocks: String = suite.functions.iter().map(|function| block(&function.name)).collect();
        let head: String = comments(&self.head).map(|line| format!("{line}\n")).collect();
        format!("{head}{}{blocks}", ours.head)
    }
}

/// Gives the text of `suite` as an edit of the user's `text`, if its comments and layout can be kept.
pub fn edited(suite: &Suite, text: &str, renamed: &BTreeSet<(String, String)>) -> Option<String> {
    let edit = |text: &str| suite.text_after(&Suite::parse(text).ok()?, text);
    // Two edits of one line do not merge, so the new names are tried in the user's own lines.
    let respell = |line: &str| match line.split_once('#') {
        Some((code, comment)) => format!("{}#{comment}\n", respelled(code, renamed)),
        None => format!("{}\n", respelled(line, renamed)),
    };
    edit(text).or_else(|| edit(&text.lines().map(respell).collect::<String>()))
}

/// Gives the lines that have a comment.
pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.trim_start().starts_with('#') || line.contains(" # "))
}
