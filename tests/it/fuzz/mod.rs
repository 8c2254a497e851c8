//! Each parser that we wrote, on damaged input.

mod damage;

use rand::seq::IndexedRandom;
use semipure_grammar::ast::Body;
use semipure_grammar::{Script, parse_expression, read};
use semipure_oracle::native::Log;
use semipure_oracle::suite::Given;
use semipure_purify::{ConfigFile, Origin, Project, SourceFile, Twins, World, dpl};
use semipure_runtime::convert::convert;
use semipure_runtime::{Context, Operation, Type, Value, builtins};
use semipure_translator::Translation;

use self::damage::fuzz;

const LIBRARY: &str = r#"#uses "valves"
#event moved(int x)
enum Mode { Off, On = 0x2 };
const float LIMIT = 1.5e3; // é
Pump spare(1, 'a');
class Pump : Device
{
  public Pump(int n, char c = '\n') : Device(n) { all = new vector<shared_ptr<Pump> >(); }
  public ~Pump() {}
  int speed() = 0;
  static unsigned int count;
};
/* Starts it. */
private int start(const string &name, ...) synchronized(LIMIT)
{
  for (int i = 1; i <= 3; i++, n--) if (!a[i].on) continue; else if ($1) break; else do f(); while (b);
  switch ((int)-x) { case Mode::On: return a ? "two
lines" "\x41" : 2; default: try { synchronized (a) {} } catch {} finally {} }
}
"#;

const PANELS: [(&str, &str); 2] = [
    ("a.pnl", include_str!("../../../grammar/tests/it/plant.pnl")),
    ("a.xml", include_str!("../../../grammar/tests/it/plant.xml")),
];

const EXPORT: &str = "TypeName\nM.M\t1#1\n\tat\t26#2\n\tname\t42#3\n\tkey\t46#4\nP.P\t1#1\n\tm\t41#2:M\n\ts\t1#3\n\t\tbits\t24#4\n\
    \ttags\t9#5\n\tc\t19#6\n\tself\t41#7:P\nDpName\tTypeName\tID\np\tP\t7\nAliasId\tAliasName\np.\t\"In\"\n\
    ElementName\t_original.._value\nSystem1:p.m.at\t02.01.1970 00:00:01.500\np.m.name\t\"lt:2 LANG:1 \"\"a\"\"\"\n\
    p.m.key\t00FF\np.s.bits\t0x101\np.self.tags\t\"a\\\", b\", \"c\"\np.c\t\\7\n";

const EXPRESSIONS: &[&str] = &[
    r#"makeMapping("a\n", -1.5, (uint)makeDynInt(1, 2)[2] / 3, 'c')"#,
    r#"(time)"2024.01.31 12:00:00.5" + makeTime(2024, 2, 30) - 0x10L % 7u"#,
    r#"(vector<int>)makeDynString("1", sp_nothing()).count() << Mode::On"#,
    r#"makeError("", PRIO_INFO, 1, 2, (blob)"00FF", (bit32)1e3, nullptr)"#,
];

/// Built-ins that read a notation, with their arguments. A number comes after the texts.
const NOTATIONS: &[(&str, &[&str])] = &[
    ("sprintf uniSPrintf", &["", "%-8.3s %+06.2f %#lx %c%% %*d %e %g", "é1", "2.5", "77", "x"]),
    ("sscanf", &["12 0x1F 1.5e3 ab]c", "%3d %*lx %f %[^]a-c]%c%%", "", "", ""]),
    ("strexpand uniStrExpand", &["\\left{é}\\fill{-=}\\center{b}\\right{c}"]),
    ("strformat uniStrFormat", &["\\right{%6.2f}\\fill{ }", "20"]),
    ("formatTime", &["%Y-%m-%d %H:%M:%S %a %b %c %j %U %y %Z %%", "2024.01.31 12:00:00.5", ".%03d"]),
    ("scanTimeUTC", &["2024.01.31 12:00:00.123"]),
    ("patternMatch uniPatternMatch", &["*a?[!b-d]\\**é", "xxabe*yé"]),
    ("numberMatch", &["1, 3-5,-7--2"]),
    ("regexpIndex regexpLastIndex", &["^(a|é)+\\d{1,2}[^x]*$", "aé12y"]),
    ("regexpReplace", &["(a)(b*)", "cabbé", "\\2\\1"]),
    ("jsonDecode", &[r#"{"a": [1, -2.5e3, null, true], "b": {"c": "\u00e9"}}"#]),
    ("xmlDocumentFromString", &["<?xml version='1.0'?><a b='1'><!--c--><![CDATA[d]]>&#10;<e/></a>", ""]),
    ("dpSubStr dpNameCheck nameCheck", &["System1:pump.state.on:_alert_hdl.2._text"]),
    ("baseName dirName getExt delExt makeUnixPath", &["C:\\a b/é/../c.tar.gz"]),
    ("checkPattern", &["5", "1X0?*"]),
    ("base64Decode", &["w6kxMg==", ""]),
];

fn assert_consistent(script: &Script) {
    let tree = &script.tree;
    for function in tree.functions.iter().chain(tree.classes.iter().flat_map(|class| &class.methods)) {
        let name = function.name.text.trim_start_matches('~');
        assert!(script.text[function.span.range()].contains(name), "{}", script.text);
        assert!(!matches!(function.body, Body::Broken(error) if error >= script.errors.len()), "{}", script.text);
    }
    assert!(tree.skipped.len() <= script.errors.len(), "{}", script.text);
    let lines = script.line(0)..=script.line(script.text.len() as u32);
    for error in &script.errors {
        assert!(lines.contains(&error.line) && error.render("a").ends_with('^'), "{}", script.text);
    }
}

fn translation(files: &[(&str, &str)], config: &str) -> Translation {
    let files = files.iter().map(|(path, text)| SourceFile::read(Origin::Repository, path, text.as_bytes()));
    let config = ConfigFile { origin: Origin::Repository, path: "config/config".into(), text: config.into() };
    Translation::new(Project::new(files.collect(), &[config], World::Open))
}

#[test]
fn scripts_and_panels() {
    assert_eq!(read("a.ctl", LIBRARY.as_bytes()).unwrap()[0].errors, []);
    fuzz(1500, |damage| {
        for (path, original) in [("a.ctl", LIBRARY), PANELS[0], PANELS[1]] {
            read(path, &damage.bytes(original)).iter().flatten().for_each(assert_consistent);
        }
    });
}

#[test]
fn projects_with_their_uses_and_config() {
    const VALVES: &str =
        "#uses \"..\\\\Sub/a.CTL\"\nclass Device { Device(int n) {} };\nint n = addGlobal(\"b\", INT_VAR);";
    fuzz(150, |damage| {
        let [library, valves] = [LIBRARY, VALVES].map(|text| damage.text(text));
        let config = damage.text("[ui]\nLoadCtrlLibs = \"valves.ctl, sub\\a\" # both\n");
        let translation = translation(&[("libs/sub/a.ctl", &library), ("libs/valves.ctl", &valves)], &config);
        let project = translation.project();
        let modules: Vec<_> = project.files().flat_map(|(_, modules)| modules.iter().copied()).collect();
        let twins = Twins::new(project, modules.iter().copied());
        for module in modules.iter().map(|id| project.module(*id)) {
            module.functions_with_body().into_iter().for_each(|function| _ = translation.translate(function));
            assert!(twins.text(module.id).lines().count() >= module.script.text.lines().count());
        }
    });
}

#[test]
fn datapoint_exports() {
    let values = |export: &dpl::Export| export.seed(true).iter().filter(|(key, _)| key.starts_with("value ")).count();
    assert_eq!(values(&dpl::parse(EXPORT)), 6);
    fuzz(3000, |damage| {
        let text = damage.text(EXPORT);
        let export = dpl::parse(&text);
        export.element_type(&damage.text("self.self.s.bits"));
        assert!(values(&export) <= text.lines().count());
    });
}

#[test]
fn native_logs() {
    let record = |key: &str, text: &str| {
        let pieces = text.as_bytes().chunks(64).map(String::from_utf8_lossy).zip((0..).step_by(64));
        let line = |(piece, start)| format!("WCCOActrl0:[\"@sp {key} {start} {} {piece} @{key}\"]\r\n", text.len());
        pieces.map(line).collect::<String>()
    };
    fuzz(3000, |damage| {
        let values = *EXPRESSIONS.choose(&mut damage.random).unwrap();
        let hello = damage.text(&format!("{};`3~x2e16`;", values.replace(' ', "").replace('"', "`")));
        let whole = record("hello", &hello) + &record("begin", "a") + &record("a", &"1;".repeat(50));
        let mut log = Log::default();
        log.read(whole.as_bytes());
        log.read(&damage.bytes(&whole));
    });
}

#[test]
fn expressions_in_suites() {
    let translation = translation(&[("a.ctl", "enum Mode { Off, On };\nvoid f(anytype x) {}")], "");
    let function = translation.project().function_named(Origin::Repository, "a.ctl", "f").unwrap();
    let scenario = |text: &str| {
        let given: Given = serde_json::from_value(serde_json::json!({"arguments": {"x": text}})).unwrap();
        given.scenario(translation.project(), function)
    };
    assert_eq!(scenario(EXPRESSIONS[0]).err(), None);
    fuzz(3000, |damage| {
        let original = EXPRESSIONS.choose(&mut damage.random).unwrap();
        let text = damage.text(original);
        assert!(parse_expression(&text).ok().is_none_or(|expression| text.get(expression.span.range()).is_some()));
        scenario(&text).ok();
    });
}

#[test]
fn notations_of_built_ins() {
    let context = || Context { size_limit: 100_000, ..Context::default() };
    fuzz(500, |damage| {
        for (names, texts) in NOTATIONS {
            let name = *Vec::from_iter(names.split(' ')).choose(&mut damage.random).unwrap();
            let builtin = builtins::find(name).expect(name);
            let mut arguments: Vec<_> = texts.iter().map(|text| Value::string(damage.bytes(text))).collect();
            if builtin.accepts(arguments.len() + 1) {
                arguments.push((*[0, 7, 40, 255, -1, i32::MAX].choose(&mut damage.random).unwrap()).into());
            }
            arguments.extend(builtin.parameters.iter().skip(arguments.len()).map_while(|rest| rest.default.clone()));
            if let Ok(result) = Operation::Call(builtin).apply(&mut context(), &mut arguments) {
                assert!(builtin.returns.is_open() || result.ty() == builtin.returns, "{name}");
            }
        }
        for original in ["-0x1F", "1.5e3", "2024.01.31 12:00:00.5", "0101", "a | b | TRUE"] {
            let text = Value::string(damage.bytes(original));
            for ty in
                "bool char int ulong float bit32 time atime blob langString dyn_int".split(' ').flat_map(Type::named)
            {
                assert!(convert(&mut context(), &text, ty).ok().is_none_or(|value| value.ty() == ty));
            }
        }
    });
}
