//! `semipure bundle`: a WinCC OA project with all that the probes and tests need.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use semipure_oracle::native::{Log, Session};
use serde::Serialize;

use super::project::{CONFIG, config, libraries, read};
use super::{calibrate, check};
use crate::config::Options;
use crate::generate;
use crate::host::Host;
use crate::replay::replay_suites;
use crate::store::Output;
use crate::workspace::OUTPUT_MARKER;

const START_ON_LINUX: &str = "start.sh";

/// What a bundle holds.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Bundle {
    pub folder: PathBuf,
    pub probes: usize,
    pub tests: usize,
}

pub fn bundle(folder: &Path, options: &Options, host: &Host) -> Result<Bundle> {
    let is_empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    let is_bundle = [OUTPUT_MARKER, START_ON_LINUX].iter().all(|name| folder.join(name).is_file());
    ensure!(is_empty || is_bundle, "{} is neither empty nor a bundle; give another folder with --to", folder.display());

    let generate::Session { tested, memos, mut output, .. } = generate::Session::open(options, host)?;
    tested.expect_tests()?;
    let workspace = &tested.workspace;
    let checked = replay_suites(workspace, &tested.suites, |_| true, Some(&workspace.evidence));
    let test_files = check::render(workspace, &checked, &memos, &mut output)?;
    output.close()?;

    let mut destination = workspace.repository.clone();
    destination.out = folder.to_owned();
    let mut project = Output::open(&destination)?;
    project.write(START_ON_LINUX, include_str!("start.sh"))?;
    // cmd.exe misses labels in a file with Unix line ends.
    project
        .write("start.cmd", include_str!("start.cmd").lines().map(|line| format!("{line}\r\n")).collect::<String>())?;
    let installation = format!("/opt/WinCC_OA/{}", workspace.project().version());
    project.write(CONFIG, config(workspace, Path::new(&installation), folder)?)?;
    for (path, file) in libraries(workspace, &test_files) {
        project.write(&path, read(&file)?)?;
    }

    let write = Box::new(|path: &str, text: &str| project.write(path, text).map_err(|error| format!("{error:#}")));
    let mut session = Session::by_hand(folder, write, Log::default())?;
    let probes = calibrate::ask(workspace, &checked, &mut session)?.probes.len();
    let tests = check::run_tests(workspace, &checked, &test_files, &mut session)?.len();
    drop(session);
    project.remove_stale("scripts/")?;
    project.close()?;
    #[cfg(unix)]
    fs::set_permissions(folder.join(START_ON_LINUX), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(Bundle { folder: folder.to_owned(), probes, tests })
}
