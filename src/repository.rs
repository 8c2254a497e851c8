//! Finding and reading the files that a command works on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use rayon::prelude::*;
use semipure_grammar::ReadError;
use semipure_purify::{ConfigFile, Origin, Project, SourceFile, World, dpl};
use semipure_runtime::ModuleId;
use walkdir::{DirEntry, WalkDir};

use crate::cli::Options;
use crate::config::Config;
use crate::isolation::{self, Message, Stage};

/// The file by which an output folder is known, so that it is not taken for source.
pub const OUTPUT_MARKER: &str = ".semipure";

/// What the user pointed at, and the settings for it. Nothing has been read but the configuration.
pub struct Repository {
    /// The folder that paths in suites and reports are relative to.
    pub root: PathBuf,
    pub config: Config,
    pub out: PathBuf,
    /// The name of the environment whose native evidence counts.
    pub environment: String,
    /// Path prefixes of the files to test, if not all.
    sources: Vec<String>,
    only: Option<GlobSet>,
    exclude: GlobSet,
    libraries: Vec<PathBuf>,
    /// The path of each file of guidance as reports show it, and where it is.
    guidance: Vec<(String, PathBuf)>,
    /// Panels to read although they are not selected.
    also: BTreeSet<String>,
}

/// The repository's files, parsed.
#[derive(Clone, Default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
    pub configs: Vec<ConfigFile>,
    /// The `.dpl` files, which are read on demand.
    exports: Vec<PathBuf>,
    /// What could not be read, with the cause.
    pub unreadable: Vec<(String, String)>,
}

impl Repository {
    /// `path` is a folder, or one file, whose names are then resolved in the project around it.
    pub fn open(path: Option<&Path>, options: &Options) -> Result<Repository> {
        let given = path.or_else(|| options.config.as_deref()?.parent().filter(|folder| folder.is_dir()));
        let given = given.unwrap_or(Path::new("."));
        let absolute = given.canonicalize().with_context(|| format!("cannot open {}", given.display()))?;
        let root = if absolute.is_dir() { absolute.clone() } else { project_root(&absolute) };
        let config = Config::find(options.config.as_deref(), &root)?;
        isolation::send(&Message::Limits(config.limits()));

        // A configuration found elsewhere says nothing about the files here.
        let configured = config.sources.iter().map(|source| {
            let path = config.resolve(source);
            path.canonicalize().with_context(|| format!("cannot open {}, which is among the sources", path.display()))
        });
        let is_own = options.config.is_some()
            || config.folder.as_ref().and_then(|folder| folder.canonicalize().ok()).as_ref() == Some(&root);
        let mut sources = vec![absolute.clone()];
        if absolute.is_dir() && is_own && !config.sources.is_empty() {
            let mut beside =
                config.sources.iter().map(|source| root.join(source)).filter(|source| source.exists()).peekable();
            sources = if beside.peek().is_some() { beside.collect() } else { configured.collect::<Result<_>>()? };
        }
        let mut sources =
            sources.iter().filter_map(|source| relative(&root, &source.canonicalize().ok()?)).collect::<Vec<_>>();
        if sources.is_empty() {
            bail!("none of the configured sources is inside {}", root.display());
        }

        let mut guidance = Vec::new();
        for path in config.guidance.iter().map(|path| config.resolve(path)) {
            let file = path.canonicalize().with_context(|| format!("cannot open the guidance {}", path.display()))?;
            let outside = || format!("guidance/{}", file.file_name().unwrap_or_default().to_string_lossy());
            guidance.push((relative(&root, &file).unwrap_or_else(outside), file));
        }
        // Its parameterised tests belong to the repository.
        sources.extend(guidance.iter().map(|(path, _)| path.clone()).filter(|_| absolute.is_dir()));

        let mut libraries = Vec::new();
        for library in options.libraries.iter().cloned().chain(config.libraries.iter().map(|path| config.resolve(path)))
        {
            libraries.push(
                library.canonicalize().with_context(|| format!("cannot open the library {}", library.display()))?,
            );
        }
        libraries.retain(|library| *library != root);
        let out = options.out.clone().or_else(|| config.out.as_ref().map(|out| config.resolve(out)));
        Ok(Repository {
            out: out.unwrap_or_else(|| PathBuf::from("semipure-out")),
            environment: options
                .environment
                .as_ref()
                .or(config.runner.environment.as_ref())
                .map_or("default", |name| name)
                .to_owned(),
            only: (!options.only.is_empty()).then(|| globs(&options.only)).transpose()?,
            exclude: globs(&config.exclude)?,
            root,
            config,
            sources,
            libraries,
            guidance,
            also: BTreeSet::new(),
        })
    }

    pub fn read_also(&mut self, paths: impl IntoIterator<Item = String>) {
        self.also.extend(paths);
    }

    /// For a file that the user names, which is meant even if the configuration leaves it out.
    pub fn exclude_nothing(&mut self) {
        self.exclude = GlobSet::empty();
    }

