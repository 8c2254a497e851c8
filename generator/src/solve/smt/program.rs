//! Z3 as the `z3` program on the PATH. Each query gets a process of its own.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::query::{MAX_MEGABYTES, Query, Reply, Sort};

pub(super) fn version() -> Option<String> {
    let output = Command::new("z3").arg("--version").stdin(Stdio::null()).output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    if version.starts_with("Z3") { Some(format!("the program {}", version.trim())) } else { None }
}

/// The reply, and the units of work that it took.
pub(super) fn solve(query: &Query, patience: Duration) -> (Reply, u64) {
    let output = run(&script(query), patience).unwrap_or_default();
    parse(&output, &query.sorts).unwrap_or((Reply::Unknown, query.limit.into()))
}

fn script(query: &Query) -> String {
    let mut script = "(set-option :pp.decimal true)(set-option :pp.decimal_precision 12)".to_owned();
    if let Some(logic) = &query.logic {
        let _ = write!(script, "(set-logic {logic})");
    }
    let _ = write!(script, "{}(set-option :rlimit {})(check-sat)(get-info :rlimit)", query.text, query.limit);
    for index in 0..query.sorts.len() {
        let _ = write!(script, "(eval a{index})");
    }
    script
}

fn run(script: &str, patience: Duration) -> io::Result<String> {
    let limits = [format!("-T:{}", patience.as_secs().max(1)), format!("-memory:{MAX_MEGABYTES}")];
    let mut command = Command::new("z3");
    command.args(["-smt2", "-in"]).args(limits).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn()?;
    let mut input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    // Z3 replies while it reads, so writing must not wait for it.
    let output = std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(script.as_bytes()));
        child.wait_with_output()
    })?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// An error or a timeout comes before the verdict, and gives `None`.
fn parse(output: &str, sorts: &[Sort]) -> Option<(Reply, u64)> {
    let mut lines = output.lines();
    let verdict = lines.next()?;
    let units = lines.next()?.strip_prefix("(:rlimit ")?.strip_suffix(')')?.parse().ok()?;
    let reply = match verdict {
        "sat" => Reply::Model(sorts.iter().map(|sort| value(lines.next()?, *sort)).collect()),
        "unsat" => Reply::Impossible,
        _ => Reply::Unknown,
    };
    Some((reply, units))
}

/// Z3 gives a constant's own name where any value will do.
fn value(text: &str, sort: Sort) -> Option<String> {
    match sort {
        Sort::Bool => Some(u8::from(text.parse::<bool>().ok()?).to_string()),
        Sort::Bits(_) => Some(u64::from_str_radix(text.strip_prefix("#x")?, 16).ok()?.to_string()),
        Sort::Int | Sort::Real => {
            let number = text.replace(['(', ' ', ')', '?'], "");
            number.parse::<f64>().ok()?;
            Some(number)
        }
        Sort::String => Some(text.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\"")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_are_read_and_an_error_proves_nothing() {
        let sorts = [Sort::Real, Sort::Int, Sort::String, Sort::Bits(8), Sort::Bool, Sort::Int];
        let output = "sat\n(:rlimit 212)\n(- 0.333?)\n(- 5)\n\"a\"\"b\"\n#x10\ntrue\na5\n";
        let values = [Some("-0.333"), Some("-5"), Some("a\"b"), Some("16"), Some("1"), None];
        assert_eq!(parse(output, &sorts), Some((Reply::Model(values.map(|it| it.map(str::to_owned)).into()), 212)));
        assert_eq!(parse("unsat\n(:rlimit 7)\n(error \"no model\")\n", &sorts), Some((Reply::Impossible, 7)));
        assert_eq!(parse("(error \"unknown constant\")\nunsat\n(:rlimit 7)\n", &sorts), None);
        assert_eq!(parse("timeout\n", &sorts), None);
    }
}
