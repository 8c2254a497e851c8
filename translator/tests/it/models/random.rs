//! The generator makes up both arguments and answers. A model that faulted on them would look like a bug in the user's code.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use semipure_purify::{Project, World};
use semipure_runtime::builtins::{self, Behaviour, Builtin, Family};
use semipure_runtime::convert::convert;
use semipure_runtime::{Context, FunctionId, GlobalId, Limits, Machine, TraceLevel, Tracker, Type, Value};
use semipure_translator::Translation;

use crate::translate;

const TEXTS: &[&str] = &[
    "",
    "a",
    "a.b",
    "a.",
    ".",
    ":",
    "*",
    "a*.**",
    "{a,b}",
    "}{",
    "[",
    "System1:a",
    "x:a.b:_online.._value",
    "pump.on",
    "pump.on:_alert_hdl.._type",
    "it's \"on\"",
    "/",
    "a/b",
    "r",
    "w+",
    "text",
    "items",
    "position",
    "appendLine",
    "%d %",
    "%[",
    "x\ny=1",
    "SELECT 'a' FROM '*'",
];

fn made_up(random: &mut ChaCha8Rng, ty: Type) -> Value {
    match ty {
        Type::Dyn(element) => {
            let length = random.random_range(0..3);
            Value::list(ty, (0..length).map(|_| made_up(random, *element)).collect())
        }
        Type::Any | Type::Mixed => {
            let ty = *[Type::String, Type::String, Type::Int].choose(random).unwrap();
            made_up(random, ty)
        }
        Type::String => (*TEXTS.choose(random).unwrap()).into(),
        _ => convert(&mut Context::default(), &random.random_range(-1..3).into(), ty).unwrap_or(Value::default_of(ty)),
    }
}

struct Inventor {
    random: ChaCha8Rng,
    /// A question that comes again must get the same answer.
    answered: Vec<Value>,
    trace_level: TraceLevel,
}

impl Tracker for Inventor {
    fn trace_level(&self) -> TraceLevel {
        self.trace_level
    }

    fn ask(&mut self, _: GlobalId, key: &Value, fallback: &Value) -> Option<Value> {
        let is_new = !self.answered.contains(key);
        self.answered.extend(is_new.then(|| key.clone()));
        Some(if is_new && self.random.random_ratio(1, 4) {
            made_up(&mut self.random, fallback.ty())
        } else {
            fallback.clone()
        })
    }
}

fn arguments(random: &mut ChaCha8Rng, row: &Builtin) -> Vec<Value> {
    let counts: Vec<_> = (0..=row.parameters.len() + 2 * row.repeated).filter(|count| row.accepts(*count)).collect();
    (0..*counts.choose(random).unwrap()).map(|position| made_up(random, row.parameter(position).unwrap().ty)).collect()
}

fn is_packed(project: &Project, model: FunctionId) -> bool {
    project.signature(model).parameters.last().is_some_and(|last| last.ty == Type::DYN_MIXED)
}

type Models = Vec<(&'static Builtin, FunctionId)>;

fn families(project: &Project) -> BTreeMap<Family, Models> {
    let mut families: BTreeMap<Family, Models> = BTreeMap::new();
    for row in builtins::all() {
        if let (Behaviour::Environment(family), Some(model)) = (&row.behaviour, project.model_of(row.name)) {
            families.entry(*family).or_default().push((row, model));
        }
    }
    families
}

/// What a dozen made-up calls of one family did.
#[derive(Debug, Default, PartialEq)]
struct Transcript {
    /// After each call: its result, its arguments and the world.
    states: Vec<Vec<Value>>,
    questions: Vec<Value>,
    fault: Option<String>,
}

fn play(translation: &Translation, family: Family, models: &Models, seed: u64, trace_level: TraceLevel) -> Transcript {
    let (project, mut random) = (translation.project(), ChaCha8Rng::seed_from_u64(seed));
    let mut inventor = Inventor { random: ChaCha8Rng::seed_from_u64(!seed), answered: Vec::new(), trace_level };
    let mut machine = Machine::new(translation, Limits::TEST).tracked_by(&mut inventor);
    let world = machine.global(project.world_of(family)).unwrap();
    let mut transcript = Transcript::default();
    for (row, model) in (0..12).map(|_| models.choose(&mut random).unwrap()).collect::<Vec<_>>() {
        let mut given = arguments(&mut random, row);
        let shown = format!("{}{:?}", row.name, given.iter().map(semipure_runtime::format::plain).collect::<Vec<_>>());
        if is_packed(project, *model) {
            given = vec![machine.variable(Value::list(Type::DYN_MIXED, given), Type::DYN_MIXED)];
        }
        given.insert(0, world.clone());
        match machine.call(*model, given.clone()) {
            Ok(result) => {
                transcript.states.push([&result].into_iter().chain(&given).map(|it| machine.value_of(it)).collect())
            }
            Err(raised) => {
                transcript.fault = Some(format!("seed {seed}, {shown}: {}", raised.fault));
                break;
            }
        }
    }
    drop(machine);
    Transcript { questions: inventor.answered, ..transcript }
}

#[test]
fn no_model_faults_on_made_up_calls() {
    let translation = translate("", World::Open);
    let families = families(translation.project());
    let fault = |(seed, (family, models)): (u64, (&Family, _))| {
        play(&translation, *family, models, seed, TraceLevel::Tagged).fault
    };
    let faults: Vec<_> = (0..1500).zip(families.iter().cycle()).filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A tracker that hears of everything makes the machine run the models' CTRL.
#[test]
fn the_shortcuts_do_what_the_models_do() {
    let translation = translate("", World::Open);
    let families = families(translation.project());
    for (seed, (family, models)) in (0..1500).zip(families.iter().cycle()) {
        let played = |trace_level| play(&translation, *family, models, seed, trace_level);
        assert_eq!(played(TraceLevel::Tagged), played(TraceLevel::Everything), "seed {seed}");
    }
}
