//! Finding the records of our scripts in a log that is full of other things.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Answer;

/// The length of a piece, as wire.ctl cuts them.
const PIECE: usize = 64;
/// So many lines that are not ours are kept for a message.
const MAX_LINES_KEPT: usize = 5;

/// Which WinCC OA ran a script, in its own words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub version: String,
    pub platform: String,
}

/// What one or more scripts reported. A line that is cut or garbled costs its own record only.
#[derive(Debug, Default)]
pub struct Log {
    pub(super) identities: BTreeSet<Identity>,
    /// Whether a script found itself on semipure's own runtime.
    pub(super) stand_in: bool,
    pub(super) answers: FxHashMap<String, String>,
    /// The job that began last, until its script reports anything else.
    pub(super) running: Option<String>,
    /// Jobs that were running when the next script began.
    fatal: FxHashSet<String>,
    pub(super) done: bool,
    /// Whether the probes of the models found themselves in another project than the one to throw away.
    refused: bool,
    /// What WinCC OA said of scripts that it would not load.
    syntax_errors: Vec<String>,
    /// The pieces so far of each record, by its key and length.
    pieces: FxHashMap<(String, usize), BTreeMap<usize, String>>,
    /// The end of what else was printed, for error messages.
    pub(super) noise: Vec<String>,
}

impl Log {
    /// Adds a whole log in any encoding that extends ASCII, or in UTF-16, as PowerShell's `>` writes it.
    pub fn read(&mut self, bytes: &[u8]) {
        bytes.split(|byte| *byte == b'\n').for_each(|line| self.read_line(line));
        self.fatal.extend(self.running.take());
    }

    pub(super) fn read_line(&mut self, line: &[u8]) {
        let line: String = line.iter().filter(|byte| **byte != 0).map(|byte| char::from(*byte)).collect();
        if !line.contains("@sp ") && !line.trim().is_empty() {
            let shown: String = line.trim().chars().filter(|letter| !letter.is_control()).take(300).collect();
            if self.syntax_errors.len() < MAX_LINES_KEPT && line.to_ascii_lowercase().contains("syntax error") {
                self.syntax_errors.push(shown.clone());
            }
            self.noise.drain(..self.noise.len().saturating_sub(MAX_LINES_KEPT - 1));
            self.noise.push(shown);
        }
        for record in line.split("@sp ").skip(1) {
            if let Some((key, text)) = self.assemble(record) {
                self.note(key, text);
            }
        }
    }

    /// The key and the text of the record that this piece completes.
    fn assemble(&mut self, record: &str) -> Option<(String, String)> {
        let (fields, end) = record.split_once(" @")?;
        let fields: Vec<&str> = fields.split(' ').collect();
        let [key, start, length, piece] = fields[..] else { return None };
        // The key comes again at the end, which no other message that cuts in would have.
        end.strip_prefix(key)?;
        let (start, length): (usize, usize) = (start.parse().ok()?, length.parse().ok()?);
        if piece.len() != length.checked_sub(start)?.min(PIECE) || start % PIECE != 0 || !piece.is_ascii() {
            return None;
        }
        let slot = (key.to_owned(), length);
        let pieces = self.pieces.entry(slot.clone()).or_default();
        pieces.insert(start, piece.to_owned());
        if pieces.len() < length.div_ceil(PIECE) {
            return None;
        }
        Some((key.to_owned(), self.pieces.remove(&slot)?.into_values().collect()))
    }

    fn note(&mut self, key: String, text: String) {
        match key.as_str() {
            "hello" => {
                self.fatal.extend(self.running.take());
                if let [version, platform] = Answer::texts(&text).as_slice() {
                    self.identities.insert(Identity { version: version.clone(), platform: platform.clone() });
                }
            }
            "semipure" => self.stand_in = true,
            "refused" => self.refused = true,
            "begin" => self.running = Some(text),
            "done" => (self.done, self.running) = (true, None),
            _ => {
                self.running = None;
                self.answers.insert(key, text);
            }
        }
    }

    /// Gives the last lines that no script of ours wrote.
    pub fn last_lines(&self) -> &[String] {
        &self.noise
    }

    /// Gives the first lines that tell of a syntax error.
    pub fn syntax_errors(&self) -> &[String] {
        &self.syntax_errors
    }

    /// Tells whether any script of ours reported.
    pub fn has_results(&self) -> bool {
        !self.identities.is_empty()
    }

    /// Tells whether a bundle's start script wrote it.
    pub fn is_of_bundle(&self) -> bool {
        self.answers.contains_key("bundle")
    }

    /// Tells whether the probes of the models refused to start.
    pub fn has_refusal(&self) -> bool {
        self.refused
    }

    /// What a job gave, if the log tells.
    pub(super) fn answer(&self, id: &str) -> Option<Answer> {
        let killed = || self.fatal.contains(id).then_some(Answer::Killed);
        self.answers.get(id).map(|text| Answer::Reported(text.clone())).or_else(killed)
    }

    /// Grows with each record that is new.
    pub(super) fn progress(&self) -> usize {
        self.identities.len() + self.answers.len()
    }
}
