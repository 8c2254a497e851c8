//! `semipure stand-in`, a hidden aid for testing the native loop where there is no WinCC OA.
//!
//! It runs a script on our own runtime, with chosen deviations, and writes a log as untidy as a real one.
//! What it gives is no evidence about WinCC OA, and is marked so.

mod deviations;

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use semipure_pipeline::Pipeline;
use semipure_pipeline::native::Invocation;

use self::deviations::Deviating;
pub use self::deviations::Deviation;

/// Every so many lines, another message comes between, or a line loses its end.
const NOISE_PERIOD: usize = 37;
const CUT_PERIOD: usize = 1009;

const NOISE: &[u8] =
    b"WCCOActrl    (0), 2024.01.31 12:00:00.000, SYS,  INFO,        1, Gr\xf6\xdfe [\"@\"] gepr\xfcft\r\n";

pub fn run(pipeline: &Pipeline, script: &Path, invocation: &Invocation, deviations: &[Deviation]) -> Result<()> {
    let mut count = 0;
    let log = |printed: &[u8]| {
        for line in printed.split_inclusive(|byte| *byte == b'\n') {
            count += 1;
            let _ = write_line(count, line.trim_ascii_end());
        }
    };
    pipeline.stand_in_with(script, invocation, &mut Deviating(deviations), log)
}

fn write_line(number: usize, line: &[u8]) -> io::Result<()> {
    let line = if number.is_multiple_of(CUT_PERIOD) { &line[..line.len() / 2] } else { line };
    let prefix: &[u8] = if number.is_multiple_of(2) { b"WCCOActrl0:" } else { b"WCCOActrl0:2024.01.31 12:00:00.000" };
    if number % NOISE_PERIOD == 1 {
        io::stdout().write_all(NOISE)?;
    }
    io::stderr().write_all(&[prefix, line, b"\r\n"].concat())
}
