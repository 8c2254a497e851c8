//! `semipure init`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use semipure_purify::{ConfigFile, Origin, Version};

use crate::config::{self, Options};
use crate::host::Host;
use crate::text::counted;
use crate::workspace::Repository;

const GUIDANCE: &str = "semipure-guidance.ctl";

/// The configuration that was written, and what it was written for.
#[non_exhaustive]
pub struct Initialised {
    pub file: PathBuf,
    /// The source has so many scripts and panels.
    pub files: usize,
    /// They lie in so many WinCC OA projects.
    pub projects: usize,
}

pub(crate) fn init(options: &Options, host: &Host) -> Result<Initialised> {
    let root = options.path.as_deref().unwrap_or(options.folder());
    ensure!(root.is_dir(), "{} is not a folder", root.display());
    let file = options.config.clone().unwrap_or_else(|| root.join(config::FILE_NAME));
    ensure!(file.symlink_metadata().is_err(), "{} exists already, and is left as it is", file.display());

    let mut repository =
        Repository::open(&Options { path: Some(root.to_owned()), ..Options::in_folder(&options.folder) }, host)?;
    repository.exclude_nothing();
    let mut sources = repository.read()?;
    sources.files.retain(|file| file.origin == Origin::Repository);
    sources.configs.retain(|file| file.origin == Origin::Repository);
    ensure!(!sources.files.is_empty(), "{} holds no CTRL script or panel", root.display());
    let layout = Layout::of(sources.files.iter().map(|file| file.path.as_str()));

    let mut versions =
        sources.configs.iter().flat_map(|config| config.values("proj_version")).filter_map(Version::parse);
    let text = format!(
        include_str!("pipeline.yaml"),
        sources = layout.sources(),
        guidance = GUIDANCE,
        exclude = list(layout.tests.iter().map(|folder| item(&globset::escape(folder)))),
        libraries = libraries(&repository.root, &sources.configs),
        style = if versions.all(Version::has_oatest) { "oatest" } else { "plain" },
    );
    let written = File::create_new(&file).and_then(|mut new| new.write_all(text.as_bytes()));
    written.with_context(|| format!("cannot write {}", file.display()))?;
    let guidance = file.with_file_name(GUIDANCE);
    match File::create_new(&guidance).and_then(|mut new| new.write_all(include_bytes!("guidance.ctl"))) {
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
        written => written.with_context(|| format!("cannot write {}", guidance.display()))?,
    }
    Ok(Initialised { file, files: sources.files.len(), projects: layout.folders.keys().flatten().count() })
}

#[derive(Default)]
struct Layout<'a> {
    /// The `scripts` and `panels` of each project, with their numbers of files. Under `None` is all the rest.
    folders: BTreeMap<Option<&'a str>, BTreeMap<&'a str, usize>>,
    /// Where WinCC OA's convention puts hand-written tests.
    tests: BTreeSet<&'a str>,
}

impl<'a> Layout<'a> {
    fn of(paths: impl Iterator<Item = &'a str>) -> Layout<'a> {
        let mut layout = Layout::default();
        for path in paths {
            let folders = || path.match_indices('/').map(|(end, _)| &path[..end]);
            let ends_in = |folder: &str, name: &str| Path::new(&folder.to_lowercase()).ends_with(name);
            let area = folders().find(|folder| ends_in(folder, "scripts") || ends_in(folder, "panels"));
            let project = area.map(|area| area.rsplit_once('/').map_or(".", |(project, _)| project));
            let source = area.or(path.rsplit_once('/').map(|(folder, _)| folder)).unwrap_or(path);
            *layout.folders.entry(project).or_default().entry(source).or_default() += 1;
            layout.tests.extend(folders().find(|folder| ends_in(folder, "scripts/tests")));
        }
        layout
    }

    fn sources(&self) -> String {
        list(self.folders.iter().flat_map(|(project, folders)| {
            let heading = match project {
                None => "# Outside any project".to_owned(),
                Some(".") => "# This project".to_owned(),
                Some(project) => format!("# The project {}", quoted(project)),
            };
            let folders =
                folders.iter().map(|(folder, files)| format!("{}  # {}", item(folder), counted(*files, "file")));
            [heading].into_iter().chain(folders)
        }))
    }
}

/// The sub-projects that the config files name, if they are outside the repository.
fn libraries(root: &Path, configs: &[ConfigFile]) -> String {
    let mut named = BTreeSet::new();
    for config in configs {
        // The last is the project itself.
        let mut paths: Vec<_> = config.values("proj_path").collect();
        paths.pop();
        named.extend(paths.into_iter().map(|path| path.trim().trim_matches('"').replace('\\', "/")));
    }
    list(named.iter().filter_map(|path| match root.join(path).canonicalize() {
        Ok(found) => (!found.starts_with(root)).then(|| item(path)),
        Err(_) => Some(format!("# {}  # named in config/config, and not on this machine", item(path))),
    }))
}

/// What follows a key's colon, from items and comments.
fn list(lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.map(|line| format!("\n  {line}")).collect();
    if lines.contains("\n  - ") { lines } else { format!(" []{lines}") }
}

fn item(text: &str) -> String {
    format!("- {}", quoted(text))
}

/// A JSON string is a YAML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
