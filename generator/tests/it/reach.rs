//! What the search can reach.

use crate::{explored, reaches};

#[test]
fn bits_overflow_and_products() {
    reaches(
        "int f(uint x) { uint h = x ^ x >> 16; h *= 0x45d9f3b; return (h ^ h >> 16) == 0x12345678 ? 1 : 0; }",
        &[0, 1],
    );
    reaches("int f(int a, int b) { return a > 0 && b > 0 && a + b < 0 ? 1 : 0; }", &[0, 1]);
    reaches(
        "int f(int x, int y) { return x > 1 && y > 1 && x < 2000 && y < 2000 && x * y == 1022117 ? 1 : 0; }",
        &[0, 1],
    );
}

#[test]
fn floats_and_times() {
    reaches("int f(float x, float y) { return fabs(sin(x) * y - 7.25) < 0.001 ? 1 : 0; }", &[0, 1]);
    reaches("int f(time t) { return weekDay(t) == 6 && hour(t) >= 22 && month(t) == 2 ? 1 : 0; }", &[0, 1]);
}

#[test]
fn strings_patterns_and_numbers_in_them() {
    reaches(
        r#"int f(string s) { dyn_string p = strsplit(s, ":"); if (dynlen(p) != 3) return 1; if (strtoupper(p[1]) != "SET") return 2;
             int v = p[3]; if (v < 100 || v > 110) return 3; if (!patternMatch("ch??_*", p[2])) return 4;
             return strpos(p[2], "hv") < 6 ? 5 : 6; }"#,
        &[1, 2, 3, 4, 5, 6],
    );
    reaches(
        r#"int f(string s) { if (regexpIndex("^[A-Z]{3}-\\d{4}$", s) < 0) return 0; return substr(s, 4, 2) == "77" ? 2 : 1; }"#,
        &[0, 1, 2],
    );
    reaches(
        r#"int f(string s) { int a, b; if (sscanf(s, "DB%d.%d", a, b) != 2) return 0; return a == 31 && b > a ? 2 : 1; }"#,
        &[0, 1, 2],
    );
    reaches(r#"int f(string s) { return dpSubStr(s, DPSUB_DP) == "valve7" ? 1 : 0; }"#, &[0, 1]);
}

#[test]
fn containers_and_free_types() {
    reaches(
        "int f(dyn_dyn_int t) { return dynlen(t) == 3 && t[2][3] == t[3][1] + 77 && dynContains(t[1], 9) == 2 ? 1 : 0; }",
        &[0, 1],
    );
    reaches(
        r#"int f(mapping m, string k) { return mappingHasKey(m, k) && k == "speed" && m[k] > 500 && mappinglen(m) == 3 ? 1 : 0; }"#,
        &[0, 1],
    );
    reaches(
        r#"int f(anytype a) { if (getType(a) == DYN_STRING_VAR) return a[2] == "x" ? 1 : 2; return 0; }"#,
        &[0, 1, 2],
    );
}

#[test]
fn twenty_matches_in_a_loop() {
    reaches(
        "int f(dyn_int a) { int n; for (int i = 1; i <= dynlen(a); i++) if (a[i] == 15) n++; return n == 20 ? 1 : 0; }",
        &[0, 1],
    );
}

#[test]
fn eight_commands_in_order() {
    reaches(
        r#"int f(dyn_string c) { dyn_string order = makeDynString("INIT", "ARM", "PUMP", "WAIT", "OPEN", "RAMP", "HOLD", "GO"); int n;
             for (int i = 1; i <= dynlen(c); i++) n = n < 8 && c[i] == order[n + 1] ? n + 1 : 0;
             return n == 8 ? 1 : 0; }"#,
        &[0, 1],
    );
}

#[test]
fn a_checksum_over_a_frame() {
    reaches(
        "int f(dyn_int frame) { if (dynlen(frame) < 8 || frame[1] != 0x7E) return 0; int sum;
           for (int i = 2; i < dynlen(frame); i++) sum = (sum * 31 + frame[i]) % 65521;
           return sum == frame[dynlen(frame)] ? 2 : 1; }",
        &[0, 1, 2],
    );
}

#[test]
fn globals_datapoints_and_undefined_functions_are_inputs() {
    reaches(
        r#"bool gReady; int f(string dp) { int state; if (!gReady) return 1; dpGet(dp + ".state", state); if (state != 41) return 2;
             string reply; vendorAsk(dp, reply); return reply == "OK" && vendorStatus() == 3 ? 4 : 3; }"#,
        &[1, 2, 3, 4],
    );
}

#[test]
fn a_missing_datapoint_cannot_be_read() {
    let source = "int f(string x) { int v; if (!dpExists(x)) return dpGet(x, v) == 0 ? 2 : 1; return 0; }";
    assert_eq!(Vec::from_iter(explored(source, "f").results()), ["0", "1"]);
}

#[test]
fn a_callee_that_returns_a_flag_is_steered() {
    reaches(
        r#"bool valid(string s) { if (strlen(s) != 6) return false; if (s[2] != '-') return false; return true; }
           int f(string s) { return valid(s) ? 1 : 0; }"#,
        &[0, 1],
    );
}

