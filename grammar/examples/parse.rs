//! Parses every script and panel under the given paths. Prints each error, then the totals and the time taken.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};

use semipure_grammar::{ReadError, read};
use walkdir::WalkDir;

#[derive(Debug, Default)]
struct Totals {
    files: usize,
    refused: usize,
    scripts: usize,
    scripts_parsed: usize,
    lines: usize,
    time: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut by_extension = BTreeMap::<String, Totals>::new();
    for entry in std::env::args().skip(1).flat_map(|root| WalkDir::new(root).sort_by_file_name()) {
        let path = entry?.into_path();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !path.is_file() || !["ctl", "pnl", "xml"].contains(&extension.as_str()) {
            continue;
        }
        let (name, bytes) = (path.to_string_lossy(), std::fs::read(&path)?);
        let started = Instant::now();
        let result = read(&name, &bytes);
        let totals = by_extension.entry(extension).or_default();
        totals.time += started.elapsed();
        totals.files += 1;
        if let Err(error) = &result {
            totals.refused += 1;
            if *error != ReadError::NotAPanel {
                println!("{name}: {error}");
            }
        }
        for script in result.unwrap_or_default() {
            totals.scripts += 1;
            totals.scripts_parsed += usize::from(script.errors.is_empty());
            totals.lines += script.text.lines().count();
            script.errors.iter().for_each(|error| println!("{}", error.render(&name)));
        }
    }
    by_extension.iter().for_each(|(extension, totals)| println!(".{extension}: {totals:?}"));
    Ok(())
}
