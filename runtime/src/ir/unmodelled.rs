//! Calls that have no model of their own, as the IR holds them.

use super::{Argument, Callee, Function, Instruction, Operand, Program};
use crate::Type;

/// The model that answers them: `sp_call(world, name, result, access, arguments)`.
const MODEL: &str = "sp_call";

pub struct UnmodelledCall<'f> {
    pub name: &'f str,
    /// The type that the caller uses the result as.
    pub returns: Option<Type>,
    /// One letter for each argument: `w` if it may be written, else `r`.
    pub access: &'f str,
}

impl Function {
    /// `None` if its `instruction` is anything else.
    pub fn unmodelled_call(&self, program: &dyn Program, instruction: &Instruction) -> Option<UnmodelledCall<'_>> {
        let Instruction::Call { callee: Callee::Function(id), arguments, .. } = instruction else { return None };
        let callee = program.function(*id);
        if !callee.is_model || callee.name != MODEL {
            return None;
        }
        let constant = |position: usize| match arguments.get(position)? {
            Argument::Value(Operand::Constant(index)) => Some(&self.constants[*index as usize]),
            _ => None,
        };
        let text = |position| str::from_utf8(constant(position)?.as_bytes()?).ok();
        let returns = constant(2).map(|blank| blank.ty());
        Some(UnmodelledCall { name: text(1)?, returns, access: text(3).unwrap_or_default() })
    }
}
