//! Tests live in worlds that can exist, with values that a person would have chosen.

use semipure_runtime::format;
use semipure_runtime::scenario::Scenario;

use crate::{arguments, explored};

fn facts(scenario: &Scenario) -> Vec<String> {
    let literal = |value| format::literal(value).unwrap();
    scenario.facts.iter().map(|fact| format!("{} = {}", format::plain(&fact.key), literal(&fact.value))).collect()
}

#[test]
fn a_branch_that_only_an_impossible_world_reaches_has_no_test() {
    for condition in [
        "getSystemName() == \"\"",
        "dpExists(name) && strpos(name, \";\") >= 0",
        "dpGet(\"pump.on:_alert_hdl.._active\", value) == 0 && getType(value) != BOOL_VAR",
        "dpGet(\"pump.on:_distrib.._type\", value) == 0 && value == 1234",
        "moduleOff(name) > 0",
        "myManNum() < 0",
    ] {
        let source = format!("int f(string name) {{ anytype value; if ({condition}) return 1; return 2; }}");
        assert_eq!(Vec::from_iter(explored(&source, "f").results()), ["2"], "{condition}");
    }
}

#[test]
fn a_constant_that_an_initialiser_sets_has_only_that_value() {
    let source = "int lib_LIMIT; void lib_initialize() { lib_LIMIT = 90; } \
                  int f(int level) { if (level > lib_LIMIT) return 1; return 2; }";
    let tests = explored(source, "f").exploration.tests;
    assert!(tests.iter().all(|test| test.scenario.globals.is_empty() && test.scenario.setup.len() == 1));
    assert!(["90", "91"].iter().all(|level| tests.iter().any(|test| arguments(&test.scenario) == *level)));
}

#[test]
fn a_text_fits_the_project_else_its_name_else_its_use() {
    let first = |source| arguments(&explored(source, "f").exploration.tests[0].scenario);
    let called = "void f(string label) { dpSet(\"a.b\", label); } void g() { f(\"Gas rack\"); }";
    assert_eq!(first(called), "\"Gas rack\"");
    assert_eq!(first("void f(string color, string unit) { dpSet(\"a.b\", color + unit); }"), "\"red\", \"bar\"");
    assert_eq!(first("void f(string s) { dpSet(s + \".on\", true); }"), "\"pump1\"");
}

#[test]
fn the_ordinary_path_comes_first() {
    let source = "int f(string dp, int speed) { if (speed < 5) return -1; if (!dpExists(dp)) return -2; \
                  if (dpSet(dp + \".speed\", speed) != 0) return -3; return 0; }";
    let explored = explored(source, "f");
    assert_eq!(explored.result(&explored.exploration.tests[0].scenario), "0");
}

#[test]
fn a_test_shows_the_defaults_that_it_depends_on_and_nothing_else() {
    let source = "mapping unused; int f() { bool on; float idle; int size = mappinglen(unused); \
                  dpGet(\"pump.on\", on, \"pump.idle\", idle); if (on) return 1; return 2; } \
                  void g() { unused[1] = 1; }";
    let explored = explored(source, "f");
    let scenario = &explored.test_returning("2").scenario;
    assert_eq!(facts(scenario), ["value pump.on = false"]);
    assert!(scenario.globals.is_empty());
}

#[test]
fn a_value_that_is_passed_on_is_not_blank() {
    let explored = explored("float f() { float speed; dpGet(\"pump.speed\", speed); return speed; }", "f");
    assert_ne!(explored.result(&explored.exploration.tests[0].scenario), "0.0");
}

#[test]
fn a_search_in_a_text_is_tested_with_an_empty_one() {
    let source = "string f(string group) { if (strpos(group, \"_\") != 0) return \"_\" + group; return group; }";
    assert!(explored(source, "f").exploration.tests.iter().any(|test| arguments(&test.scenario) == "\"\""));
}

#[test]
fn a_text_that_the_solver_patched_keeps_only_what_the_code_asks_for() {
    let source = "int f(string name) { if (strpos(name, \"HV\") > 2) return 1; return 2; }";
    let explored = explored(source, "f");
    assert_eq!(arguments(&explored.test_returning("1").scenario), "\"A1_HV\"");
}

#[test]
fn a_listed_name_matches_its_pattern() {
    let source = "int f() { dyn_string found = dpNames(\"rack/*\", \"Fan\"); \
                  if (dynlen(found) > 1) return strpos(found[2], \"rack/\") < 0 ? 1 : 2; return 3; }";
    assert_eq!(Vec::from_iter(explored(source, "f").results()), ["2", "3"]);
}

#[test]
fn the_cells_of_a_row_fit_their_columns() {
    let source = "string f(dbConnection db) { dbRecordset rows; string host, address; \
                  dbOpenRecordset(db, \"SELECT hostname, ip FROM computers\", rows); \
                  dbGetField(rows, 0, host); dbGetField(rows, 1, address); return host + \" \" + address; }";
    let results = explored(source, "f").results();
    assert!(results.contains("\"scada1 192.0.2.10\""), "{results:?}");
}

#[test]
fn a_test_is_told_by_its_condition_in_words() {
    for (condition, words) in [
        ("getBit(status, 8)", "status has bit 8"),
        ("status & 4", "status has flag 4"),
        ("name.startsWith(\"rack\")", "name starts with rack"),
        ("!shapeExists(\"okButton\")", "shape ok button is missing"),
        ("!isReady", "not ready"),
    ] {
        let source =
            format!("int f(int status, string name, bool isReady) {{ if ({condition}) return -1; return 0; }}");
        assert_eq!(explored(&source, "f").test_returning("-1").circumstance, words);
    }
}

#[test]
fn the_first_cell_of_a_query_result_stays_blank() {
    let source = "string f() { dyn_dyn_anytype rows; dpQuery(\"SELECT '_online.._value' FROM '*.on'\", rows); \
                  if (dynlen(rows) > 1) return rows[1][1]; return \"none\"; }";
    assert_eq!(Vec::from_iter(explored(source, "f").results()), ["\"\"", "\"none\""]);
}

#[test]
fn a_listed_name_is_tidied_around_its_pattern() {
    let source = "string f() { dyn_string found = dpNames(\"ConfigurationSetups/*\", \"Setup\"); \
                  string name = substr(dpSubStr(found[1], DPSUB_DP), 20); return name == \"\" ? \"none\" : name; }";
    let results = explored(source, "f").results();
    assert!(results.iter().all(|name| !name.contains(['/', '_'])), "{results:?}");
}
