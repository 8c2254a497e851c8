//! The commands and their flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

/// Writes the unit tests of a WinCC OA CTRL repository.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script's main() on semipure's runtime, with an in-memory environment
    Exec {
        file: PathBuf,
        /// Passed to main()
        arguments: Vec<String>,
    },
    /// Print what a stage makes of a file or of one function
    Show { stage: Stage, file: PathBuf, function: Option<String> },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Stage {
    /// The twin, as a diff against the original
    Purified,
    /// The intermediate representation
    Ir,
    /// Each statement beside its classes, with the evidence for them
    Blocks,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// The configuration [default: pipeline.yaml in PATH, else in the current folder]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The output folder [default: semipure-out]
    #[arg(long, global = true, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Another project root to resolve names in; repeatable
    #[arg(long = "lib", global = true, value_name = "DIR")]
    pub libraries: Vec<PathBuf>,
    /// Only the source files that match, relative to PATH; names still resolve over all of it
    #[arg(long, global = true, value_name = "GLOB")]
    pub only: Vec<String>,
    /// How many functions to work on at once [default: one per core]
    #[arg(long, short, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// The seed of the search [default: 0]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}
