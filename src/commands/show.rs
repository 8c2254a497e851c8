//! `semipure show`.

use std::path::Path;

use anyhow::Result;
use semipure_purify::{Twins, World};
use semipure_runtime::ir::Program;

use super::OneFile;
use crate::cli::{Options, Stage};
use crate::{Status, terminal};

pub fn run(stage: Stage, path: &Path, function: Option<&str>, options: &Options) -> Result<Status> {
    let file = OneFile::open(path, options, World::Open)?;
    file.syntax_errors(path).iter().for_each(terminal::note);
    let function = function.map(|name| file.function(name)).transpose()?;
    match stage {
        Stage::Purified => {
            let modules = function.map_or_else(|| file.modules.clone(), |function| vec![function.module]);
            let twins = Twins::new(file.project(), modules.iter().copied());
            let diff: String = modules.iter().map(|module| twins.diff(*module, function)).collect();
            if diff.is_empty() {
                terminal::result("no twin: this code depends on nothing outside its parameters");
            }
            terminal::result_bytes(diff.as_bytes());
        }
        Stage::Blocks => super::blocks::show(&file, &function.map_or_else(|| file.functions(), |id| vec![id]))?,
        Stage::Ir => {
            for id in function.map_or_else(|| file.functions(), |function| vec![function]) {
                terminal::result(file.translation.function(id).listing(&file.translation));
            }
        }
    }
    Ok(Status::Done)
}
