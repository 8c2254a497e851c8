//! From the suites to the CTRL in the output folder: twins and rendered tests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use semipure_oracle::Replay;
use semipure_oracle::render::{self, Renderer, Rendering, Role, Style, Template, TestFile, Verified};
use semipure_oracle::suite::{Case, FunctionTests};
use semipure_report::{DroppedTest, Finding, Location};
use semipure_runtime::ModuleId;

use crate::findings::{Findings, Group};
use crate::host::Activity;
use crate::replay::{Checked, Replayed, Standing};
use crate::store::{Notes, Output};
use crate::text::counted;
use crate::workspace::{BUILD, Workspace, place};

const VERIFIED: Notes = Notes("verified");
const VERIFIED_FILE: &str = "scripts";

pub fn template(workspace: &Workspace) -> Result<Template> {
    let config = &workspace.repository.config;
    let style =
        if config.names_style || workspace.project().version().has_oatest() { config.style } else { Style::Plain };
    let Some(folder) = config.templates.as_ref().map(|folder| config.resolve(folder)) else {
        return Template::new(style, None).map_err(|error| anyhow!(error));
    };
    let file = folder.join(style.file_name());
    let bytes = fs::read(&file).with_context(|| format!("cannot read the template {}", file.display()))?;
    let text = semipure_grammar::decode(&bytes).with_context(|| file.display().to_string())?;
    Template::new(style, Some(&text)).map_err(|error| anyhow!("{}: {error}", file.display()))
}

/// With `--since`, a folder that has no CTRL tests to keep up to date, as in a fresh clone, gets those of the selected files.
pub fn renders_everything(workspace: &Workspace) -> bool {
    workspace.narrowing.is_none()
        || workspace.repository.config.commit_ctrl_tests
        || workspace.out().join(VERIFIED.0).exists()
}

/// Writes the CTRL files, and tells the tests that were left out. Each file of tests goes to `on_file`.
pub fn write_scripts(
    workspace: &Workspace,
    template: &Template,
    checked: &[Checked],
    findings: &Findings,
    output: &mut Output,
    mut on_file: impl FnMut(TestFile),
) -> Result<Vec<DroppedTest>> {
    let roots = named_modules(workspace, checked.iter().map(|function| (function.path, function.stored)).collect());
    let mut dropped = Vec::new();
    let rest = write_in_parts(workspace, template, roots, findings, output, &mut on_file, |publisher| {
        publisher.write_stored(checked).map(|left_out| dropped = left_out)
    })?;
    Ok([dropped, rest].concat())
}

/// Gives the modules that these stored tests name, each of which needs a twin.
pub fn named_modules(workspace: &Workspace, functions: Vec<(&str, &FunctionTests)>) -> BTreeSet<ModuleId> {
    let project = workspace.project();
    let named = |(path, stored): (&str, &FunctionTests)| match Standing::of(project, path, stored) {
        Standing::Present(id) => {
            stored.tests.iter().flat_map(|case| render::named_modules(project, id, case)).collect()
        }
        _ => BTreeSet::new(),
    };
    functions.into_par_iter().flat_map_iter(named).collect()
}

/// Writes the libraries, the tests of findings, and the stored tests that `write_stored` gives to the publisher.
/// It tells the tests of findings that were left out.
pub fn write_in_parts(
    workspace: &Workspace,
    template: &Template,
    mut roots: BTreeSet<ModuleId>,
    findings: &Findings,
    output: &mut Output,
    on_file: &mut dyn FnMut(TestFile),
    write_stored: impl FnOnce(&mut Publisher) -> Result<()>,
) -> Result<Vec<DroppedTest>> {
    let is_whole = renders_everything(workspace);
    let groups = findings.selected.iter().chain(findings.unselected.iter().filter(|_| is_whole));
    let likely: Vec<_> = groups.filter(|group| group.rank() >= Finding::LIKELY).collect();
    let failing: Vec<_> =
        likely.par_iter().with_max_len(4).filter_map(|group| failing_test(workspace, group)).collect();
    let failing =
        failing.iter().filter_map(|(case, replay, comment)| test(case, replay, vec![comment.clone()], Role::Finding));
    let failing: Vec<_> = failing.collect();
    roots.extend(
        failing.iter().flat_map(|it| render::named_modules(workspace.project(), it.scenario.call.function, it.case)),
    );

    let read = |path: &str| fs::read_to_string(workspace.out().join(path)).ok();
    let seals = VERIFIED.read(workspace.out()).remove(VERIFIED_FILE).unwrap_or_default();
    let earlier = Verified { build: BUILD, seals, read: &read };
    let guard = |path: &str, work: &mut dyn FnMut()| workspace.host().guard(Activity::Verifying.of_file(path), work);
    let renderer = Renderer::new(&workspace.translation, &workspace.sources.configs, roots, template, &earlier, guard);
    let mut publisher =
        Publisher { renderer, writer: Writer { workspace, output, on_file, verified: BTreeMap::new() } };

    publisher.renderer.libraries().try_for_each(|part| publisher.writer.write(part))?;
    // These few tests load code from everywhere, so they come before the report takes its memory.
    let dropped = publisher.write_tests(&failing)?;
    write_stored(&mut publisher)?;
    let Writer { output, verified, .. } = publisher.writer;
    output.remove_stale("scripts/")?;
    if is_whole {
        VERIFIED.write(output, &BTreeMap::from([(VERIFIED_FILE.to_owned(), verified)]))?;
    }
    Ok(dropped)
}

