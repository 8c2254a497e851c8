//! The command line: arguments, one call of the pipeline, printing, and the supervisor.

mod cli;
mod commands;
mod isolation;
mod print;
mod progress;
mod review;
mod stand_in;
mod terminal;

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use semipure_pipeline::Pipeline;

use crate::cli::Cli;
use crate::isolation::{Message, Worker};

/// Values, terms and syntax trees are many small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let status = if !cli.command.is_batch() {
        work(&cli, Worker::default())
    } else if let Some(worker) = Worker::start() {
        work(&cli, worker)
    } else {
        isolation::supervise()
    };
    let status = status.unwrap_or_else(|error| {
        terminal::note(format_args!("error: {error:#}"));
        2
    });
    isolation::send(&Message::Done(status));
    ExitCode::from(status)
}

/// Does the command in this process, and gives its exit status.
fn work(cli: &Cli, worker: Worker) -> anyhow::Result<u8> {
    terminal::start_log(cli.options.verbose);
    let mut options = cli.to_options();
    if worker.is_bisecting() {
        options.jobs = Some(NonZeroUsize::MIN);
    }
    let pipeline = Pipeline::hosted(options.clone(), Arc::new(progress::OnStderr), Arc::new(worker))?;
    Ok(if commands::run(cli, &pipeline, &options)? { 0 } else { 1 })
}
