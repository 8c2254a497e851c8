//! `semipure show purified` and `semipure show ir`.

use anyhow::Result;
use semipure_purify::{Twins, World};
use semipure_runtime::ir::Program;

use crate::config::Options;
use crate::host::Host;
use crate::workspace::OneFile;

pub fn twin(function: Option<&str>, options: &Options, host: &Host) -> Result<String> {
    let file = OneFile::open(options, host, World::Open)?;
    file.mention_syntax_errors();
    let function = function.map(|name| file.function(name)).transpose()?;
    let modules = function.map_or_else(|| file.modules.clone(), |function| vec![function.module]);
    let twins = Twins::new(file.project(), modules.iter().copied());
    Ok(modules.iter().map(|module| twins.diff(*module, function)).collect())
}

pub fn ir(function: Option<&str>, options: &Options, host: &Host) -> Result<Vec<String>> {
    let file = OneFile::open(options, host, World::Open)?;
    file.mention_syntax_errors();
    let functions = file.functions_named(function)?;
    Ok(functions.into_iter().map(|id| file.translation.function(id).listing(&file.translation).to_string()).collect())
}
