//! Which function of the current source each old one has become.
//!
//! A function that is still in its file under its name has stayed. Each other one is looked for among the functions that
//! no old one names, in passes from the strongest evidence to the weakest. A pass takes a pair only if each is clearly the
//! other's best, and what it takes is evidence for the next.

mod evidence;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use semipure_purify::Origin;
use semipure_runtime::{FunctionId, Type};

use self::evidence::{member_likeness, weight};
use super::described::{Described, Scope, nearness};
use super::outline::{Outline, is_name};
use super::renames::{OldNames, Renames, is_any_member};
use crate::config::Renaming;
use crate::workspace::Workspace;

/// A pair is taken if its score reaches the `floor`, and leads all other pairs of either side by the `lead`.
#[derive(Clone, Copy)]
struct Bar {
    floor: f64,
    lead: f64,
}

/// Where the name or the shape is the same, any lead decides between copies.
const ANY_LEAD: Bar = Bar { floor: 0.0, lead: 0.001 };
const SURE: Bar = Bar { floor: 0.8, lead: 0.15 };
/// The score of a class is a mean over its members, and so varies less.
const SURE_SCOPE: Bar = Bar { floor: 0.8, lead: 0.05 };

pub struct Matching {
    /// For each old function, what it is now.
    pub functions: Vec<Option<FunctionId>>,
    /// For old functions without a match, by their positions, what they may have become. The likeliest comes first.
    pub guesses: BTreeMap<usize, Vec<Guess>>,
    /// The old methods whose class now inherits a method of that name.
    pub inherited: BTreeSet<usize>,
    /// The functions whose own tokens are known to have changed, with their old outlines.
    pub edited: FxHashMap<FunctionId, Outline>,
    pub renames: Renames,
}

#[derive(Clone, Copy)]
pub struct Guess {
    pub function: FunctionId,
    /// Whether its name, its text or its callers speak for it, and not only its place and its types.
    pub is_likely: bool,
}

struct Matcher<'m> {
    workspace: &'m Workspace,
    old: &'m [Described],
    old_names: OldNames<'m>,
    result: Matching,
    /// The old functions that are still looked for.
    gone: BTreeSet<usize>,
    /// The current functions that no old one has taken.
    free: BTreeMap<FunctionId, Described>,
    /// The pairs of files, and of classes or scripts, between which something has moved.
    files: BTreeSet<(&'m str, String)>,
    scopes: BTreeSet<(Scope, Scope)>,
}

/// What is gone is looked for among the `candidates`. The user's `named` pairs come before all evidence.
pub fn match_functions(
    old: &[Described],
    workspace: &Workspace,
    candidates: &[FunctionId],
    named: &[Renaming],
) -> Result<Matching> {
    let project = workspace.project();
    let result = Matching {
        functions: vec![None; old.len()],
        guesses: BTreeMap::new(),
        inherited: BTreeSet::new(),
        edited: FxHashMap::default(),
        renames: Renames::default(),
    };
    let mut matcher = Matcher {
        workspace,
        old,
        old_names: OldNames::of(old),
        result,
        gone: BTreeSet::new(),
        free: BTreeMap::new(),
        files: BTreeSet::new(),
        scopes: BTreeSet::new(),
    };
    let in_place = |old: &Described| {
        let function = project.function_named(Origin::Repository, &old.path, &old.name)?;
        Some((function, Outline::of(project, function)))
    };
    for (position, found) in old.par_iter().map(in_place).collect::<Vec<_>>().into_iter().enumerate() {
        match found {
            Some((function, outline)) => matcher.record(position, function, outline.as_ref()),
            // In a file that does not parse, what seems to be gone may only be hidden.
            None if workspace.is_damaged(&old[position].path) => {}
            None => _ = matcher.gone.insert(position),
        }
    }
    if !matcher.gone.is_empty() || !named.is_empty() {
        matcher.look_for_the_gone(candidates, named)?;
    }
    Ok(matcher.result)
}

