//! `semipure bundle`: a WinCC OA project with all that the probes and tests need.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use semipure_oracle::native::{Log, Session};
use semipure_oracle::render::TestFile;
use semipure_purify::Origin;
use serde::Serialize;

use super::{calibrate, check};
use crate::config::Options;
use crate::generate;
use crate::host::Host;
use crate::replay::replay_suites;
use crate::store::Output;
use crate::text::relative;
use crate::workspace::{OUTPUT_MARKER, Workspace};

pub(super) const CONFIG: &str = "config/config";
const START_ON_LINUX: &str = "start.sh";
const TWINS: &str = "scripts/libs/semipure";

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

/// Gives the config of a project at `folder`. It names no other project, whose libraries would load beside the twins.
pub(super) fn config(workspace: &Workspace, installation: &Path, folder: &Path) -> Result<String> {
    let quoted = |path: &Path| {
        let text = std::path::absolute(path)?.display().to_string().replace('\\', "/");
        ensure!(!text.contains(['"', '\n']), "a config file cannot name the folder {text}");
        Ok(format!("\"{text}\""))
    };
    let (installation_path, folder) = (quoted(installation)?, quoted(folder)?);
    let version = installation.file_name().and_then(|name| semipure_purify::Version::parse(name.to_str()?));
    let version = version.unwrap_or(workspace.project().version());
    Ok(format!(
        "[general]\npvss_path = {installation_path}\nproj_path = {folder}\nproj_version = \"{version}\"\nlangs = \"en_US.utf8\"\n"
    ))
}

/// Lists the twins and the originals that the tests load, each by its path in the project and its file.
pub(super) fn libraries(workspace: &Workspace, test_files: &[TestFile]) -> BTreeSet<(String, PathBuf)> {
    let (project, out) = (workspace.project(), workspace.out());
    let twins = walkdir::WalkDir::new(out.join(TWINS)).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let twins = twins.filter(|file| file.is_file() && file.extension().is_some_and(|ending| ending == "ctl"));
    let mut files: BTreeSet<_> = twins.filter_map(|file| Some((relative(out, &file)?, file))).collect();

    let root = |origin: Origin| workspace.repository.roots().find(|(other, _)| *other == origin).map(|(_, root)| root);
    for original in test_files.iter().filter_map(TestFile::original) {
        for module in project.reach(project.module(original)).keys().chain([&original]).map(|id| project.module(*id)) {
            let Some((name, root)) = project.library_name(module).zip(root(module.origin)) else { continue };
            files.insert((format!("scripts/libs/{name}.ctl"), root.join(&module.path)));
        }
    }
    files
}

pub(super) fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}
