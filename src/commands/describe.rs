//! `semipure completions` and `semipure schema`, which describe the program to shells and editors.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use schemars::generate::SchemaSettings;

use crate::cli::Cli;
use crate::config::Config;
use crate::{Status, terminal};

pub fn completions(shell: Shell) -> Result<Status> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "semipure", &mut script);
    terminal::result_bytes(&script);
    Ok(Status::Done)
}

pub fn schema() -> Result<Status> {
    // Editors support this draft best.
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Config>();
    terminal::result(serde_json::to_string_pretty(&schema)?);
    Ok(Status::Done)
}