pub struct Publisher<'a> {
    renderer: Renderer<'a>,
    writer: Writer<'a>,
}

struct Writer<'a> {
    workspace: &'a Workspace,
    output: &'a mut Output,
    on_file: &'a mut dyn FnMut(TestFile),
    verified: BTreeMap<String, String>,
}

impl Publisher<'_> {
    /// Takes all the tests of some source files, and tells those that were left out.
    pub fn write_stored(&mut self, checked: &[Checked]) -> Result<Vec<DroppedTest>> {
        let stored = checked.iter().flat_map(|function| &function.tests).filter_map(|it| {
            let role = if it.replay.holds() && it.case.accepted.is_none() { Role::Holds } else { Role::Fails };
            test(it.case, &it.replay, comments(self.writer.workspace, it), role)
        });
        self.write_tests(&stored.collect::<Vec<_>>())
    }

    fn write_tests(&mut self, tests: &[render::Test]) -> Result<Vec<DroppedTest>> {
        let (workspace, mut left_out) = (self.writer.workspace, BTreeMap::new());
        for part in self.renderer.tests(tests) {
            let mut part = part.map_err(|error| anyhow!("the template fails: {error}"))?;
            left_out.append(&mut part.dropped);
            self.writer.write(part)?;
        }
        let dropped = |(position, reason): (usize, String)| {
            let (file, function) = place(workspace.project(), tests[position].scenario.call.function);
            DroppedTest { file: file.to_owned(), function, test: tests[position].case.name.clone(), reason }
        };
        Ok(left_out.into_iter().map(dropped).filter(|test| workspace.selects(&test.file)).collect())
    }
}

impl Writer<'_> {
    fn write(&mut self, part: Rendering) -> Result<()> {
        part.files.iter().try_for_each(|(path, text)| self.output.write(path, text))?;
        for (path, reason) in &part.withheld {
            let host = self.workspace.host();
            host.warn(format_args!("{path} is not written, as it could reach a live system: {reason}"));
        }
        part.sheets.into_iter().for_each(&mut self.on_file);
        self.verified.extend(part.verified);
        Ok(())
    }
}

fn test<'t>(case: &'t Case, replay: &'t Replay, comments: Vec<String>, role: Role) -> Option<render::Test<'t>> {
    Some(render::Test { case, scenario: replay.scenario.as_ref()?, footprint: &replay.footprint, comments, role })
}

/// With its comment. An endless loop gets none, as it would keep the rest of its file from running.
fn failing_test(workspace: &Workspace, group: &Group) -> Option<(Case, Replay, String)> {
    let shown = group.shown();
    let Location { file, line, .. } = shown.location(workspace.project());
    let witness = shown.witness.as_ref().filter(|_| shown.kind != "endless-loop")?;
    let name = format!("{}_at_line_{line}", shown.kind.replace('-', "_"));
    let case = Case { name, given: witness.given.clone()?, ..Case::default() };
    let replay = semipure_oracle::replay(&workspace.translation, witness.called, &case);
    Some((case, replay, format!("{file}:{line}: {}", shown.message)))
}

fn comments(workspace: &Workspace, test: &Replayed) -> Vec<String> {
    // A comment has at most three lines, and the last conditions are those that tell most.
    let room = if test.case.accepted.is_some() { 1 } else { 2 };
    let conditions = test.case.when.iter().skip(test.case.when.len().saturating_sub(room)).enumerate();
    let mut comments: Vec<_> =
        conditions.map(|(at, condition)| format!("{} {condition}", if at == 0 { "When" } else { " and" })).collect();
    comments.extend(test.rated.as_ref().map(|rated| {
        let score = &rated.score;
        let doubtful = if workspace.repository.config.confidence.is_doubtful(score.value) { "DOUBTFUL. " } else { "" };
        let weakest = score.weakest.as_ref().map(|class| format!(", weakest class: {class}")).unwrap_or_default();
        let cases = match rated.weakest_class() {
            Some((_, rating)) if rating.cases > 0 => {
                format!(", {} for its weakest class", counted(rating.cases, "case"))
            }
            _ => String::new(),
        };
        format!("{doubtful}Confidence {:.2} (evidence: {}{cases}){weakest}", score.value, rated.source())
    }));
    comments.extend(test.case.accepted.iter().map(|accepted| format!("Expects what `{}` gave.", accepted.from)));
    comments
}
