//! The command line: configuration, the walk over the repository, and the scheduling of the stages.

mod cli;
mod commands;
mod confidence;
mod config;
mod isolation;
mod output;
mod pipeline;
mod progress;
mod repository;
mod store;
mod terminal;
mod versions;

use std::process::ExitCode;

use clap::Parser;

/// Values, terms and syntax trees are many small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Deeply nested source makes deep recursion; the parser's limits keep it within this.
const STACK_BYTES: usize = 256 << 20;

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// A test failed, a behaviour differs, a gate was missed or a script threw.
    Failed = 1,
}

fn main() -> ExitCode {
    let cli = cli::Cli::parse();
    let jobs = cli.options.jobs.map_or(0, usize::from);
    let outcome = match cli.command.is_batch().then(isolation::enlist) {
        Some(None) => isolation::supervise(),
        Some(Some(isolation::Pace::OneAtATime)) => work(&cli, 1),
        _ => work(&cli, jobs),
    };
    let status = outcome.unwrap_or_else(|error| {
        terminal::note(format_args!("error: {error:#}"));
        2
    });
    isolation::send(&isolation::Message::Done(status));
    ExitCode::from(status)
}

fn work(cli: &cli::Cli, jobs: usize) -> anyhow::Result<u8> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build()?;
    Ok(pool.install(|| commands::run(cli))? as u8)
}