impl<'m> Matcher<'m> {
    fn look_for_the_gone(&mut self, candidates: &[FunctionId], named: &[Renaming]) -> Result<()> {
        let project = self.workspace.project();
        let describe = |function| (function, Described::of(project, function));
        self.free = candidates.par_iter().copied().map(describe).collect();
        let mut pairs = Vec::new();
        for renaming in named {
            pairs.extend(self.named_pair(renaming)?);
        }
        for function in self.result.functions.iter().flatten() {
            self.free.remove(function);
        }
        self.take(pairs);

        let by_name = |function: &Described| Some(function.name.clone());
        let by_shape = |function: &Described| function.shape().map(str::to_owned);
        self.pass(by_name, ANY_LEAD, |_, old, _, new| {
            if old.outline == new.outline { Some(nearness(&old.path, &new.path)) } else { None }
        });
        self.take_inherited();
        while !self.gone.is_empty() {
            let before = self.gone.len();
            self.pass(by_name, ANY_LEAD, Matcher::as_namesake);
            self.take_renamed_scopes();
            self.pass(by_shape, ANY_LEAD, Matcher::as_same_shape);
            if self.gone.len() == before {
                self.pass(|_| Some(String::new()), SURE, |matcher, old, _, new| Some(matcher.likeness(old, new)));
            }
            if self.gone.len() == before {
                break;
            }
        }
        self.result.guesses = self.gone.par_iter().map(|old| (*old, self.guesses(&self.old[*old]))).collect();
        Ok(())
    }

    /// A pair of plain names that are no function's is one of variables, types or members.
    fn named_pair(&mut self, Renaming { old, new }: &Renaming) -> Result<Option<(usize, FunctionId)>> {
        let project = self.workspace.project();
        let olds: Vec<_> = self.gone.iter().copied().filter(|gone| self.old[*gone].is_named(old)).collect();
        let news: Vec<_> = self.free.iter().filter(|(_, free)| free.is_named(new)).map(|(id, _)| *id).collect();
        let is_declared = || {
            let declares =
                |module| project.find_global(module, new).is_some() || project.find_type(module, new).is_some();
            is_any_member(project, new) || project.modules().any(|module| declares(module.id))
        };
        match (&olds[..], &news[..]) {
            ([old], [new]) => return Ok(Some((*old, *new))),
            ([], []) if is_name(old) && is_declared() => self.result.renames.add(old, new),
            (_, []) => bail!("--renamed {old}={new}: the source has nothing called `{new}`"),
            // An earlier command with this flag may have stored the tests at the new place already.
            ([], _) if self.old.iter().any(|stored| stored.is_named(new)) => {}
            ([], _) => bail!("--renamed {old}={new}: no function `{old}` is missing from its place"),
            _ => bail!("--renamed {old}={new}: several functions are called so; write each as FILE:NAME"),
        }
        Ok(None)
    }

    /// Takes the pairs with equal keys that clear the bar. `score` tells `None` for no match.
    fn pass(
        &mut self,
        key: impl Fn(&Described) -> Option<String>,
        Bar { floor, lead }: Bar,
        score: impl Fn(&Self, &Described, FunctionId, &Described) -> Option<f64> + Sync,
    ) {
        let mut groups: BTreeMap<String, (Vec<usize>, Vec<FunctionId>)> = BTreeMap::new();
        for (old, key) in self.gone.iter().filter_map(|old| Some((*old, key(&self.old[*old])?))) {
            groups.entry(key).or_default().0.push(old);
        }
        for (function, new) in &self.free {
            if let Some((_, news)) = key(new).and_then(|key| groups.get_mut(&key)) {
                news.push(*function);
            }
        }
        let scores_of = |(olds, news): &(Vec<usize>, Vec<FunctionId>), rank: usize| {
            let old = olds[rank];
            let scored = news.iter().enumerate().filter_map(|(new_rank, new)| {
                let described = &self.free[new];
                let score = score(self, &self.old[old], *new, described).filter(|score| *score >= floor - lead)?;
                // Equal functions that are all renamed in one place keep their order.
                let keeps_order = olds.len() == news.len() && rank == new_rank && self.old[old].path == described.path;
                Some((old, *new, if keeps_order { score + 0.01 } else { score }))
            });
            scored.collect::<Vec<_>>()
        };
        let rows: Vec<_> =
            groups.values().flat_map(|group| (0..group.0.len()).map(move |rank| (group, rank))).collect();
        let scores: Vec<_> = rows.into_par_iter().flat_map_iter(|(group, rank)| scores_of(group, rank)).collect();
        self.take(clear_winners(&scores, Bar { floor, lead }));
    }

    /// A call of a method that was pulled up into a base class still has a meaning.
    fn take_inherited(&mut self) {
        let project = self.workspace.project();
        let inherited = |old: &Described| {
            let mut files = [old.path.as_str()]
                .into_iter()
                .chain(self.files.iter().filter(|(from, _)| *from == old.path).map(|(_, to)| to.as_str()));
            let home = files.find_map(|path| project.modules_of(Origin::Repository, path).first())?;
            let Type::Class(class) = project.find_type(*home, old.class()?)? else { return None };
            let method = *project.class(class.id).methods.get(old.member_name())?;
            let module = project.module(method.module);
            let is_testable = module.origin == Origin::Repository && module.functions_with_body().contains(&method);
            if is_testable && project.class_of(method) != Some(class.id) { Some(method) } else { None }
        };
        let pairs: Vec<_> = self.gone.iter().filter_map(|old| Some((*old, inherited(&self.old[*old])?))).collect();
        for (old, function) in pairs {
            self.gone.remove(&old);
            self.free.remove(&function);
            self.result.inherited.insert(old);
            self.result.functions[old] = Some(function);
        }
    }

