//! The fields that an exhaustive test does not list, and that its CTRL test must therefore find unchanged.

use rustc_hash::FxHashSet;
use semipure_runtime::FunctionId;
use semipure_runtime::ir::{Argument, Instruction, Place, Program, Step};
use semipure_translator::Translation;

use crate::suite::Reference;

#[derive(Debug, Default)]
pub(crate) struct Unlisted {
    /// Each with whether it changed all the same, which fails the test.
    subjects: Vec<(Box<str>, bool)>,
    /// What the names in them stand for.
    pub names: Vec<(String, Reference)>,
}

impl Unlisted {
    pub fn add(&mut self, subject: &str, is_changed: bool) {
        self.subjects.push((subject.into(), is_changed));
    }

    pub fn subjects(&self) -> impl Iterator<Item = &str> {
        self.subjects.iter().map(|(subject, _)| &**subject)
    }

    /// Keeps the fields that the `executed` functions write on some path. No platform can change the others,
    /// and an object may have hundreds.
    pub fn at_risk(mut self, translation: &Translation, executed: impl Iterator<Item = FunctionId>) -> Unlisted {
        if self.subjects.is_empty() {
            return self;
        }
        // A constructor writes the fields of its new object.
        let functions = executed.filter(|id| !translation.project().is_constructor(*id));
        let places = functions.flat_map(|id| translation.function(id).instructions()).flat_map(written_places);
        let mut written = FxHashSet::default();
        for step in places.flat_map(|place| &place.path) {
            if let Step::Field(name) = step {
                written.insert(&**name);
            }
        }
        let is_written = |subject: &str| {
            let mut names = subject.split('.').skip(1).filter_map(|rest| rest.split([' ', '[', ')', ',']).next());
            names.any(|name| written.contains(name))
        };
        self.subjects.retain(|(subject, is_changed)| *is_changed || is_written(subject));
        self.subjects.shrink_to_fit();
        self
    }
}

fn written_places(instruction: &Instruction) -> Vec<&Place> {
    match instruction {
        Instruction::Store { place, .. } | Instruction::Update { place, .. } | Instruction::Increment { place, .. } => {
            vec![place]
        }
        Instruction::Call { arguments, .. } => {
            arguments.iter().filter_map(|it| if let Argument::Place(place) = it { Some(place) } else { None }).collect()
        }
        _ => Vec::new(),
    }
}
