//! What the user asks for: pipeline.yaml, and the options of one command.

mod confidence;
mod options;

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use schemars::generate::SchemaSettings;
use semipure_oracle::render::Style;
use serde::Deserialize;

pub use self::confidence::Confidence;
pub use self::options::{Options, Renaming, Shard};
use crate::host::Limits;
use crate::text::read_text;

/// The name under which the configuration is looked for.
pub const FILE_NAME: &str = "pipeline.yaml";

/// Paths in it are relative to the file's folder.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "semipure's pipeline.yaml")]
#[non_exhaustive]
pub struct Config {
    /// The folders and files to test. By default, everything.
    pub sources: Vec<PathBuf>,
    /// Other project roots to resolve names in.
    pub libraries: Vec<PathBuf>,
    /// Globs of files that get no tests. Names still resolve in them.
    pub exclude: Vec<String>,
    /// The output folder. By default, semipure-out.
    pub out: Option<PathBuf>,
    /// The version of WinCC OA that the code is for, such as "3.19". By default, the project's `proj_version`.
    pub version: Option<String>,
    /// The encoding of the sources that are not Unicode, such as windows-1251. By default, that of the project's
    /// first language, else a guess.
    pub encoding: Option<String>,
    /// The seed of the search.
    pub seed: u64,
    /// Scales the work spent on each function.
    pub effort: Option<f64>,
    /// A safety net; a search that it ends may differ between machines.
    pub seconds_per_function: Option<NonZeroU64>,
    /// A hand-written test that runs longer than this fails. By default, 10.
    pub seconds_per_test: Option<NonZeroU64>,
    /// The parts of the search to switch off, for measuring them: direct, novelty, fitnex, recovery, sequences,
    /// mutation, evolution, z3, query-cache, run-cache and checkpoints.
    pub search_without: Vec<String>,
    /// When a function that hangs or eats memory is given up.
    pub give_up_after: Limits,
    /// How the tests are written.
    pub style: Style,
    /// Whether the output folder's .gitignore lets the CTRL tests and their twins be committed, besides the suite.
    pub commit_ctrl_tests: bool,
    /// A folder with the user's own template for the style.
    pub templates: Option<PathBuf>,
    /// CTRL files with mocks, factories, seeds and parameterised tests.
    pub guidance: Vec<PathBuf>,
    /// How to start WinCC OA, for `calibrate` and `check --native`.
    pub runner: Runner,
    /// Declared values of φ, and thresholds for the tests' scores.
    pub confidence: Confidence,
    pub gates: semipure_report::Gates,
    /// The ids of findings that need no mending, each with the reason.
    pub dismiss: BTreeMap<String, String>,
    /// The folder of the file that this was read from.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    /// Whether the file has the key `style`, whose default depends on the version.
    #[serde(skip)]
    pub(crate) names_style: bool,
}

/// The `runner` part of pipeline.yaml.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Runner {
    /// The program and its arguments. `{script}` is the script's path, `{config}` the config file of a project that
    /// semipure writes, and `{project}` that project, or without `{config}` the output folder.
    pub command: Vec<String>,
    /// The name that evidence is stored and looked up under.
    pub environment: Option<String>,
    /// How many seconds the command may go without reporting a result.
    pub time_limit: Option<NonZeroU32>,
}

impl Config {
    /// Gives the JSON Schema of pipeline.yaml, in the draft that editors support best.
    pub fn schema() -> schemars::Schema {
        SchemaSettings::draft07().into_generator().into_root_schema_for::<Config>()
    }

    /// Reads the file given, else the one in `root`, else the one in the working folder, else takes the defaults.
    pub(crate) fn find(options: &Options, root: &Path) -> Result<Config> {
        let nearby =
            [root, &options.folder].map(|folder| folder.join(FILE_NAME)).into_iter().find(|path| path.is_file());
        match options.config.clone().or(nearby) {
            Some(path) => Config::read(&path),
            None => Ok(Config::default()),
        }
    }

    fn read(path: &Path) -> Result<Config> {
        let text = read_text(path).with_context(|| format!("cannot read {}", path.display()))?;
        let config: Option<Config> = yaml_serde::from_str(&text).map_err(|error| explain(path, &text, &error))?;
        if let Some((id, _)) = config.iter().flat_map(|config| &config.dismiss).find(|(_, why)| why.trim().is_empty()) {
            let line = text.lines().position(|line| line.contains(id)).map_or(1, |index| index + 1);
            bail!("{}:{line}: give the reason why {id} is dismissed", path.display());
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let names_style =
            yaml_serde::from_str::<yaml_serde::Value>(&text).is_ok_and(|keys| keys.get("style").is_some());
        Ok(Config { folder: Some(folder.to_owned()), names_style, ..config.unwrap_or_default() })
    }

    /// A search that is within its own time does not hang.
    pub(crate) fn limits(&self) -> Limits {
        let search = self.seconds_per_function.map(|seconds| seconds.saturating_add(seconds.get()));
        Limits { seconds: self.give_up_after.seconds.max(search.unwrap_or(NonZeroU64::MIN)), ..self.give_up_after }
    }

    /// A path from the file as seen from the current folder.
    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
        let path = portable(path);
        match self.folder.as_deref() {
            Some(folder) if folder != Path::new(".") => folder.join(path),
            _ => path,
        }
    }
}

/// Files written on Windows have backslashes.
pub(crate) fn portable(path: &Path) -> PathBuf {
    PathBuf::from(path.to_string_lossy().replace('\\', "/"))
}

/// The error with its line, and for an unknown key the nearest known one.
fn explain(path: &Path, text: &str, error: &yaml_serde::Error) -> anyhow::Error {
    let full = error.to_string();
    let message = full.split(" at line ").next().unwrap_or(&full);
    let message = match message.split_once("unknown field ") {
        Some((_, names)) => {
            let mut names = names.split('`').skip(1).step_by(2);
            let unknown = names.next().unwrap_or_default();
            let nearest = names.min_by_key(|known| strsim::damerau_levenshtein(&unknown.to_lowercase(), known));
            format!(
                "unknown key `{unknown}`{}",
                nearest.map(|key| format!("; did you mean `{key}`?")).unwrap_or_default()
            )
        }
        None => message.to_owned(),
    };
    let Some(at) = error.location() else { return anyhow!("{}: {message}", path.display()) };
    let line = text.lines().nth(at.line().saturating_sub(1)).unwrap_or_default();
    let hint = hint(line, &message).map(|hint| format!("\n  {hint}")).unwrap_or_default();
    let start = at.column().saturating_sub(1);
    let length = line.chars().skip(start).take_while(|letter| !letter.is_whitespace() && *letter != ':').count();
    let frame = semipure_grammar::frame(at.line() as u32, line, start..start + length);
    anyhow!("{}:{}:{}: {message}\n{frame}{hint}", path.display(), at.line(), at.column())
}

/// The way out of the slips that YAML's own words do not explain.
fn hint(line: &str, message: &str) -> Option<&'static str> {
    Some(match line {
        _ if line.starts_with('\t') => "YAML is indented with spaces, not tabs",
        _ if line.contains('\u{a0}') => "this line has a no-break space; type a plain one",
        _ if message.contains("expected a sequence") => "write a list, as in [a, b]",
        _ if message.contains("unit value") => "give a value, or take the key out",
        _ if line.contains('"') && line.contains('\\') => {
            "in double quotes a backslash is an escape; write / or use single quotes"
        }
        _ if line.contains('*') && message.contains("alphabetic") => "put quotes around a glob that starts with *",
        _ => return None,
    })
}
