//! The ways in which the stand-in can behave unlike our runtime.

use clap::ValueEnum;
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Data, Operation, TraceLevel, Tracker, Type, Value, format};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Deviation {
    /// `%` has the sign of the divisor
    RemainderSign,
    /// `/` on integers rounds to the nearest
    DivisionRounds,
    /// `substr` from past the end gives the whole text
    SubstrPastEnd,
    /// A float as text has two decimals
    FloatFormat,
    /// A bool as text is in lower case
    BoolText,
    /// An array as text has commas between its items
    ArrayText,
    /// A text that is no number is -1 as an int
    TextAsInt,
    /// `strsplit` gives one empty item for the empty text
    SplitEmpty,
    /// `strreplace` replaces the first match only
    ReplaceFirst,
    /// `strtolower` leaves the first letter
    LowerSkipsFirst,
    /// `strtoupper` leaves the first letter
    UpperSkipsFirst,
    /// `strltrim` takes off nothing but blanks
    TrimBlanksOnly,
    /// `dynContains` gives -1 for an item that is missing
    ContainsMissing,
    /// `dynRemove` takes out the last item, whichever is asked for
    RemoveLast,
    /// `patternMatch` lets no `*` stand for the empty text
    PatternNeedsText,
    /// The process dies at `%` with a negative divisor
    Crash,
    /// The process hangs at `%` with a negative divisor
    Hang,
}

pub struct Deviating<'d>(pub &'d [Deviation]);

impl Tracker for Deviating<'_> {
    fn trace_level(&self) -> TraceLevel {
        TraceLevel::Everything
    }

    fn alter(&mut self, operation: Operation, operands: &[&Value], result: &mut Value) {
        if let Some(other) = self.0.iter().find_map(|deviation| deviation.result(operation, operands, result)) {
            *result = other;
        }
    }
}

impl Deviation {
    fn result(self, operation: Operation, operands: &[&Value], usual: &Value) -> Option<Value> {
        use Deviation::*;
        use Operation::{Binary, Call, Convert, Written};
        let text = |position: usize| operands.get(position)?.as_bytes();
        let int =
            |position: usize| if let Data::Int(number) = operands.get(position)?.data { Some(number) } else { None };
        let calls = |name: &str| matches!(operation, Call(builtin) if builtin.name == name);
        let writes = |name: &str| matches!(operation, Written(builtin, 0) if builtin.name == name);
        match (self, operation) {
            (RemainderSign, Binary(BinaryOp::Remainder)) => {
                let (rest, divisor) = (int(0)?.checked_rem(int(1)?)?, int(1)?);
                (rest.signum() == -divisor.signum()).then(|| (rest + divisor).into())
            }
            (DivisionRounds, Binary(BinaryOp::Divide)) => {
                Some(((f64::from(int(0)?) / f64::from(int(1)?)).round() as i32).into())
            }
            (SubstrPastEnd, _) if calls("substr") => {
                (i64::from(int(1)?) > text(0)?.len() as i64).then(|| operands[0].clone())
            }
            (FloatFormat | BoolText | ArrayText, Convert(Type::String) | Binary(BinaryOp::Add)) => {
                let is_affected =
                    usual.ty() == Type::String && operands.iter().any(|operand| self.text(operand).is_some());
                let pieces =
                    operands.iter().map(|operand| self.text(operand).unwrap_or_else(|| format::plain(operand).into()));
                is_affected.then(|| Value::string(pieces.collect::<Vec<_>>().concat()))
            }
            (TextAsInt, Convert(Type::Int)) => (!text(0)?.iter().any(u8::is_ascii_digit)).then(|| (-1).into()),
            (SplitEmpty, _) if calls("strsplit") => text(0)?.is_empty().then(|| Value::dyn_string([""])),
            (ReplaceFirst, _) if writes("strreplace") => {
                let (whole, old) = (text(0)?, text(1).filter(|old| !old.is_empty())?);
                let at = whole.windows(old.len()).position(|window| window == old)?;
                Some(Value::string([&whole[..at], text(2)?, &whole[at + old.len()..]].concat()))
            }
            (LowerSkipsFirst | UpperSkipsFirst, _)
                if calls(if self == LowerSkipsFirst { "strtolower" } else { "strtoupper" }) =>
            {
                Some(Value::string([text(0)?.get(..1)?, usual.as_bytes()?.get(1..)?].concat()))
            }
            (TrimBlanksOnly, _) if calls("strltrim") => Some(Value::string(text(0)?.trim_ascii_start())),
            (ContainsMissing, _) if calls("dynContains") => (usual.as_integer() == Some(0)).then(|| (-1).into()),
            (RemoveLast, _) if writes("dynRemove") => {
                let (before, kept) = (operands[0].as_list()?, usual.as_list()?.items.len());
                Some(Value::list(before.ty, before.items[..kept].to_vec()))
            }
            (PatternNeedsText, _) if calls("patternMatch") => {
                (text(0)?.contains(&b'*') && text(1)?.len() < text(0)?.len()).then(|| false.into())
            }
            (Crash, Binary(BinaryOp::Remainder)) if int(1)? < 0 => std::process::exit(139),
            (Hang, Binary(BinaryOp::Remainder)) if int(1)? < 0 => loop {
                std::thread::park();
            },
            _ => None,
        }
    }

    /// The value as text, if this deviation writes it otherwise.
    fn text(self, value: &Value) -> Option<Vec<u8>> {
        match (self, &value.data) {
            (Deviation::FloatFormat, Data::Float(number)) => Some(format!("{:.2}", number.0).into()),
            (Deviation::BoolText, Data::Bool(flag)) => Some(flag.to_string().into()),
            (Deviation::ArrayText, Data::List(list)) => {
                Some(list.items.iter().map(|item| Vec::from(format::plain(item))).collect::<Vec<_>>().join(&b", "[..]))
            }
            _ => None,
        }
    }
}
