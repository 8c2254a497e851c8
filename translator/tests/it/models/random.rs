//! The generator makes up both arguments and answers. A model that faulted on them would look like a bug in the user's code.

use std::collections::{BTreeMap, HashSet};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use semipure_purify::{Project, World};
use semipure_runtime::builtins::{self, Behaviour, Builtin, Family};
use semipure_runtime::convert::convert;
use semipure_runtime::{Context, FunctionId, GlobalId, Limits, Machine, Tracker, Type, Value};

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

/// Has the keys that it has answered, since a question that comes again must get the same answer.
struct Inventor(ChaCha8Rng, HashSet<Value>);

impl Tracker for Inventor {
    fn ask(&mut self, _: GlobalId, key: &Value, fallback: &Value) -> Option<Value> {
        Some(if self.1.insert(key.clone()) && self.0.random_ratio(1, 4) {
            made_up(&mut self.0, fallback.ty())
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

#[test]
fn no_model_faults_on_made_up_calls() {
    let translation = translate("", World::Open);
    let project = translation.project();
    let modelled = builtins::all().iter().filter_map(|row| match row.behaviour {
        Behaviour::Environment(family) => Some((family, row, project.model_of(row.name)?)),
        _ => None,
    });
    let mut families: BTreeMap<Family, Vec<_>> = BTreeMap::new();
    modelled.for_each(|(family, row, model)| families.entry(family).or_default().push((row, model)));

    let mut faults = BTreeMap::new();
    for (seed, (family, models)) in (0..1500).zip(families.iter().cycle()) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut inventor = Inventor(ChaCha8Rng::seed_from_u64(!seed), HashSet::new());
        let mut machine = Machine::new(&translation, Limits::TEST).tracked_by(&mut inventor);
        let world = machine.global(project.world_of(*family)).unwrap();
        for (row, model) in (0..12).map(|_| models.choose(&mut random).unwrap()).collect::<Vec<_>>() {
            let mut given = arguments(&mut random, row);
            let shown = format!("{:?}", given.iter().map(semipure_runtime::format::plain).collect::<Vec<_>>());
            if is_packed(project, *model) {
                given = vec![machine.variable(Value::list(Type::DYN_MIXED, given), Type::DYN_MIXED)];
            }
            given.insert(0, world.clone());
            if let Err(raised) = machine.call(*model, given) {
                faults.entry(row.name).or_insert(format!("seed {seed}, {shown}: {}", raised.fault));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
