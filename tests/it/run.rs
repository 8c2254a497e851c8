//! `run`, `scan` and `explore` on a tree without a suite.

use serde_json::{Value, json};

use crate::tree::{TANK, TANK_PATH, Tree, assert_has};

#[test]
fn the_example_of_the_design_gets_its_twin_and_its_tests() {
    let source = "bool GLOBAL_VAR;\nint f(string x)\n{\n  if (GLOBAL_VAR) return dbGet(x);\n  return -1;\n}\n";
    let tree = Tree::new(&[("scripts/libs/f.ctl", source)]);
    tree.semipure(0, &["run", "plant"]);
    let twin = tree.read("semipure-out/scripts/libs/semipure/twins/scripts/libs/f.ctl");
    assert_has(&twin, &["int f_sp(string x, bool GLOBAL_VAR, mapping &sp_external)"]);
    let tests = tree.read("semipure-out/scripts/tests/scripts/libs/f_test.ctl");
    assert_has(
        &tests,
        &["GLOBAL_VAR = true;", "f_sp(x, GLOBAL_VAR, sp_external);", "assertEqual(result, -1);", "Confidence"],
    );
    assert_eq!(tree.report()["totals"]["branches_covered"], 2);

    let by_hand = r#"  - name: returns_the_answer
    given:
      facts: {'sp_external["dbGet(\"test\")"]': 5}
      globals: {GLOBAL_VAR: true}
      arguments: {x: '"test"'}
    expect: {result: 5}
"#;
    let suite = "semipure-out/suite/scripts/libs/f.ctl.yaml";
    tree.write(suite, &(tree.read(suite) + by_hand));
    tree.semipure(0, &["run", "plant"]);
    assert_has(&tree.read(suite), &[by_hand]);
    assert_has(&tree.read("semipure-out/scripts/tests/scripts/libs/f_test.ctl"), &["assertEqual(result, 5);"]);
    assert_eq!(tree.exec_all("tests"), (tree.report()["totals"]["tests"].as_u64().unwrap(), 0));
}

#[test]
fn rendered_tests_pass_and_findings_fail_in_both_styles() {
    for style in ["oatest", "plain"] {
        let caller =
            format!("{TANK}\nint each() {{ int parts; dpGet(\"tank.parts\", parts); return share(100, parts); }}");
        let tree = Tree::new(&[(TANK_PATH, &caller), ("pipeline.yaml", &format!("style: {style}"))]);
        tree.semipure(0, &["run", "plant"]);
        let report = tree.report();
        let totals = &report["totals"];
        assert_eq!(
            [&totals["functions_tested"], &totals["branches_covered"]],
            [&totals["functions"], &totals["branches"]]
        );
        assert_eq!(tree.exec_all("tests"), (totals["tests"].as_u64().unwrap(), 0));
        let finding = &report["findings"][0];
        assert_eq!(
            json!([finding["function"], finding["line"], finding["kind"]]),
            json!(["share", 25, "division-by-zero"])
        );
        assert_eq!(tree.exec_all("findings"), (0, 1));
        assert_eq!(
            tree.read("semipure-out/scripts/tests/scripts/libs/tank_test.ctl").contains("\nclass "),
            style == "oatest"
        );
    }
}

#[test]
fn any_number_of_jobs_writes_the_same_bytes() {
    let others = "int undeclared() { if (gOne > gTwo) return 1; return gThree; }\nint more() { return gThree + gTwo; }";
    let tree = Tree::new(&[(TANK_PATH, TANK), ("scripts/libs/others.ctl", others)]);
    tree.semipure(0, &["run", "plant", "--jobs", "1", "--out", "one"]);
    tree.semipure(0, &["run", "plant", "--jobs", "4", "--out", "four"]);
    assert_eq!(tree.files("one"), tree.files("four"));
}