#[test]
fn the_same_seed_gives_the_same_tests() {
    let source = "int f(dyn_int a, string s) { int n; for (int i = 1; i <= dynlen(a); i++) if (a[i] > strlen(s)) n++; return n == 7 ? 1 : 0; }";
    let scenarios =
        || explored(source, "f").exploration.tests.into_iter().map(|test| test.scenario).collect::<Vec<_>>();
    assert_eq!(scenarios(), scenarios());
}

#[test]
fn a_checksum_is_mended_after_the_bytes_under_it_change() {
    reaches(
        "int f(dyn_int d) { if (dynlen(d) != 4) return 0; int c;
           for (int i = 1; i <= 3; i++) { c ^= d[i] & 255; for (int b = 0; b < 8; b++) c = (c & 128 ? c << 1 ^ 7 : c << 1) & 255; }
           if (c != d[4]) return 1; return d[1] == 17 && d[2] == 200 ? 3 : 2; }",
        &[0, 1, 2, 3],
    );
}

#[test]
fn a_part_of_a_datapoint_name() {
    let source = r#"int f(string dpe) {
        if (dpSubStr(dpe, DPSUB_SYS) != "dist_7:") return 0;
        dyn_string parts = strsplit(dpSubStr(dpe, DPSUB_DP), "_");
        if (dynlen(parts) == 2 && (int)parts[2] * 3 == 1263) return 1;
        return 2;
    }"#;
    reaches(source, &[0, 1, 2]);
}

#[test]
fn the_groups_of_a_regular_expression() {
    let source = r#"int f(string tag) {
        dyn_string groups;
        if (regexpSplit("^([A-Z]{3})-([0-9]{4})$", tag, groups) < 0) return 0;
        if (groups[2] == "LHC" && (int)groups[3] % 97 == 5) return 1;
        return 2;
    }"#;
    reaches(source, &[0, 1, 2]);
}

#[test]
fn a_field_of_a_blob() {
    let source = "int f(blob frame) {
        if (bloblen(frame) != 8) return 0;
        int magic;
        blobGetValue(frame, 2, magic, 4, true);
        return magic == 0x1234abcd ? 1 : 2;
    }";
    reaches(source, &[0, 1, 2]);
}

#[test]
fn a_number_that_is_parsed_digit_by_digit() {
    let source = r#"int f(string text) {
        int value;
        for (int i = 0; i < strlen(text); i++) {
            int digit = strpos("0123456789", substr(text, i, 1));
            if (digit < 0) return 0;
            value = value * 10 + digit;
        }
        return value == 48151 ? 1 : 2;
    }"#;
    reaches(source, &[0, 1, 2]);
}

#[test]
fn squares_that_must_agree() {
    let source = "int f(int a, int b, int c) {
        if (a < 100 || b < 100 || c < 100 || a > 9000 || b > 9000 || c > 9000) return 0;
        if (a * a + b * b != c * c) return 1;
        return a - b == 1 ? 2 : 3;
    }";
    reaches(source, &[0, 1, 2, 3]);
}

#[test]
fn more_matching_elements_than_count_as_news() {
    let source = "int f(dyn_int table) {
        int matches;
        for (int i = 1; i <= dynlen(table); i++) if (table[i] == i * 7 + 3) matches++;
        return matches == 70 ? 1 : 0;
    }";
    reaches(source, &[0, 1]);
}

#[test]
fn a_callee_that_is_hard_in_itself() {
    let source = r#"bool isCalibrated(dyn_int table) {
        int matches;
        for (int i = 1; i <= dynlen(table); i++) if (table[i] == i * 7 + 3) matches++;
        if (matches != 40) return false;
        return true;
    }
    bool isReady(dyn_int table) { bool result = isCalibrated(table); return result; }
    int f(dyn_int table, int mode) {
        bool ready = isReady(table);
        if (!ready) return 0;
        return mode == 3 ? 1 : 2;
    }"#;
    reaches(source, &[0, 1, 2]);
}

#[test]
fn keys_that_are_parsed_from_a_text() {
    let source = r#"int f(string query) {
        mapping fields;
        dyn_string pairs = strsplit(query, "&");
        for (int i = 1; i <= dynlen(pairs); i++) {
            dyn_string pair = strsplit(pairs[i], "=");
            if (dynlen(pair) != 2) return 0;
            fields[pair[1]] = pair[2];
        }
        if (!mappingHasKey(fields, "user") || !mappingHasKey(fields, "level")) return 1;
        return fields["user"] == "root" ? 2 : 3;
    }"#;
    reaches(source, &[0, 1, 2, 3]);
}

#[test]
fn numbers_in_other_bases() {
    let source = r#"int f(string text, int code) {
        int address, mode;
        if (sscanf(text, "%x:%o", address, mode) != 2 || address != 48879 || mode != 493) return 0;
        sprintf(text, "0x%04X", code);
        return text == "0xCAFE" ? 1 : 2;
    }"#;
    reaches(source, &[0, 1, 2]);
}
