//! `semipure scan`.

use std::path::Path;

use anyhow::Result;

use crate::cli::Options;
use crate::output::Output;
use crate::pipeline::report::Survey;
use crate::pipeline::{self, Workspace, documents, summary};
use crate::repository::Repository;
use crate::store::Suites;
use crate::{Status, terminal};

pub fn run(path: Option<&Path>, options: &Options) -> Result<Status> {
    let workspace = Workspace::new(Repository::open(path, options)?, &Suites::default(), options)?;
    let mut output = Output::open(&workspace.repository)?;
    let survey = Survey::new(&workspace);
    let mut report = survey.report(&workspace, None);
    documents::judge(&workspace, &mut report, documents::previous(&workspace), None);
    documents::write(&workspace, &survey.twins, &report, &mut output)?;
    output.close()?;
    if options.json {
        terminal::result(serde_json::to_string(&report)?);
    } else {
        summary::print(&report);
        summary::row("report", workspace.out().join(documents::PAGE).display().to_string());
        summary::row("next", summary::command_line("run", path, options));
    }
    drop(survey);
    pipeline::abandon((workspace, report));
    Ok(Status::Done)
}
