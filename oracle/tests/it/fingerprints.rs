use semipure_oracle::Fingerprints;

use crate::{function, translate};

const SOURCE: &str = r#"
const dyn_int LIMITS = makeDynInt(1, 2);
enum Mode { Off, On };
class Valve { int turns = 3; public int state() { return turns; } };
void onChange(string dp, int value) { dpSet("echo.value", value); }
int odd(int n) { return n > 0 ? even(n - 1) : 0; }
int even(int n) { return n > 0 ? odd(n - 1) : 1; }
int f(Valve valve, Mode mode) { dpConnect("onChange", "a.b"); return even(LIMITS[1]) + valve.state(); }
int unrelated() { return 4; }"#;

fn fingerprint(source: &str, settings: &str) -> String {
    let translation = translate(source);
    let f = function(&translation, "f");
    Fingerprints::new(&translation, [f], settings).deep(f).to_owned()
}

#[test]
fn comments_layout_and_other_functions_do_not_count() {
    for (old, new) in
        [("int odd", "// A comment.\n\nint first() {}\nint odd"), ("{ return", "{\n/* so */ return"), ("4", "5")]
    {
        assert_eq!(fingerprint(&SOURCE.replace(old, new), ""), fingerprint(SOURCE, ""), "{new}");
    }
}

#[test]
fn all_that_can_be_reached_counts() {
    for (old, new) in [
        ("1, 2", "1, 3"),
        ("Off, On", "On, Off"),
        ("= 3", "= 2"),
        ("return turns", "return -turns"),
        ("echo", "other"),
        (": 0", ": 2"),
    ] {
        assert_ne!(fingerprint(&SOURCE.replace(old, new), ""), fingerprint(SOURCE, ""), "{new}");
    }
    assert_ne!(fingerprint(SOURCE, "seed 1"), fingerprint(SOURCE, ""));
}
