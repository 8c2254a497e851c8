//! Generated integer programs give the same results on our runtime as through the C compiler.
//!
//! Both get the same text. It stays where the languages agree and C is defined: signed operands are reduced before
//! they could overflow, divisors are positive, shifts are short, and no expression has a side effect.

use std::fs;
use std::process::Command;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PROGRAMS: u64 = 150;
const TYPES: [Type; 3] = [Type::Int, Type::UInt, Type::Long];

/// What makes the text C. CTRL's `long` has 64 bits on every platform.
const C_PRELUDE: &str = r#"#include <stdio.h>
typedef unsigned uint;
#define long long long
#define DebugN(value) printf("[%lld]\n", (long)(value))
"#;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Int,
    UInt,
    Long,
}

impl Type {
    fn name(self) -> &'static str {
        ["int", "uint", "long"][self as usize]
    }

    fn literal(self, value: i64) -> String {
        format!("({value}{})", ["", "u", "L"][self as usize])
    }

    /// Every function has two variables of each type, the first of which is a parameter.
    fn variables(self) -> [&'static str; 2] {
        [["a", "b"], ["u", "v"], ["x", "y"]][self as usize]
    }

    /// No signed value that is stored or returned is larger than this, so a sum of two cannot overflow.
    fn bound(self) -> i64 {
        [1_000_000_007, u32::MAX.into(), 4_000_000_000_000_000_037][self as usize]
    }
}

struct Writer {
    random: ChaCha8Rng,
    /// The functions so far, which later ones may call.
    functions: Vec<(String, Type)>,
    /// How many calls the current function may still have. It bounds the running time.
    calls_left: u32,
    loops: u32,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn constant(&mut self, ty: Type) -> String {
        let magnitude = self.pick(&[2, 10, 1000, ty.bound()]);
        let lowest = if ty == Type::UInt { 0 } else { -magnitude };
        let anywhere = self.random.random_range(lowest..=magnitude);
        ty.literal(self.pick(&[anywhere, anywhere, anywhere, magnitude, lowest]))
    }

    /// The expression, brought back within its type's bound. Unsigned arithmetic wraps in both languages.
    fn bounded(ty: Type, expression: &str) -> String {
        if ty == Type::UInt {
            format!("({expression})")
        } else {
            format!("(({expression}) % {})", ty.literal(ty.bound()))
        }
    }

    fn expression(&mut self, ty: Type, depth: u32) -> String {
        if depth == 0 {
            return if self.random.random_bool(0.7) {
                self.pick(&ty.variables()).to_owned()
            } else {
                self.constant(ty)
            };
        }
        let left = self.expression(ty, depth - 1);
        // The narrower operand of a mixed operation is converted in both languages.
        let other = if ty == Type::Long { self.pick(&TYPES) } else { ty };
        let right = self.expression(other, depth - 1);
        let small =
            |operand: &str| format!("({operand} % {})", ty.literal([46_000, 100_003, 3_000_000_000][ty as usize]));
        let text = match self.random.random_range(0..11) {
            0 | 1 => format!("{left} {} {right}", self.pick(&["+", "-"])),
            2 => format!("{} * {}", small(&left), small(&right)),
            3 => format!("{left} {} (({right} & {}) + {})", self.pick(&["/", "%"]), ty.literal(255), ty.literal(1)),
            4 => format!("{left} {} {right}", self.pick(&["&", "|", "^"])),
            5 => format!("({left} & {}) << {}", ty.literal(0x7fff), self.random.random_range(0..16)),
            6 => format!("({left} & {}) >> {}", ty.literal(ty.bound()), self.random.random_range(0..31)),
            7 => format!("{}{left}", if ty == Type::UInt { "~" } else { self.pick(&["~", "-"]) }),
            8 => format!("{} ? {left} : ({}){right}", self.condition(depth - 1), ty.name()),
            9 => self.conversion(ty, depth - 1),
            // Without parentheses, so that precedence and associativity decide.
            _ => {
                let mut chain = format!("({left} % {})", ty.literal(50));
                for _ in 0..4 {
                    let operand = ty.literal(self.random.random_range(1..20));
                    chain += &format!(" {} {operand}", self.pick(&["+", "-", "*", "/", "%", "&", "|", "^"]));
                }
                chain
            }
        };
        Writer::bounded(ty, &text)
    }

    /// A value of any type, or a call's result, cast to `ty` in which it fits.
    fn conversion(&mut self, ty: Type, depth: u32) -> String {
        let (value, from) = match self.functions.choose(&mut self.random).cloned() {
            Some((name, result)) if self.calls_left > 0 => {
                self.calls_left -= 1;
                (format!("{name}({})", TYPES.map(|ty| self.expression(ty, depth)).join(", ")), result)
            }
            _ => {
                let from = self.pick(&TYPES);
                (self.expression(from, depth), from)
            }
        };
        let fits = from == ty || ty == Type::Long;
        format!(
            "({})({value}{})",
            ty.name(),
            if fits { String::new() } else { format!(" & {}", from.literal(0xfff_ffff)) }
        )
    }

    fn condition(&mut self, depth: u32) -> String {
        let ty = self.pick(&TYPES);
        match self.random.random_range(0..if depth == 0 { 4 } else { 6 }) {
            0 => format!("!({} & {})", self.expression(ty, depth), ty.literal(1)),
            1..4 => {
                let comparison = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!("{} {comparison} {}", self.expression(ty, depth), self.expression(ty, 0))
            }
            _ => format!("{} {} {}", self.condition(depth - 1), self.pick(&["&&", "||"]), self.condition(depth - 1)),
        }
    }

