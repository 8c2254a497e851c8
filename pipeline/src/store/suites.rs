//! The stored suites, one for each source file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use semipure_oracle::suite::{FunctionTests, Suite};
use semipure_purify::{Origin, Project};
use semipure_runtime::FunctionId;

use super::conflicts;
use super::layout::{self, Layout};
use super::notes::files;
use super::output::{Output, SUITE_FOLDER};
use crate::workspace::place;

/// The suites of an output folder, by the paths of their source files.
#[derive(Default)]
pub struct Suites {
    pub current: BTreeMap<String, Suite>,
    on_disk: BTreeMap<String, OnDisk>,
    /// The files that a merge in git left unreadable, and that hold the tests of both branches now.
    pub merged: BTreeSet<String>,
    /// The old and new names that were put into tests.
    pub renamed: BTreeSet<(String, String)>,
    /// For the files that functions left or entered, what stands for their text on disk.
    layouts: BTreeMap<String, Layout>,
    /// Texts with comments that found no place, each after the file to keep it beside.
    homeless: Vec<(String, String)>,
}

#[derive(Clone)]
struct OnDisk {
    text: String,
    /// A digest of what the text says, by which a change is noticed without a second copy of all tests.
    content: String,
}

/// What becomes of the file of a suite that changed.
enum Update {
    Write(String),
    /// The user's layout, which is the second text, cannot be kept.
    Supplant(String, String),
    Remove,
}

impl Suites {
    /// Refuses a file that a merge in git left unreadable.
    pub fn read(out: &Path) -> Result<Suites> {
        let suites = Suites::read_healing(out)?;
        if let Some(source) = suites.merged.first() {
            let file = out.join(suite_path(source));
            bail!(
                "the suite {} has conflict markers, or a name that is there twice; `semipure run` mends what a merge left",
                file.display()
            );
        }
        Ok(suites)
    }

    /// Joins the two sides of each such file.
    pub fn read_healing(out: &Path) -> Result<Suites> {
        let read = |(source, file): (String, PathBuf)| {
            let mut one = Suites::default();
            let read = fs::read(&file).map_err(Into::into).and_then(|bytes| one.add_file(source, &bytes));
            read.map(|()| one).with_context(|| format!("cannot read the suite {}", file.display()))
        };
        let files = files(&out.join(SUITE_FOLDER), ".yaml")?;
        let mut all = Suites::default();
        for one in files.into_par_iter().with_max_len(1).map(read).collect::<Vec<_>>() {
            let one = one?;
            all.current.extend(one.current);
            all.on_disk.extend(one.on_disk);
            all.merged.extend(one.merged);
            all.layouts.extend(one.layouts);
            all.homeless.extend(one.homeless);
        }
        Ok(all)
    }

    fn add_file(&mut self, source: String, bytes: &[u8]) -> Result<()> {
        // A checkout may change the ends of lines, which is no layout of the user's.
        let text = semipure_grammar::decode(bytes)?.replace("\r\n", "\n");
        let (suite, content) = match Suite::parse(&text) {
            Ok(suite) => {
                let content = suite.digest();
                (suite, content)
            }
            Err(error) if conflicts::is_left_by_merge(&text, &error) => (self.heal(&source, &text)?, String::new()),
            Err(error) => return Err(error.into()),
        };
        self.on_disk.insert(source.clone(), OnDisk { text, content });
        self.current.insert(source, suite);
        Ok(())
    }

    fn heal(&mut self, source: &str, text: &str) -> Result<Suite> {
        let texts = conflicts::sides(text);
        let sides = texts.iter().map(|text| conflicts::read_side(text)).collect::<Result<Vec<_>>>();
        let sides =
            sides.context("a side of its conflict is no suite; take one with `git checkout --ours`, and run again")?;
        let mut layout = Layout::default();
        for side in texts.iter().zip(&sides).rev().filter_map(|(text, suite)| Layout::of(text, suite)) {
            layout.head = side.head;
            layout.blocks.extend(side.blocks.into_iter().filter(|(_, block)| layout::comments(block).next().is_some()));
        }
        let suite = conflicts::joined(&sides);
        let kept = layout.text_for(&suite);
        if layout::comments(text).any(|comment| !kept.contains(comment.trim())) {
            self.homeless.push((source.to_owned(), text.to_owned()));
        }
        self.layouts.insert(source.to_owned(), layout);
        self.merged.insert(source.to_owned());
        Ok(suite)
    }

