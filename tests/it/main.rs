//! The binary on small sample trees.

mod changes;
mod diff;
mod files;
mod fuzz;
mod guidance;
#[cfg(debug_assertions)]
mod isolation;
mod mutants;
mod native;
mod output;
mod reports;
mod run;
mod search;
mod setup;
mod shards;
mod tree;
#[cfg(unix)]
mod tutorial;
mod twins;
