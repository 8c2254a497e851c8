//! `semipure scan`.

use std::path::PathBuf;

use anyhow::Result;
use semipure_report::Report;

use crate::config::Options;
use crate::host::Host;
use crate::report::{StaticAnalysis, documents};
use crate::store::Output;
use crate::workspace::{Repository, Workspace};

/// A report without tests, and the output folder that it was written to.
#[non_exhaustive]
pub struct Scan {
    pub report: Report,
    pub out: PathBuf,
}

pub fn scan(options: &Options, host: &Host) -> Result<Scan> {
    let workspace = Workspace::new(Repository::open(options, host)?, &[])?;
    let mut output = Output::open(&workspace.repository)?;
    let analysis = StaticAnalysis::new(&workspace);
    let (mut report, supplement) = analysis.report_of_scan(&workspace);
    documents::judge(&workspace, &mut report, &[], documents::previous(&workspace), None);
    documents::write(&workspace, &analysis.twins, &report, &[], supplement, &mut output)?;
    output.close()?;
    let out = workspace.out().to_owned();
    drop(analysis);
    host.discard(workspace);
    Ok(Scan { report, out })
}