    /// The paths of the source files that have a suite.
    pub fn sources(&self) -> Vec<String> {
        self.current.keys().cloned().collect()
    }

    /// Each stored function after the path of its source file.
    pub fn functions(&self) -> impl Iterator<Item = (&str, &FunctionTests)> {
        self.current.iter().flat_map(|(path, suite)| suite.functions.iter().map(move |stored| (path.as_str(), stored)))
    }

    pub fn of(&self, project: &Project, function: FunctionId) -> Option<&FunctionTests> {
        let (path, name) = place(project, function);
        self.current.get(path)?.function(&name)
    }

    pub fn function_mut(&mut self, path: &str, name: &str) -> Option<&mut FunctionTests> {
        self.current.get_mut(path)?.functions.iter_mut().find(|stored| stored.name == name)
    }

    /// Gives a function's entry. A new one goes where the function is in the source, and the others stay where they are.
    pub fn entry(&mut self, project: &Project, function: FunctionId) -> &mut FunctionTests {
        let (path, name) = place(project, function);
        let suite = self.current.entry(path.to_owned()).or_insert_with(|| Suite::new(Vec::new()));
        let position = suite.functions.iter().position(|stored| stored.name == name).unwrap_or_else(|| {
            let order = |id: FunctionId| (id.module, project.module(id.module).function_line(id.index));
            let is_before = |stored: &FunctionTests| {
                project
                    .function_named(Origin::Repository, path, &stored.name)
                    .is_some_and(|other| order(other) <= order(function))
            };
            let position = suite.functions.iter().rposition(is_before).map_or(0, |last| last + 1);
            suite.functions.insert(position, FunctionTests { name, signature: None, tests: Vec::new() });
            position
        });
        &mut suite.functions[position]
    }

    /// Makes an entry, with its comments, that of `function`. If that has tests already, these are added to them.
    pub fn move_function(&mut self, (from, old_name): (&str, &str), project: &Project, function: FunctionId) {
        let (to, name) = place(project, function);
        let is_taken = self.of(project, function).is_some();
        let block = self.layout(from).blocks.remove(old_name);
        self.layout(to);
        let Some(suite) = self.current.get_mut(from) else { return };
        let Some(position) = suite.functions.iter().position(|stored| stored.name == old_name) else { return };
        let code = suite.code(old_name).map(str::to_owned);
        let moved = FunctionTests { name: name.clone(), ..suite.functions.remove(position) };
        if is_taken {
            let tests = &mut self.entry(project, function).tests;
            moved.tests.into_iter().for_each(|case| conflicts::add_test(tests, case));
            let commented = block.filter(|block| layout::comments(block).next().is_some());
            self.homeless.extend(commented.map(|block| (to.to_owned(), block)));
        } else {
            if from == to {
                suite.functions.insert(position, moved);
            } else {
                *self.entry(project, function) = moved;
            }
            self.current.entry(to.to_owned()).and_modify(|suite| suite.set_code(&name, code));
            self.layout(to).blocks.extend(block.map(|block| (name, block)));
        }
        if self.current[from].functions.is_empty() {
            let head = std::mem::take(&mut self.layout(from).head);
            self.layout(to).head += &head;
        }
    }

    /// The entries that are just as we wrote them have no blocks.
    fn layout(&mut self, source: &str) -> &mut Layout {
        self.layouts.entry(source.to_owned()).or_insert_with(|| {
            let Some((text, Ok(suite))) = self.on_disk.get(source).map(|old| (&old.text, Suite::parse(&old.text)))
            else {
                return Layout::default();
            };
            let ours = Layout::of(&suite.text(), &suite).unwrap_or_default();
            let Some(mut layout) = Layout::of(text, &suite) else {
                self.homeless.push((source.to_owned(), text.clone()));
                return Layout::default();
            };
            layout.blocks.retain(|name, block| ours.blocks.get(name) != Some(block));
            layout
        })
    }

