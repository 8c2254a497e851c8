//! The command line: configuration, the walk over the repository, and the scheduling of the stages.

mod cli;
mod commands;
mod confidence;
mod config;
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
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(cli.options.jobs.map_or(0, usize::from)).stack_size(STACK_BYTES);
    let outcome = pool.build().map_err(anyhow::Error::from).and_then(|pool| pool.install(|| commands::run(&cli)));
    match outcome {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            terminal::note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
