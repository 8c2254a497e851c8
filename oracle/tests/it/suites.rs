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
fn a_change_shows_as_expected_and_actual() {
    let changed = translate(&TANK.replace("fills++", "fills--"));
    let mismatches = replay(&changed, function(&changed, "Tank::fill"), &sample().functions[0].tests[0]).mismatches;
    let shown: Vec<_> = mismatches.iter().map(|it| [&it.subject, &it.expected, &it.actual]).collect();
    assert_eq!(shown, [["fills_2", "15", "13"]]);
}

#[test]
fn a_newer_format_is_refused_whatever_its_shape() {
    assert!(matches!(Suite::parse("format: 2\nunits: {}"), Err(SuiteError::Newer(2))));
    assert!(matches!(Suite::parse("format: 2"), Err(SuiteError::Newer(2))));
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
    assert!(SAMPLE.lines().all(|line| text.lines().any(|kept| kept == line)), "{text}");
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