    /// Takes over one suite of another folder. The comments of both are kept.
    pub fn adopt(&mut self, other: &Suites, source: &str, output: &Output) -> Result<()> {
        let Some((suite, theirs)) = other.current.get(source).zip(other.on_disk.get(source)) else { return Ok(()) };
        self.current.insert(source.to_owned(), suite.clone());
        let ours = self.on_disk.get(source).map_or("", |ours| &ours.text);
        let has_more = |one: &str, other: &str| layout::comments(one).any(|comment| !other.contains(comment.trim()));
        if self.layouts.contains_key(source) || has_more(ours, &theirs.text) {
            if !self.layouts.contains_key(source) && has_more(&theirs.text, ours) {
                self.homeless.push((source.to_owned(), theirs.text.clone()));
            }
            return Ok(());
        }
        self.on_disk.insert(source.to_owned(), theirs.clone());
        output.replace(&suite_path(source), theirs.text.as_bytes())
    }

    /// Writes those that changed, keeping the user's comments.
    pub fn write(&mut self, output: &Output) -> Result<()> {
        for (source, text) in std::mem::take(&mut self.homeless) {
            set_aside(output, &suite_path(&source), &text)?;
        }
        let update = |(source, suite): (&String, &Suite)| Some((source.clone(), self.update(source, suite)?));
        let mut updates: Vec<_> = self.current.par_iter().filter_map(update).collect();
        // A kill between two files must not lose a function that moved, so those that grow come first.
        updates.sort_by_key(|(source, update)| match update {
            Update::Write(text) | Update::Supplant(text, _) => {
                text.len() < self.on_disk.get(source).map_or(0, |old| old.text.len())
            }
            Update::Remove => true,
        });
        for (source, update) in updates {
            let path = suite_path(&source);
            if let Update::Supplant(_, earlier) = &update {
                set_aside(output, &path, earlier)?;
            }
            if let Update::Write(text) | Update::Supplant(text, _) = update {
                output.replace(&path, text.as_bytes())?;
                let content = self.current[&source].digest();
                self.on_disk.insert(source, OnDisk { text, content });
            } else {
                output.remove(&path)?;
                self.on_disk.remove(&source);
            }
        }
        self.layouts.clear();
        Ok(())
    }

    /// Gives the text of each suite as it was last written, which takes a quarter of the memory.
    pub fn into_texts(self) -> BTreeMap<String, String> {
        self.on_disk.into_iter().map(|(source, on_disk)| (source, on_disk.text)).collect()
    }

    fn update(&self, source: &str, suite: &Suite) -> Option<Update> {
        let on_disk = self.on_disk.get(source);
        if on_disk.map_or(suite.functions.is_empty(), |old| old.content == suite.digest()) {
            return None;
        }
        let earlier = match (self.layouts.get(source), on_disk) {
            (Some(layout), _) => layout.text_for(suite),
            (None, Some(old)) => old.text.clone(),
            (None, None) => return Some(Update::Write(suite.text())),
        };
        if suite.functions.is_empty() && layout::comments(&earlier).next().is_none() {
            return Some(Update::Remove);
        }
        Some(match layout::edited(suite, &earlier, &self.renamed) {
            Some(text) => Update::Write(text),
            None => Update::Supplant(suite.text(), earlier),
        })
    }
}

pub fn suite_path(source: &str) -> String {
    format!("{SUITE_FOLDER}/{source}.yaml")
}

fn set_aside(output: &Output, path: &str, text: &str) -> Result<()> {
    let copy = output.set_aside(path, text.as_bytes())?;
    output.host.warn(format_args!("{path} keeps its tests and loses its own layout; the earlier text is in {copy}"));
    Ok(())
}
