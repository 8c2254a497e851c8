//! The IR as text.

use super::{Argument, Base, Callee, Function, Instruction, Operand, Place, Program, Slot, Step, Terminator};
use crate::format;

impl Function {
    pub fn listing(&self, program: &dyn Program) -> String {
        self.print(Printer { function: self, program, names_variables: true })
    }

    /// The same with numbers for the variables, so that renaming one changes nothing.
    pub fn numbered_listing(&self, program: &dyn Program) -> String {
        self.print(Printer { function: self, program, names_variables: false })
    }

    fn print(&self, printer: Printer) -> String {
        let parameters = self.parameters.iter().map(|parameter| {
            format!("{} {}{}", parameter.ty, if parameter.by_reference { "&" } else { "" }, parameter.name)
        });
        let mut text = format!("{} {}({})\n", self.returns, self.name, parameters.collect::<Vec<_>>().join(", "));
        for (id, block) in self.blocks.iter().enumerate() {
            let handler = block.handler.map(|handler| format!(" on exception b{handler}")).unwrap_or_default();
            text += &format!("b{id}:{handler}\n");
            for instruction in &block.instructions {
                text += &format!("  {}\n", printer.instruction(instruction));
            }
            text += &format!("  {}\n", printer.terminator(&block.end));
        }
        text
    }
}

struct Printer<'a> {
    function: &'a Function,
    program: &'a dyn Program,
    names_variables: bool,
}

impl Printer<'_> {
    fn instruction(&self, instruction: &Instruction) -> String {
        let set = |to: &Slot, value: String| format!("{} = {value}", self.slot(*to));
        match instruction {
            Instruction::Statement(index) => format!("// line {}", self.function.statements[*index as usize].line),
            Instruction::Copy { to, from } => set(to, self.operand(from)),
            Instruction::Convert { to, ty, from } => set(to, format!("({ty}){}", self.operand(from))),
            Instruction::Truth { to, from } => set(to, format!("truth {}", self.operand(from))),
            Instruction::Unary { to, op, operand } => set(to, format!("{}{}", op.symbol(), self.operand(operand))),
            Instruction::Binary { to, op, left, right } => {
                set(to, format!("{} {} {}", self.operand(left), op.symbol(), self.operand(right)))
            }
            Instruction::Load { to, place, .. } => set(to, format!("load {}", self.place(place))),
            Instruction::Store { place, value } => format!("store {} = {}", self.place(place), self.operand(value)),
            Instruction::Update { place, op, value } => {
                format!("store {} {}= {}", self.place(place), op.symbol(), self.operand(value))
            }
            Instruction::Increment { place, up } => {
                format!("store {}{}", self.place(place), if *up { "++" } else { "--" })
            }
            Instruction::Call { to, callee, arguments } => set(to, self.call(callee, arguments)),
            Instruction::Blank { to, class } => {
                set(to, format!("blank {}", self.program.class(*class).layout.class.name))
            }
            Instruction::Allocate { to, from, .. } => set(to, format!("allocate {}", self.operand(from))),
            Instruction::Address { to, place } => set(to, format!("address {}", self.place(place))),
            Instruction::Given { to, position } => set(to, format!("given argument {}", position + 1)),
            Instruction::Caught { to } => set(to, "caught".to_owned()),
            Instruction::Assume(what) => format!("assume {what}"),
            Instruction::Fail(fault) => format!("fail {fault}"),
        }
    }

    fn call(&self, callee: &Callee, arguments: &[Argument]) -> String {
        let name = match callee {
            Callee::Function(id) => self.program.function(*id).name.clone(),
            Callee::Method(name) => format!("method {name}"),
            Callee::Builtin(builtin) => builtin.name.to_owned(),
        };
        let arguments = arguments.iter().map(|argument| match argument {
            Argument::Value(operand) => self.operand(operand),
            Argument::Place(place) => format!("&{}", self.place(place)),
        });
        format!("call {name}({})", arguments.collect::<Vec<_>>().join(", "))
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Jump(target) => format!("jump b{target}"),
            Terminator::Branch { condition, targets: [no, yes], .. } => {
                format!("if {} then b{yes} else b{no}", self.operand(condition))
            }
            Terminator::Return(value) => format!("return {}", self.operand(value)),
            Terminator::Rethrow(token) => format!("rethrow {}", self.slot(*token)),
        }
    }

    fn place(&self, place: &Place) -> String {
        let base = match place.base {
            Base::Slot(slot) => self.slot(slot),
            Base::Global(id) => format!("@{}", self.program.global(id).name),
        };
        place.path.iter().fold(base, |text, step| match step {
            Step::Index(index) => format!("{text}[{}]", self.operand(index)),
            Step::Field(name) => format!("{text}.{name}"),
        })
    }

    fn operand(&self, operand: &Operand) -> String {
        match *operand {
            Operand::Slot(slot) | Operand::Take(slot) => self.slot(slot),
            Operand::Constant(index) => match &self.function.constants[index as usize] {
                empty if *empty == crate::Value::EMPTY => "nothing".to_owned(),
                value => format::literal(value).unwrap_or_else(|| format::plain(value).to_string()),
            },
        }
    }

    fn slot(&self, slot: Slot) -> String {
        match self.function.slots[slot as usize].0.as_str() {
            name if self.names_variables && !name.is_empty() => name.to_owned(),
            _ => format!("%{slot}"),
        }
    }
}