    fn block(&mut self, depth: u32, result: Type, in_loop: bool) -> String {
        let count = self.random.random_range(1..4);
        format!("{{\n{}}}\n", (0..count).map(|_| self.statement(depth, result, in_loop)).collect::<String>())
    }

    fn statement(&mut self, depth: u32, result: Type, in_loop: bool) -> String {
        let ty = self.pick(&TYPES);
        let variable = self.pick(&ty.variables());
        let reduce = format!("{variable} = {};\n", Writer::bounded(ty, variable));
        match self.random.random_range(0..if depth == 0 { 5 } else { 10 }) {
            0 | 1 => format!("{variable} = {};\n", self.expression(ty, 3)),
            2 => format!("{variable} {}= {}; {reduce}", self.pick(&["+", "-", "&", "|", "^"]), self.expression(ty, 2)),
            3 => format!("{variable}{}; {reduce}", self.pick(&["++", "--"])),
            4 if in_loop => format!("if ({}) {};\n", self.condition(1), self.pick(&["break", "continue"])),
            4 => {
                format!("if ({} && {}) return {};\n", self.condition(0), self.condition(0), self.expression(result, 1))
            }
            5 | 6 => {
                let [then, otherwise] = [(); 2].map(|()| self.block(depth - 1, result, in_loop));
                format!("if ({}) {then}else {otherwise}", self.condition(1))
            }
            7 => {
                let mut arms = String::new();
                let mut labels = ["case -1", "case 0", "case 1", "case 2", "default"];
                labels.rotate_left(self.random.random_range(0..5));
                for label in &labels[..self.random.random_range(2..=5)] {
                    arms += &format!("{label}: {}{}", self.block(0, result, in_loop), self.pick(&["break;\n", ""]));
                }
                format!("switch ({} % 4) {{\n{arms}}}\n", self.expression(Type::Int, 1))
            }
            _ => {
                self.loops += 1;
                let (i, turns) = (format!("i{}", self.loops), self.random.random_range(0..4));
                let body = format!("{{ b ^= {i}; b %= 1000000007; {}}}", self.block(depth - 1, result, true));
                match self.random.random_range(0..3) {
                    0 => format!("for (int {i} = 0; {i} < {turns}; {i}++) {body}\n"),
                    1 => format!("int {i} = {turns}; while ({i}-- > 0) {body}\n"),
                    _ => format!("int {i} = 0; do {body} while (++{i} < {turns});\n"),
                }
            }
        }
    }

    fn function(&mut self, name: String) -> String {
        let result = self.pick(&TYPES);
        self.calls_left = 2;
        let [b, v, y] = TYPES.map(|ty| self.constant(ty));
        let body = self.block(2, result, false);
        let all = "((long)a ^ (long)b ^ (long)u ^ (long)v ^ x ^ y) & 268435455L";
        let text = format!(
            "{0} {name}(int a, uint u, long x) {{\nint b = {b}; uint v = {v}; long y = {y};\n{body}return {1} ^ ({0})({all});\n}}\n",
            result.name(),
            format_args!("({} / {})", self.expression(result, 2), result.literal(4)),
        );
        self.functions.push((name, result));
        text
    }
}

/// Three functions, and `program<seed>`, which logs their results.
fn program(seed: u64) -> String {
    let mut writer = Writer { random: ChaCha8Rng::seed_from_u64(seed), functions: Vec::new(), calls_left: 0, loops: 0 };
    let functions: String = (0..3).map(|index| writer.function(format!("f{seed}_{index}"))).collect();
    let mut calls = String::new();
    for index in [0, 0, 1, 1, 2, 2] {
        calls += &format!("DebugN(f{seed}_{index}({}));\n", TYPES.map(|ty| writer.constant(ty)).join(", "));
    }
    format!("{functions}void program{seed}() {{\n{calls}}}\n")
}

/// What each program logs when it is compiled as C.
fn logs_in_c(programs: &[String]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let (source, binary) = (folder.path().join("programs.c"), folder.path().join("programs.exe"));
    let calls: String = (0..programs.len()).map(|seed| format!("program{seed}(); puts(\"end\");\n")).collect();
    fs::write(&source, format!("{C_PRELUDE}{}int main() {{\n{calls}}}\n", programs.concat())).unwrap();
    // Should the generator ever write undefined behaviour, the program stops there.
    let checks = ["-w", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"];
    let compiled = Command::new("cc").args(checks).arg(&source).arg("-o").arg(&binary).output().expect("cc runs");
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    let ran = Command::new(binary).output().unwrap();
    assert!(ran.status.success(), "a generated program has undefined behaviour: {}", ran.status);
    let log = String::from_utf8(ran.stdout).unwrap().replace('\r', "");
    log.split_terminator("\nend\n").map(str::to_owned).collect()
}

#[test]
fn integer_programs_compute_what_they_do_in_c() {
    let programs: Vec<String> = (0..PROGRAMS).map(program).collect();
    let expected = logs_in_c(&programs);
    assert_eq!(expected.len(), programs.len());
    for (seed, (program, expected)) in programs.iter().zip(&expected).enumerate() {
        assert_eq!(&crate::run(&format!("{program}main() {{ program{seed}(); }}")), expected, "{program}");
    }
}
