//! Offsets in a script to lines in its file.

use crate::error::{RawError, SyntaxError};

/// How many characters of a line an error shows on each side of its place.
const CONTEXT: usize = 120;

#[derive(Clone, Debug)]
pub(crate) struct Lines {
    /// The file's line on which the script starts.
    first: u32,
    /// The offsets in the script at which the file's later lines start.
    starts: Vec<u32>,
}

impl Lines {
    /// For a text that has the same line breaks as its file.
    pub fn new(text: &str, first: u32) -> Lines {
        Lines { first, starts: text.match_indices('\n').map(|(offset, _)| offset as u32 + 1).collect() }
    }

    pub fn with_starts(first: u32, starts: Vec<u32>) -> Lines {
        Lines { first, starts }
    }

    /// Counts all text after the file's line `last` as part of that line.
    pub fn until(mut self, last: u32) -> Lines {
        self.starts.truncate((last - self.first) as usize);
        self
    }

    /// Follows an edit of the text. Each pair is an old offset, and by how much all from there on has moved.
    pub fn shift(&mut self, growth: &[(u32, u32)]) {
        for start in &mut self.starts {
            let earlier = &growth[..growth.partition_point(|(offset, _)| offset <= start)];
            *start += earlier.last().map_or(0, |(_, moved)| *moved);
        }
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.first + self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// `errors` are in source order, so that one pass over the text finds all columns.
    pub fn locate(&self, text: &str, errors: Vec<RawError>) -> Vec<SyntaxError> {
        let (mut reached, mut column) = (0, 1);
        let locate = |RawError { offset, message }| {
            let (before, after) = text.split_at(offset as usize);
            for passed in before[reached..].chars() {
                column = if passed == '\n' { 1 } else { column + 1 };
            }
            reached = before.len();
            let left: Vec<char> = before.chars().rev().take_while(|&c| c != '\n').take(CONTEXT).collect();
            let right = after.chars().take_while(|&c| c != '\n').take(CONTEXT);
            let source_line = left.iter().rev().copied().chain(right).collect();
            SyntaxError { line: self.line(offset), column, message, source_line, caret: left.len() }
        };
        errors.into_iter().map(locate).collect()
    }
}