#[test]
fn copies_of_a_library_each_get_their_tests() {
    let user = "int use(int n) { return hidden(n); }";
    let base = "private int last;\nint hidden(int n) { if (last > n) return 1; last = n; return 0; }";
    let tree = Tree::new(&[
        ("a/libs/user.ctl", user),
        ("a/libs/base.ctl", base),
        ("b/libs/user.ctl", user),
        ("b/libs/base.ctl", base),
    ]);
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["explored 4 functions, 2 of them as copies"]);
    let suite = |copy: &str| tree.read(&format!("semipure-out/suite/{copy}/libs/user.ctl.yaml"));
    assert_has(&suite("a"), &["file: a/libs/base.ctl"]);
    assert_has(&suite("b"), &["file: b/libs/base.ctl"]);
    assert_eq!(tree.exec_all("tests"), (tree.report()["totals"]["tests"].as_u64().unwrap(), 0));
}

#[test]
fn hostile_strings_and_file_names_stay_text() {
    let source = r#"string last;
        int f(string s) { last = s; if (s == "*/ \" \\ \n {{id}} </script> é") return 1; return 0; }
        string g() { return "{{#each}} \\"; }"#;
    let odd = if cfg!(unix) { "scripts/a \"b\" {{é}} */\nc.ctl" } else { "scripts/a 'b' {{é}} c.ctl" };
    let tree = Tree::new(&[
        (odd, source),
        ("scripts/libs/up.ctl", "#uses \"../../../../outside\"\nint h() { return gValue; }"),
    ]);
    tree.semipure(0, &["run", "plant"]);
    let report = tree.report();
    assert_eq!(
        json!([report["totals"]["functions_tested"], report["totals"]["branches_covered"], report["dropped_tests"]]),
        json!([3, 2, null])
    );
    assert_eq!(tree.exec_all("tests").1, 0);
    tree.semipure(0, &["check", "plant"]);
    assert!(tree.files("").keys().all(|path| path.starts_with("plant/") || path.starts_with("semipure-out/")));
}

#[test]
fn each_script_of_a_panel_gets_a_file() {
    let tree = Tree::new(&[("panels/channel.xml", include_str!("../../example/panels/channel.xml"))]);
    tree.semipure(0, &["run", "plant"]);
    assert!(tree.files("semipure-out/scripts/tests/panels/channel.xml").len() > 1);
    assert_eq!(tree.exec_all("tests"), (tree.report()["totals"]["tests"].as_u64().unwrap(), 0));
}

#[test]
fn a_template_of_the_users_replaces_ours() {
    let template = include_str!("../../oracle/templates/oatest.hbs").replace("written by semipure", "<QA & co>");
    let tree = Tree::new(&[(TANK_PATH, TANK), ("pipeline.yaml", "templates: own"), ("own/oatest.hbs", &template)]);
    tree.semipure(0, &["run", "plant"]);
    assert_has(&tree.read("semipure-out/scripts/tests/scripts/libs/tank_test.ctl"), &["<QA & co>"]);
    tree.write("plant/own/oatest.hbs", "{{nonsense}}");
    assert_has(&tree.semipure(2, &["run", "plant"]).stderr, &["oatest.hbs", "nonsense"]);
}

#[test]
fn scan_lists_what_stands_in_the_way() {
    let broken =
        "int good() { return missing(1); }\nint bad() { return 1 +; }\nint also() { return missing(2) + other(); }";
    let tree = Tree::new(&[("scripts/libs/broken.ctl", broken), ("scripts/libs/secret.ctc", "PVSS_CRYPTED")]);
    assert_has(&tree.semipure(0, &["scan", "plant"]).stderr, &["broken.ctl:2:", "2 | int bad()"]);
    let report = tree.report();
    assert_eq!(json!([report["totals"]["functions"], report["totals"]["functions_translated"]]), json!([3, 2]));
    assert_eq!(json!([report["files"][0]["parsed"], report["files"][1]["encrypted"]]), json!([false, true]));
    assert_has(report["functions"][1]["reason"].as_str().unwrap(), &["syntax error"]);
    let undefined = &report["limitations"]["undefined"];
    assert_eq!(
        json!([undefined[0]["name"], undefined[0]["functions"], undefined[1]["name"]]),
        json!(["missing()", 2, "other()"])
    );
    assert!(!tree.path("semipure-out/suite").exists());
    tree.semipure(0, &["run", "plant"]);
    assert_eq!(tree.report()["totals"]["functions_tested"], 2);
}

