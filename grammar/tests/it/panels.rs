use semipure_grammar::{ReadError, read};

use crate::print;

pub const LEGACY: &str = include_str!("plant.pnl");
pub const XML: &str = include_str!("plant.xml");

/// Each script's label, its first and last line in the file, and its tree.
fn outline(path: &str, bytes: &[u8]) -> Vec<String> {
    let scripts = read(path, bytes).unwrap();
    let describe = |script: &semipure_grammar::Script| {
        let (first, last) = (script.line(0), script.line(script.text.trim_end().len() as u32));
        format!("{} {first}-{last}: {}", script.label.as_ref().unwrap(), print::script(script).replace('\n', " | "))
    };
    scripts.iter().map(describe).collect()
}

#[test]
fn legacy_panel() {
    let expected = [
        r#"Initialize 6-9: fn main() {show("C:\\pumps");}"#,
        "ScopeLib 12-12: var int shown;",
        "Close 15-15: fn main() {(shown = 0);}",
        "start.Clicked 39-42: fn main(mapping event) broken by 0 | error 41:18: expected `;`, found `}`",
        "start.Event16 45-45: fn main() {}",
        "tree.DragDrop 55-55: fn main(string what) {}",
        "tree.clicked 59-60: fn main(string id) {select(id);}",
        "start.Clicked#2 71-71: fn main() {}",
        "valve.leftClick 74-74: fn main() {}",
    ];
    assert_eq!(outline("a.pnl", LEGACY.as_bytes()), expected);
    let latin_1: Vec<u8> = LEGACY.replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    assert_eq!(outline("A.PNL", &latin_1), expected);
}

#[test]
fn xml_panel() {
    let expected = [
        "ScopeLib 4-5: uses pumps | fn bool low(int a) {return ((a Less 1) And a);}",
        "Initialize 7-8: fn main() {show((1 Less 2));} | fn next() {}",
        r#"menu.Item 14-14: fn main() {a("&lt;");}"#,
        "menu.Item#2 15-15: fn main() {b();}",
        "valve.moved 21-24: fn void moved() broken by 0 | error 24:1: expected an expression, found `}`",
    ];
    assert_eq!(outline("a.xml", XML.as_bytes()), expected);
    assert_eq!(outline("saved as xml.pnl", XML.as_bytes()), expected);
}

#[test]
fn only_the_scope_lib_is_shared() {
    let shared: Vec<_> = read("a.pnl", LEGACY.as_bytes()).unwrap().iter().map(|script| script.is_scope_lib()).collect();
    assert_eq!(shared[..3], [false, true, false]);
}

#[test]
fn other_files_are_named_for_what_they_are() {
    for other in ["", "notes", "<html><panel version=\"1\"/></html>", "<panel>help</panel>", "V 1 of the notes"] {
        assert_eq!(read("a.xml", other.as_bytes()).unwrap_err(), ReadError::NotAPanel, "{other}");
    }
    assert_eq!(read("a.pnl", b"PVSS_CRYPTED_PANEL\n\0\x01").unwrap_err(), ReadError::Encrypted);
}

#[test]
fn a_panel_that_is_cut_short_is_damaged() {
    let cut = |panel: &str, end| read("a.pnl", panel.split(end).next().unwrap().as_bytes()).unwrap_err().to_string();
    assert_eq!(cut(LEGACY, "show"), "the panel is damaged at line 6: this quote is never closed");
    assert_eq!(cut(LEGACY, " the"), "the panel is damaged at line 31: the file ends inside this text");
    assert_eq!(cut(XML, "<shapes>"), "the panel is damaged at line 11: it ends before `</panel>`");
}

#[test]
fn deep_xml_needs_no_stack() {
    let (open, close) = ("<shape Name=\"a\">".repeat(50_000), "</shape>".repeat(50_000));
    let panel = format!("<panel version=\"14\">{open}<script name=\"Clicked\">f() {{}}</script>{close}</panel>");
    assert_eq!(outline("a.xml", panel.as_bytes()), ["a.Clicked 1-1: fn f() {}"]);
}
