use semipure_oracle::replay;
use semipure_oracle::suite::{FunctionTests, Suite, SuiteError};

use crate::{function, observed, translate};

const SAMPLE: &str = include_str!("format1.yaml");

pub const TANK: &str = r#"
int fills;
void open(bool wide) { if (wide) fills += 10; }
class Tank
{
  public string label;
  float level;
  public Tank(float start) { level = start; }
  public void drain() { level = 1; }
  public float fill(float litres, dyn_string &log)
  {
    float flow;
    dpGet("valve.flow", flow);
    fills++;
    dynAppend(log, label);
    level += litres * flow;
    return level;
  }
};"#;

pub fn sample() -> Suite {
    Suite::parse(SAMPLE).unwrap()
}

#[test]
fn a_file_of_format_1_is_read_and_replayed() {
    let (suite, tank) = (sample(), translate(TANK));
    assert_eq!(replay(&tank, function(&tank, "Tank::fill"), &suite.functions[0].tests[0]).mismatches, []);
    assert_eq!(Suite::parse(&suite.text()).unwrap(), suite);
}

#[test]
fn a_test_of_format_1_asserts_only_what_it_lists() {
    let changed = translate(
        &TANK
            .replace("fills++;", r#"fills++; label = "south"; system("beep");"#)
            .replace("(log, label)", r#"(log, "north")"#),
    );
    assert_eq!(replay(&changed, function(&changed, "Tank::fill"), &sample().functions[0].tests[0]).mismatches, []);
    assert!(sample().text().starts_with("format: 1\n"));
}

#[test]
fn a_file_of_format_2_reads_as_given_does_and_expect() {
    let source = r#"int f(string drive) { bool tripped; dpGet(drive + ".tripped", tripped); if (!tripped || fwBusy("a")) return -1;
                      dpSet(drive + ".reset", true); delay(1); dpSet(drive + ".reset", false); return 0; }"#;
    let given = r#"{facts: {'sp_external["fwBusy(\"a\")"]': false, 'sp_datapoints["value pump1.tripped"]': true},
                    arguments: {drive: '"pump1"'}}"#;
    let case = observed(&translate(source), "f", given).unwrap().sealed();
    let checksum = case.generated.clone().unwrap();
    let suite = Suite::new(vec![FunctionTests { name: "f".to_owned(), signature: None, tests: vec![case] }]);
    let expected = r#"format: 2
functions:

- name: f
  tests:
  - name: returns_0
    given:
      datapoints:
        pump1.tripped: 'true'
      external:
        fwBusy("a"): 'false'
      arguments:
        drive: '"pump1"'
    does:
    - call fwBusy("a")
    - set pump1.reset = true
    - wait 1 s
    - set pump1.reset = false
    expect:
      result: '0'
"#;
    assert_eq!(suite.text(), format!("{expected}    generated: {checksum}\n"));
    let read = Suite::parse(&suite.text()).unwrap();
    assert!(read == suite && !read.functions[0].tests[0].is_kept_by_hand());
}

#[test]
fn a_key_that_is_there_twice_and_an_impossible_loop_are_refused_with_their_line() {
    let error = |lines: &str| {
        let text = format!("format: 2\nfunctions:\n- name: f\n  tests:\n  - name: mine\n{lines}");
        Suite::parse(&text).unwrap_err().to_string()
    };
    for (lines, cause) in [
        ("    expect:\n      result: 9\n      result: 2\n", "`result` is there twice"),
        ("    given: {arguments: {a: 1, a: 2}}\n", "`a` is there twice"),
        ("    given: {this: {class: A, fields: {n: 1, n: 2}}}\n", "`n` is there twice"),
        ("    given: {datapoints: {a.b: 1}, facts: {'sp_datapoints[\"value a.b\"]': 2}}\n", "twice"),
        ("    does: [wait 1 s, repeat the last 2 lines 3 times]\n", "needs as many lines"),
    ] {
        assert!(error(lines).contains(cause) && error(lines).contains(" line "), "{}", error(lines));
    }
}

#[test]
fn a_change_shows_as_expected_and_actual() {
    let changed = translate(&TANK.replace("fills++", "fills--"));
    let mismatches = replay(&changed, function(&changed, "Tank::fill"), &sample().functions[0].tests[0]).mismatches;
    let shown: Vec<_> = mismatches.iter().map(|it| [&it.subject, &it.expected, &it.actual]).collect();
    assert_eq!(shown, [["fills_2", "15", "13"]]);
}

#[test]
fn a_newer_format_is_refused_whatever_its_shape() {
    assert!(matches!(Suite::parse("format: 3\nunits: {}"), Err(SuiteError::Newer(3))));
    assert!(matches!(Suite::parse("format: 3"), Err(SuiteError::Newer(3))));
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let error = Suite::parse(&SAMPLE.replace("pinned", "pined")).unwrap_err().to_string();
    assert!(error.contains("`pined`") && error.contains("line 8"), "{error}");
}

#[test]
fn a_suite_cannot_call_the_outside() {
    let tank = translate(TANK);
    let suite = Suite::parse(&SAMPLE.replace("litres: 2", r#"litres: system("true")"#)).unwrap();
    let replayed = replay(&tank, function(&tank, "Tank::fill"), &suite.functions[0].tests[0]);
    assert!(replayed.mismatches[0].actual.contains("pure built-ins"));
}

#[test]
fn an_edit_is_noticed() {
    let case = observed(&translate("int f() { return 1; }"), "f", "{}").unwrap().sealed();
    assert!(!case.is_kept_by_hand());
    let mut edited = case.clone();
    edited.expect["result"] = "2".to_owned();
    assert!(edited.is_kept_by_hand());
}

#[test]
fn a_rewrite_keeps_comments_and_layout() {
    let mut longer = sample();
    let case = observed(&translate("int f() { return 1; }"), "f", "{}").unwrap();
    longer.functions[0].tests.push(case.clone());
    longer.functions.insert(0, FunctionTests { name: "f".to_owned(), signature: None, tests: vec![case] });
    let text = longer.text_after(&sample(), SAMPLE).unwrap();
    assert!(
        SAMPLE.replace("format: 1", "format: 2").lines().all(|line| text.lines().any(|kept| kept == line)),
        "{text}"
    );
    assert_eq!(Suite::parse(&text).unwrap(), longer);
}

#[test]
fn hostile_strings_survive_the_file() {
    let translation = translate("string f(string s) { return s; }");
    for text in [r#""a\"b\\""#, r#""\n\t#: {{x}} '""#, r#""*\057 </script>""#, r#""\377\000é""#, r#"" null ""#] {
        let given = format!("{{arguments: {{s: '{}'}}}}", text.replace('\'', "''"));
        let case = observed(&translation, "f", &given).unwrap();
        assert_eq!(case.expect["result"], text);
        let suite = Suite::new(vec![FunctionTests { name: "f".to_owned(), signature: None, tests: vec![case] }]);
        assert_eq!(Suite::parse(&suite.text()).unwrap(), suite);
    }
}
