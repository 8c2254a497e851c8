//! From the calls that the scripts made to seeds of the search.

use rustc_hash::FxHashMap;
use semipure_oracle::suite::{Given, Input};
use semipure_runtime::{FunctionId, Value, format};

use super::observer::Call;
use super::{HandWritten, counterpart};
use crate::workspace::{CallsByHand, Workspace};

const MAX_INPUTS: usize = 40;
const MAX_CALLERS: usize = 8;

impl HandWritten {
    /// Lets the searches of the workspace start from the calls that these tests made.
    pub fn seed(&self, workspace: &Workspace) {
        let in_workspace = |function| counterpart(function, self.runner.project(), workspace.project());
        let mut all: FxHashMap<FunctionId, CallsByHand> = FxHashMap::default();
        for (function, calls) in self.runs.iter().flat_map(|run| &run.calls) {
            let Some(function) = in_workspace(*function) else { continue };
            let known = all.entry(function).or_default();
            for call in calls {
                match call {
                    Call::With(arguments) if known.inputs.len() < MAX_INPUTS => known.inputs.extend(given(arguments)),
                    Call::From(caller) if known.callers.len() < MAX_CALLERS => {
                        known.callers.extend(in_workspace(*caller))
                    }
                    _ => {}
                }
            }
        }
        workspace.calls_by_hand.get_or_init(|| all.into());
    }
}

/// A value passes from one translation to the other as text. An object has none.
fn given(arguments: &[Value]) -> Option<Given> {
    let mut given = Given::default();
    for (position, value) in arguments.iter().enumerate() {
        let text = if *value == Value::EMPTY { "sp_nothing()".to_owned() } else { format::literal(value)? };
        given.arguments.insert(position.to_string(), Input::Value(text));
    }
    Some(given)
}
