//! Tests live in worlds that can exist, with values that a person would have chosen.

use semipure_generator::{Hints, Knowledge, Settings, explore};
use semipure_purify::Origin;
use semipure_runtime::scenario::{Input, Scenario};
use semipure_runtime::{Value, format};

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

#[test]
fn a_test_is_told_in_the_names_that_the_author_wrote() {
    for (body, words) in [
        ("if (mode == MANUAL)", "mode is MANUAL"),
        ("if (device[lib_DP_ALIAS] == \"\")", "dp alias is empty"),
        ("string wheel = substr(device[1], 2); if (wheel == \"W1\")", "wheel is w1"),
        ("dyn_string errors; checkAccess(errors); if (dynlen(errors))", "errors is not empty"),
        ("if (strpos(device[1], \"rack\") == 0)", "device starts with rack"),
    ] {
        let source = format!(
            "const int MANUAL = 7, lib_DP_ALIAS = 2;\nint f(int mode, dyn_string device) {{ {body} return -1; return 0; }}"
        );
        assert_eq!(explored(&source, "f").test_returning("-1").circumstance, words);
    }
}

#[test]
fn a_record_shows_only_the_fields_that_are_read() {
    let source = "const int HOST = 4; int f(dyn_string row) { dpSet(\"a.b\", row[HOST]); return 1; }";
    assert_eq!(
        arguments(&explored(source, "f").test_returning("1").scenario),
        r#"makeDynString("", "", "", "scada1")"#
    );
}

#[test]
fn a_name_takes_the_form_in_which_the_code_joins_it() {
    let first = |source| arguments(&explored(source, "f").exploration.tests[0].scenario);
    assert_eq!(first("void f(string dpe) { dpSet(dpe + \".actual.on\", 1); }"), r#""pump1""#);
    assert_eq!(first("void f(string dp, string part) { dpSet(dp + part, 1); }"), r#""pump1", ".speed""#);
}

#[test]
fn a_dialog_answers_with_whole_numbers() {
    let source = r#"int f() { dyn_float numbers; dyn_string texts;
        ChildPanelOnCentralReturn("ask.pnl", "", makeDynString(), numbers, texts); return numbers[1] > 0.5 ? 1 : 0; }"#;
    let explored = explored(source, "f");
    assert_eq!(Vec::from_iter(explored.results()), ["0", "1"]);
    let answers: Vec<_> = explored.exploration.tests.iter().flat_map(|test| facts(&test.scenario)).collect();
    assert!(answers.iter().all(|answer| answer.ends_with(".0)")), "{answers:?}");
}

#[test]
fn the_clock_is_not_put_back_to_meet_a_timestamp() {
    let source = r#"int f() { time last; dpGet("pump.on:_original.._stime", last);
        return period(getCurrentTime()) - period(last) < 7200 ? 1 : 0; }"#;
    let times = facts(&explored(source, "f").test_returning("1").scenario);
    assert!(times.len() == 2 && times.iter().all(|time| time.contains("(time)17")), "{times:?}");
}

#[test]
fn an_exported_datapoint_is_taken_only_if_it_has_the_elements() {
    let argument = |element: &str| {
        let source = format!("void f(string dp) {{ dpSet(dp + \".{element}\", 1); }}");
        let translation = explored(&source, "f").translation;
        let function = translation.project().function_named(Origin::Repository, "code.ctl", "f").unwrap();
        let datapoints = [("Fan7", "Fan"), ("Tank3", "Tank")].map(|(name, ty)| (name.to_owned(), ty.to_owned()));
        let has_element = |ty: &str, path: &str| [("Fan", "speed"), ("Tank", "level")].contains(&(ty, path));
        let knowledge = Knowledge::new(Vec::new(), |_| None).with_typed_datapoints(datapoints.into(), has_element);
        let settings = Settings { knowledge: knowledge.into(), ..Settings::default() };
        arguments(&explore(&translation, function, &Hints::default(), &settings).tests[0].scenario)
    };
    assert_eq!(["speed", "level", "colour"].map(argument), [r#""Fan7""#, r#""Tank3""#, r#""pump1""#]);
}

#[test]
fn the_ordinary_test_keeps_the_list_that_a_callee_works_through() {
    let source = r#"void stop(dyn_string pumps) { for (int i = 1; i <= dynlen(pumps); i++) dpSet(pumps[i] + ".on", 0); }
        void f() { dyn_string pumps; dpGet("group.pumps", pumps); stop(pumps); }"#;
    let arranged = facts(&explored(source, "f").exploration.tests[0].scenario);
    assert!(arranged.iter().any(|fact| fact.contains("group.pumps = makeDynString(\"")), "{arranged:?}");
}

#[test]
fn the_datapoint_of_the_ordinary_test_has_a_name() {
    let source = r#"string device; void choose(string name) { device = name; } void f() { dpSet(device + ".on", 1); }"#;
    let tests = explored(source, "f").exploration.tests;
    assert_eq!(tests[0].scenario.globals[0].1, Input::Value(Value::string("pump1")));

    let tests = explored(r#"void f() { dpSet(field.text + ".on", 1); }"#, "f").exploration.tests;
    assert_eq!(facts(&tests[0].scenario), [r#"field.text = "pump1""#]);
}

#[test]
fn a_condition_sums_the_steps_of_a_counter() {
    let source = "int f(int row) { row++; row += 3; row--; if (row > 9) return 1; return 0; }";
    assert_eq!(explored(source, "f").test_returning("1").conditions, ["row + 3 > 9"]);
}
