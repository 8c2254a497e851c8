//! A twin computes what its original does. Expected values come from the original and rendered tests run the twin,
//! so a disagreement is a dropped or failing test.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::tree::Tree;

const FUNCTIONS: usize = 14;

/// `#` stands for another function of the same library, which may call back.
const STATEMENTS: &[&str] = &[
    "gCount += n;",
    "if (gFlag) total += gCount; else gFlag = true;",
    "if (n > 0 && n < 3) total += #(n - 1);",
    "if (n == 1) total += #(0, 5) - #(0);",
    "dpGet(\"tank.level\", total);",
    "dpSet(\"tank.\" + n, total,\n \"tank.level\", scale);",
    "for (int i = 1; i <= dynlen(gList) && i < 3; i++) total += gList[i];",
    "dynAppend(gList, total);",
    "total += vendor(n, label.text == \"on\");",
    "label.text += n;",
    "{ int gCount = 4; if (n == 2) total += gCount + #(0); }",
    "{ Meter meter; total += meter.read(n); }",
    "if (n == 2) total += callFunction(\"#\", 0);",
    "total += (int)$offset + undeclared;",
];

fn library(seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut text = "int gCount = 2; bool gFlag; dyn_int gList;\nclass Meter { public int read(int n) { return ++gCount * n; } };\n".to_owned();
    for function in 0..FUNCTIONS {
        text += &format!("int f{function}(int n, int scale = 2)\n{{\n  int total = 1;\n");
        for _ in 0..3 {
            let callee = format!("f{}", random.random_range(0..FUNCTIONS as u32));
            text += &format!("  {}\n", STATEMENTS.choose(&mut random).unwrap().replace('#', &callee));
        }
        text += "  return total * scale;\n}\n";
    }
    text
}

#[test]
fn names_that_twins_and_models_use_are_free_for_the_user() {
    let library = r#"
        int total;
        const int sp_noted = 2;
        int sp_count = 3;
        int sp_effect(int x) { return x + sp_noted; }
        int add(int x) { total += x; return 1; }
        int add_sp(int x) { return 7; }
        int add_entry(int x) { return 9; }
        int all(int x) { dpSet("a.b", sp_effect(sp_count++)); return add(x) + add_sp(x) + add_entry(x) + callFunction("add", 2); }"#;
    let tree = Tree::new(&[("scripts/libs/a.ctl", library)]);
    tree.semipure(0, &["run", "plant"]);
    assert_eq!(tree.report()["totals"]["functions_tested"], 5);
    assert_eq!(tree.exec_all("tests"), (tree.report()["totals"]["tests"].as_u64().unwrap(), 0));
}

#[test]
fn twins_of_generated_libraries_pass_the_tests_of_their_originals() {
    for seed in 0..3 {
        let tree = Tree::new(&[("scripts/libs/made.ctl", &library(seed)), ("pipeline.yaml", "effort: 0.1\n")]);
        tree.semipure(0, &["run", "plant"]);
        let report = tree.report();
        assert_eq!(report["totals"]["functions_tested"], FUNCTIONS + 1, "seed {seed}");
        assert_eq!(
            report["dropped_tests"].as_array().map_or(0, Vec::len),
            0,
            "seed {seed}: {}",
            report["dropped_tests"]
        );
        assert_eq!(tree.exec_all("tests"), (report["totals"]["tests"].as_u64().unwrap(), 0), "seed {seed}");
    }
}

#[test]
fn a_callback_by_name_reaches_the_copy_of_the_library_that_connected_it() {
    let library = |step: i32| {
        format!(
            "int calls; void onValue(string element, int value) {{ calls += {step}; }}
             int watch() {{ dpConnect(\"onValue\", \"tank.level\"); delay(1); return calls; }}"
        )
    };
    let tree = Tree::new(&[("old/scripts/libs/watch.ctl", &library(1)), ("new/scripts/libs/watch.ctl", &library(2))]);
    tree.semipure(0, &["run", "plant"]);
    let report = tree.report();
    assert_eq!(
        (&report["dropped_tests"], &report["totals"]["functions_tested"]),
        (&serde_json::Value::Null, &4.into())
    );
}
