//! Results go to stdout and everything else to stderr. A closed pipe is no error.

use std::fmt::Display;
use std::io::{self, Write};

pub fn result(line: impl Display) {
    result_bytes(format!("{line}\n").as_bytes());
}

pub fn result_bytes(bytes: &[u8]) {
    let _ = io::stdout().lock().write_all(bytes);
}

pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{line}");
}
