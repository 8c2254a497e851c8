//! findings.sarif, in SARIF 2.1.0. A copy of it serves as the baseline of known findings.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use crate::baseline::positions;
use crate::rows::Rows;
use crate::{Diagnostic, FindingDetails, Location, Report, assignments};

pub const BY_POSITION: &str = "semipure/v1";
const BY_ID: &str = "semipure/v2";
/// The property that lists the fingerprints of a result's places.
pub const PLACES: &str = "places";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<R>; 1],
}

#[derive(Serialize)]
struct Run<R> {
    tool: Value,
    invocations: Value,
    results: R,
}

pub fn write(report: &Report, details: &[FindingDetails]) -> String {
    let kinds: BTreeSet<&str> = report.findings.iter().map(|finding| finding.kind.as_str()).collect();
    let rule = |kind: &str| json!({"id": kind, "shortDescription": {"text": kind.replace('-', " ")}});
    let diagnostics = report.diagnostics(details);
    let positions = positions(&diagnostics);
    let results = diagnostics.iter().zip(&positions).map(|(diagnostic, position)| result(diagnostic, position));
    let notifications = report.first_errors().map(|(path, error)| {
        json!({"level": "warning", "message": message(&error.message), "locations": [location(path, error.line)]})
    });
    let run = Run {
        tool: json!({"driver": {
            "name": "semipure",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": kinds.into_iter().map(rule).collect::<Value>(),
        }}),
        invocations: json!([{"executionSuccessful": true, "toolExecutionNotifications": notifications.collect::<Value>()}]),
        results: Rows(results),
    };
    let log = Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
    serde_json::to_string_pretty(&log).expect("a log's maps have only text keys") + "\n"
}

fn result(Diagnostic { finding, details }: &Diagnostic, position: &str) -> Value {
    let mut text = format!("In {}: {}", finding.function, finding.description());
    if !finding.inputs.is_empty() {
        let called = finding.called.as_ref().unwrap_or(&finding.function);
        text += &format!(". To see it, call {called} with {}", assignments(&finding.inputs));
    }
    if !details.way_out.is_empty() {
        text += &format!(". The way out: {}", details.way_out);
    }
    let mut result = json!({
        "ruleId": finding.kind,
        "level": if finding.is_likely() { "warning" } else { "note" },
        "rank": finding.rank,
        "message": message(&text),
        "locations": [in_function(&Location::new(&finding.file, finding.function.clone(), finding.line))],
        "partialFingerprints": {BY_POSITION: position},
    });
    if !details.id.is_empty() {
        result["partialFingerprints"][BY_ID] = json!(details.id);
        result["properties"] = json!({PLACES: details.fingerprints});
    }
    if !details.path.is_empty() {
        let steps: Value = details.path.iter().map(|step| json!({"location": in_function(step)})).collect();
        result["codeFlows"] = json!([{"threadFlows": [{"locations": steps}]}]);
    }
    if !details.also.is_empty() {
        let numbered = |(id, place): (usize, &Location)| {
            let mut location = in_function(place);
            location["id"] = json!(id);
            location
        };
        result["relatedLocations"] = details.also.iter().enumerate().map(numbered).collect();
    }
    if let Some(reason) = &details.dismissed {
        result["suppressions"] = json!([{"kind": "external", "justification": reason}]);
    }
    result
}

fn in_function(place: &Location) -> Value {
    let mut location = location(&place.file, place.line);
    location["logicalLocations"] = json!([{"fullyQualifiedName": place.function, "kind": "function"}]);
    location
}

/// In a message, braces would be placeholders and `[text](target)` a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](")})
}

fn location(path: &str, line: u32) -> Value {
    let uri = utf8_percent_encode(path, ESCAPED_IN_URI).to_string();
    json!({"physicalLocation": {
        "artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": line.max(1)},
    }})
}