    /// Whether the file at this relative path is to be tested.
    pub fn selects(&self, path: &str) -> bool {
        let is_under = |source: &String| {
            source.is_empty() || path.strip_prefix(source).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let matches = |globs: &GlobSet| Path::new(path).ancestors().any(|part| globs.is_match(part));
        self.sources.iter().any(is_under) && self.only.as_ref().is_none_or(matches) && !matches(&self.exclude)
    }

    /// Reads every script, and the panels that are selected.
    pub fn read(&self) -> Result<Sources> {
        let mut sources = Sources::default();
        let guidance =
            self.guidance.iter().map(|(path, absolute)| (Origin::Repository, path.clone(), absolute.clone()));
        let mut found: Vec<_> = guidance.collect();
        let libraries = self.libraries.iter().enumerate().map(|(position, root)| (Origin::Library(position), root));
        for (origin, root) in [(Origin::Repository, &self.root)].into_iter().chain(libraries) {
            let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| entry.depth() == 0 || !self.skips(entry)) {
                match entry {
                    Ok(entry)
                        if entry.file_type().is_file()
                            && !self.guidance.iter().any(|(_, path)| path == entry.path()) =>
                    {
                        let path = relative(root, entry.path()).unwrap_or_default();
                        match self.kind(origin, &path) {
                            Some(Kind::Export) => sources.exports.push(entry.into_path()),
                            Some(Kind::Config) => sources.configs.extend(read_config(origin, path, entry.path())),
                            Some(Kind::Code) => found.push((origin, path, entry.into_path())),
                            None => {}
                        }
                    }
                    Err(error) if error.loop_ancestor().is_none() && origin == Origin::Repository => {
                        let path = error.path().and_then(|path| relative(root, path)).unwrap_or_default();
                        let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                        sources.unreadable.extend(self.selects(&path).then_some((path, cause)));
                    }
                    _ => {}
                }
            }
        }
        let read = |(origin, path, absolute): (Origin, String, PathBuf)| match fs::read(absolute) {
            Ok(bytes) if semipure_purify::models::is_stray_copy(&path, &bytes) => None,
            Ok(bytes) => {
                let is_guidance = origin == Origin::Repository && self.guidance.iter().any(|(name, _)| *name == path);
                let file = isolation::guard(Stage::Parsing.of_file(&path), || SourceFile::read(origin, &path, &bytes));
                Some(file.map(|file| SourceFile { is_guidance, ..file }).map_err(|obituary| (path, obituary)))
            }
            Err(error) => Some(Err((path, error.to_string()))),
        };
        for file in found.into_par_iter().filter_map(read).collect::<Vec<_>>() {
            match file {
                Ok(SourceFile { scripts: Err(error), .. }) if matches!(*error, ReadError::NotAPanel) => {}
                // Guidance that is half read would change tests silently.
                Ok(file) if file.is_guidance && !file.is_whole() => match &file.scripts {
                    Ok(scripts) => bail!("{}", scripts[0].errors[0].render(&file.path)),
                    Err(error) => bail!("{}: {error}", file.path),
                },
                Ok(file) => sources.files.push(file),
                Err(failure) => sources.unreadable.push(failure),
            }
        }
        isolation::vet(&mut sources);
        Ok(sources)
    }

    fn skips(&self, entry: &DirEntry) -> bool {
        let path = entry.path();
        let is_other_root = self.libraries.iter().chain([&self.root]).any(|root| root == path);
        let is_generated = || path.join(OUTPUT_MARKER).exists() || path.join("CACHEDIR.TAG").exists();
        entry.file_type().is_dir()
            && (entry.file_name() == ".git" || entry.file_name() == ".svn" || is_other_root || is_generated())
    }

    fn kind(&self, origin: Origin, path: &str) -> Option<Kind> {
        let lower = path.to_lowercase();
        let is_selected = origin == Origin::Repository && (self.selects(path) || self.also.contains(path));
        match lower.rsplit_once('.').map_or("", |(_, extension)| extension) {
            _ if lower == "config/config" || lower.ends_with("/config/config") => Some(Kind::Config),
            "dpl" => Some(Kind::Export),
            "ctl" => Some(Kind::Code),
            "ctc" | "pnl" | "xml" if is_selected => Some(Kind::Code),
            _ if is_selected && self.sources.iter().any(|source| source == path) => Some(Kind::Code),
            _ => None,
        }
    }

    /// The modules of the selected files, in the order of their paths.
    pub fn selected_modules(&self, project: &Project) -> Vec<ModuleId> {
        let selected =
            project.files().filter(|(file, _)| file.origin == Origin::Repository && self.selects(&file.path));
        selected.flat_map(|(_, modules)| modules.iter().copied()).collect()
    }
}

enum Kind {
    Code,
    Config,
    Export,
}

impl Sources {
    pub fn project(&self, world: World) -> Project {
        Project::new(self.files.clone(), &self.configs, world)
    }

    /// The datapoints and types of all `.dpl` files.
    pub fn export(&self) -> dpl::Export {
        let parse = |path| Some(dpl::parse(&semipure_grammar::decode(&fs::read(path).ok()?).ok()?));
        let mut all = dpl::Export::default();
        self.exports.par_iter().filter_map(parse).collect::<Vec<_>>().into_iter().for_each(|export| all.extend(export));
        all
    }
}

fn read_config(origin: Origin, path: String, absolute: &Path) -> Option<ConfigFile> {
    Some(ConfigFile { origin, path, text: semipure_grammar::decode(&fs::read(absolute).ok()?).ok()? })
}

/// The folder above the nearest `scripts` or `panels` that holds the file, or else the file's own folder.
/// An output folder repeats the source's folders inside it, so its marker decides there.
fn project_root(file: &Path) -> PathBuf {
    if let Some(out) = file.ancestors().skip(1).find(|folder| folder.join(OUTPUT_MARKER).is_file()) {
        return out.to_owned();
    }
    let is_area = |folder: &&Path| {
        folder
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("scripts") || name.eq_ignore_ascii_case("panels"))
    };
    let area = file.ancestors().skip(1).find(is_area).unwrap_or(file);
    area.parent().unwrap_or(area).to_owned()
}

pub fn relative(root: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
    Some(parts.collect::<Vec<_>>().join("/"))
}

fn globs(patterns: &[String]) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let normal = pattern.replace('\\', "/");
        set.add(
            GlobBuilder::new(normal.trim_start_matches("./").trim_end_matches('/')).case_insensitive(true).build()?,
        );
    }
    Ok(set.build()?)
}
