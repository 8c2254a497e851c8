//! The WinCC OA project in which our scripts run: its config and its libraries.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use semipure_oracle::render::TestFile;
use semipure_purify::Origin;

use crate::text::relative;
use crate::workspace::Workspace;

pub(super) const CONFIG: &str = "config/config";
const TWINS: &str = "scripts/libs/semipure";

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