    /// Pairs a class or a panel's script that is gone as a whole with a new one, and then their members by name.
    fn take_renamed_scopes(&mut self) {
        let project = self.workspace.project();
        let (mut olds, mut news) = (BTreeMap::<Scope, Vec<usize>>::new(), BTreeMap::<Scope, Vec<FunctionId>>::new());
        self.gone.iter().for_each(|old| olds.entry(self.old[*old].scope()).or_default().push(*old));
        self.free.iter().for_each(|(function, new)| news.entry(new.scope()).or_default().push(*function));
        for (old, function) in self.old.iter().zip(&self.result.functions) {
            if let Some(function) = function {
                olds.remove(&old.scope());
                let (path, name) = crate::workspace::place(project, *function);
                news.remove(&Described { path: path.to_owned(), name, signature: None, outline: None }.scope());
            }
        }
        let mut scores = Vec::new();
        for (from, members) in olds.iter().filter(|((_, container), _)| !container.is_empty()) {
            let first = &self.old[members[0]];
            for (to, others) in
                news.iter().filter(|(_, others)| self.free[&others[0]].class().is_some() == first.class().is_some())
            {
                let best = |old: &usize| {
                    others.iter().map(|new| member_likeness(&self.old[*old], &self.free[new])).fold(0.0, f64::max)
                };
                let shared = members.iter().map(best).sum::<f64>() / members.len().max(others.len() / 2) as f64;
                let other = &self.free[&others[0]];
                let is_used_so =
                    first.class().zip(other.class()).is_some_and(|(old, new)| self.result.renames.has(old, new));
                scores.push((
                    from,
                    to,
                    shared + weight(self.is_same_file(first, other), 0.25) + weight(is_used_so, 0.5),
                ));
            }
        }
        for (from, to) in clear_winners(&scores, SURE_SCOPE) {
            self.scopes.insert((from.clone(), to.clone()));
        }
        let by_member = |function: &Described| Some(function.member_name().to_owned());
        self.pass(
            by_member,
            ANY_LEAD,
            |matcher, old, _, new| if matcher.is_same_scope(old, new) { Some(1.0) } else { None },
        );
    }

    fn take(&mut self, pairs: Vec<(usize, FunctionId)>) {
        for (position, function) in pairs {
            let new = self.free.remove(&function).unwrap_or_else(|| Described::of(self.workspace.project(), function));
            let old = &self.old[position];
            self.gone.remove(&position);
            self.files.insert((&old.path, new.path.clone()));
            self.result.renames.add(old.own_name(), new.own_name());
            if self.scopes.contains(&(old.scope(), new.scope()))
                && let Some((before, after)) = old.class().zip(new.class())
            {
                self.result.renames.add(before, after);
            }
            self.record(position, function, new.outline.as_ref());
        }
    }

    fn record(&mut self, position: usize, function: FunctionId, outline: Option<&Outline>) {
        let old = &self.old[position];
        self.result.functions[position] = Some(function);
        if let Some((before, after)) = old.outline.as_ref().zip(outline)
            && before != after
        {
            self.result.edited.insert(function, before.clone());
            self.old_names.learn(&mut self.result.renames, old, after, self.workspace.project(), function);
        }
    }
}

fn clear_winners<A: Copy + Ord, B: Copy + Ord>(scores: &[(A, B, f64)], Bar { floor, lead }: Bar) -> Vec<(A, B)> {
    let (mut rows, mut columns) = (BTreeMap::<A, Vec<f64>>::new(), BTreeMap::<B, Vec<f64>>::new());
    for (old, new, score) in scores {
        rows.entry(*old).or_default().push(*score);
        columns.entry(*new).or_default().push(*score);
    }
    let leads = |score: f64, all: &[f64]| all.iter().filter(|other| **other > score - lead).take(2).count() == 1;
    let winners = scores
        .iter()
        .filter(|(old, new, score)| *score >= floor && leads(*score, &rows[old]) && leads(*score, &columns[new]));
    winners.map(|(old, new, _)| (*old, *new)).collect()
}
