//! Calls with too many arguments, which do not fail, and those with too few that no run has reached.

use semipure_runtime::ErrorKind;
use semipure_runtime::ir::{Callee, Instruction};

use crate::exec::runner::Runner;
use crate::results::exploration::Finding;
use crate::results::kinds::FindingKind;

pub(super) fn findings(runner: Runner) -> Vec<Finding> {
    let calls = runner.function.instructions_with_lines().filter_map(|(instruction, line)| {
        let Instruction::Call { callee: Callee::Function(id), arguments, .. } = instruction else { return None };
        let callee = runner.program.function(*id);
        if callee.is_model || callee.unsupported().is_some() {
            return None;
        }
        let given = arguments.len().saturating_sub(callee.first_parameter());
        let (message, plausibility) = match (callee.required_parameters(), callee.parameters.len()) {
            (least, _) if given < least => (format!("needs {least}"), 92),
            (_, most) if given > most && !callee.variadic => (format!("takes {most}"), 85),
            _ => return None,
        };
        let message =
            format!("{} {message} and is given {given} argument{}", callee.name, if given == 1 { "" } else { "s" });
        Some(Finding {
            kind: FindingKind::Error(ErrorKind::WrongArguments).name(),
            function: runner.function.id,
            line,
            message,
            scenario: None,
            plausibility,
        })
    });
    calls.collect()
}
