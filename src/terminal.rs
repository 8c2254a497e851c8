//! Results go to stdout and everything else to stderr. A closed pipe is no error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::isolation::{Message, send};

pub fn result(line: impl Display) {
    result_bytes(inert(&format!("{line}\n"), console::colors_enabled()).as_bytes());
}

pub fn result_bytes(bytes: &[u8]) {
    if !send(&Message::Result(String::from_utf8_lossy(bytes))) {
        let _ = io::stdout().lock().write_all(bytes);
    }
}

pub fn note(line: impl Display) {
    let line = inert(&line.to_string(), console::colors_enabled_stderr());
    if !send(&Message::Note(line.as_str().into())) {
        let _ = writeln!(io::stderr().lock(), "{line}");
    }
}

/// Writes out the control characters in the user's text, which a terminal would obey. JSON stays the same JSON.
fn inert(text: &str, has_colour: bool) -> String {
    const OUR_STYLES: [&str; 7] = ["[0m", "[1m", "[2m", "[31m", "[32m", "[33m", "[36m"];
    let mut shown = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let is_style =
            || letter == '\x1b' && has_colour && OUR_STYLES.iter().any(|style| text[at + 1..].starts_with(style));
        if !letter.is_control() || letter == '\n' || letter == '\t' || is_style() {
            shown.push(letter);
        } else {
            shown += &format!("\\u{:04x}", u32::from(letter));
        }
    }
    shown
}

/// Wipes a progress bar that was left behind.
pub fn clear_line() {
    let terminal = console::Term::stderr();
    if terminal.is_term() {
        let _ = terminal.clear_line();
    }
}

pub fn warn(line: impl Display) {
    note(format_args!("{} {line}", console::style("warning:").for_stderr().yellow()));
}

/// Rows under their headings, in columns as wide as their content. A row may end early.
pub fn table(headings: &[&str], rows: &[Vec<String>]) -> String {
    let headings: Vec<String> = headings.iter().map(ToString::to_string).collect();
    let rows = || [&headings].into_iter().chain(rows);
    let width = |column: usize| {
        rows().filter_map(|row| row.get(column).map(|cell| console::measure_text_width(cell))).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: String = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("  {}", console::pad_str(cell, *width, console::Alignment::Left, None)))
            .collect();
        format!("{}\n", cells.trim_end())
    };
    rows().map(line).collect()
}

/// Sends the events of `tracing` to stderr, which a worker shares with its supervisor.
pub fn start_log(verbosity: u8) {
    let level = match verbosity {
        0 => return,
        1 => tracing::Level::DEBUG,
        _ => tracing::Level::TRACE,
    };
    let log = tracing_subscriber::fmt().with_max_level(level).with_writer(io::stderr);
    log.without_time().with_level(false).with_target(false).init();
}