#[test]
fn explore_prints_a_table_or_json() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    let file = format!("plant/{TANK_PATH}");
    let table = tree.semipure(0, &["explore", &file, "isLow"]).stdout;
    assert_has(&table, &["2 of 2 branches", "level", "Likely contract", "return false;"]);
    assert!(!table.contains('\x1b'));
    let json: Value =
        serde_json::from_str(&tree.semipure(0, &["explore", &file, "isLow", "--json", "--seconds", "20"]).stdout)
            .unwrap();
    assert_eq!(json!([json["function"], json["branches"], json["branches_covered"]]), json!(["isLow", 2, 2]));
    for test in json["tests"].as_array().unwrap() {
        let level: i32 = test["inputs"]["level"].as_str().unwrap().parse().unwrap();
        assert_eq!(json!([test["returns"], test["throws"]]), json!([(level < 90).to_string(), null]));
    }
    assert_has(&tree.semipure(2, &["explore", &file, "isLo"]).stderr, &["did you mean `isLow`?"]);
}

#[test]
fn selecting_nothing_is_an_error() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    assert_has(&tree.semipure(2, &["run", "plant", "--only", "nothing/*"]).stderr, &["no CTRL script"]);
    assert_has(&tree.semipure(2, &["check", "plant"]).stderr, &["semipure run plant"]);
}

#[test]
fn a_variable_that_nothing_declares_takes_any_type_in_original_and_twin() {
    let source = "void note(string name)\n{\n  if (lastSeen == 1)\n    lastSeen = name + \"!\";\n}\n";
    let tree = Tree::new(&[("note.ctl", source)]);
    tree.semipure(0, &["run", "plant"]);
    assert_eq!(tree.report()["dropped_tests"], Value::Null);
    assert_has(&tree.read("semipure-out/suite/note.ctl.yaml"), &["!\"'"]);
}

#[test]
fn xml_documents_do_not_outlive_their_test() {
    let opening = |name| format!("int {name}(int &document)\n{{\n  document = xmlNewDocument();\n  return 7;\n}}\n");
    let source = opening("first") + &opening("second") + "int third()\n{\n  return xmlCloseDocument(1);\n}\n";
    let tree = Tree::new(&[("scripts/libs/xml.ctl", &source)]);
    tree.semipure(0, &["run", "plant"]);
    assert_eq!(tree.report()["dropped_tests"], Value::Null);
    assert_eq!(tree.exec_all("tests"), (3, 0));
}

#[test]
#[ignore = "takes several seconds"]
fn a_repository_that_is_done_in_parts_gets_one_whole_report() {
    let many: String = (0..4_000).map(|number| format!("int limit{number}() {{ return 90; }}\n")).collect();
    let last = "#uses \"a\"\nint isHigh(int level) { if (level > limit7()) return 1; return 0; }\n";
    let tree = Tree::new(&[("scripts/libs/a.ctl", &many), ("scripts/libs/z.ctl", last)]);
    let report: serde_json::Value =
        serde_json::from_str(&tree.semipure(0, &["run", "plant", "--json"]).stdout).unwrap();
    let totals = ["files", "functions_tested", "branches_covered", "lines_covered"].map(|name| &report["totals"][name]);
    assert_eq!(totals, [2, 4_001, 2, 4_001]);
    assert_eq!(tree.report().get("dropped_tests"), None);

    tree.write("plant/scripts/libs/a.ctl", &many.replace("limit7() { return 90", "limit7() { return 80"));
    let stdout = tree.semipure(1, &["run", "plant"]).stdout;
    assert!(stdout.contains("isHigh") && stdout.contains("limit7"), "{stdout}");
}
