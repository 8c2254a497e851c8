//! How scripts get to WinCC OA and their results come back: through a runner, or by hand.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use semipure_oracle::native::{Log, Runner, Session, THROWAWAY_PROJECT};
use semipure_oracle::render::TestFile;

use super::{Attempt, ByHand, project};
use crate::config::{self, Config};
use crate::store::Output;
use crate::text::counted;
use crate::workspace::Workspace;

const DEFAULT_TIME_LIMIT: u32 = 30;
/// A runner whose command names `{config}` gets a project of its own in this part of the output folder.
const PROJECT: &str = "project";

/// Gives a session whose scripts go to `output`.
pub(super) fn connect<'o>(
    workspace: &Workspace,
    by_hand: &ByHand,
    test_files: &[TestFile],
    output: &'o mut Output,
) -> Result<Session<'o>> {
    let (config, out) = (&workspace.repository.config, workspace.out());
    let writer = |output: &'o mut Output, folder: String| {
        Box::new(move |path: &str, text: &str| {
            output.write(&format!("{folder}{path}"), text).map_err(|error| format!("{error:#}"))
        })
    };
    if by_hand.is_given() || config.runner.command.is_empty() {
        let log = by_hand.read_logs()?;
        for line in log.syntax_errors() {
            workspace.host().warn(format_args!("the log tells of a script that did not load: {line}"));
        }
        return Ok(Session::by_hand(out, writer(output, String::new()), log)?);
    }
    let mut runner = runner(config)?;
    if !runner.arguments.iter().any(|argument| argument.contains("{config}")) {
        return Ok(Session::with_runner(out, writer(output, String::new()), runner)?);
    }
    let folder = std::path::absolute(out.join(PROJECT))?;
    let text = project::config(workspace, &installation(&runner.program)?, &folder)?;
    output.write(&format!("{PROJECT}/{}", project::CONFIG), text)?;
    for (path, file) in project::libraries(workspace, test_files) {
        output.write(&format!("{PROJECT}/{path}"), project::read(&file)?)?;
    }
    output.remove_stale(&format!("{PROJECT}/"))?;
    fs::create_dir_all(folder.join("log")).with_context(|| format!("cannot write in {}", folder.display()))?;
    let config_file = folder.join(project::CONFIG).display().to_string();
    runner.arguments.iter_mut().for_each(|argument| *argument = argument.replace("{config}", &config_file));
    Ok(Session::with_runner(&folder, writer(output, format!("{PROJECT}/")), runner)?)
}

impl ByHand {
    /// Fails on logs without any result.
    pub(super) fn read_logs(&self) -> Result<Log> {
        let mut log = Log::default();
        for path in &self.logs {
            log.read(&fs::read(path).with_context(|| format!("cannot read the log {}", path.display()))?);
        }
        ensure!(
            !log.has_refusal(),
            "the probes of the models refused to start, as their project is not the stand-alone {THROWAWAY_PROJECT}"
        );
        let Some(last) = self.logs.last().filter(|_| !log.has_results()) else { return Ok(log) };
        let ending = match log.last_lines() {
            [] => "it is empty".to_owned(),
            lines => format!("its last lines are:\n  {}", lines.join("\n  ")),
        };
        bail!(
            "the log {} holds nothing from a script of semipure's. Results go to log/WCCOActrlN.log, or with \
             `-log +stderr` to stderr, and never to PVSS_II.log; {ending}",
            last.display()
        )
    }
}

fn runner(config: &Config) -> Result<Runner> {
    let config::Runner { command, time_limit, .. } = &config.runner;
    let [program, arguments @ ..] = command.as_slice() else { bail!("runner.command is empty") };
    ensure!(
        arguments.iter().any(|argument| argument.contains("{script}")),
        "no argument of runner.command has \"{{script}}\", so it cannot know what to run"
    );
    // A bare name is looked up in PATH, and a relative path starts at pipeline.yaml.
    let program = if program.contains(['/', '\\']) { config.resolve(Path::new(program)) } else { program.into() };
    let time_limit = Duration::from_secs(time_limit.map_or(DEFAULT_TIME_LIMIT, NonZeroU32::get).into());
    Ok(Runner { program, arguments: arguments.to_vec(), time_limit })
}

/// Gives the folder above the `bin` that holds the program.
fn installation(program: &Path) -> Result<PathBuf> {
    let found = which::which_in(program, env::var_os("PATH"), ".");
    let found = found.with_context(|| format!("cannot find the runner {}; see runner.command", program.display()))?;
    let folder = found.ancestors().nth(2).with_context(|| format!("{} is in no installation", found.display()))?;
    Ok(folder.to_owned())
}

/// Tells what is left to run by hand. Without `--by-hand` or a log, that there is no runner is an error.
pub(super) fn hand_over<T>(result: Option<T>, scripts: &[PathBuf], by_hand: &ByHand, how: &str) -> Result<Attempt<T>> {
    let Some(first) = scripts.first() else { return Ok(Attempt { result, steps: None }) };
    let steps = format!(
        "run {} {how}, starting with {}, and repeat this command with --import LOG for each log so far",
        counted(scripts.len(), "script"),
        first.display()
    );
    ensure!(by_hand.is_given(), "pipeline.yaml has no runner.command; add one, or use `semipure bundle`, or {steps}");
    Ok(Attempt { result, steps: Some(steps) })
}
