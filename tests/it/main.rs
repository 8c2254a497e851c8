//! The binary on small sample trees.

mod changes;
mod native;
mod output;
mod run;
mod shards;
mod tree;
