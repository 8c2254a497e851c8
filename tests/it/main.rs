//! The binary on small sample trees.

mod changes;
mod output;
mod run;
mod shards;
mod tree;
