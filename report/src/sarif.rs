//! findings.sarif, in SARIF 2.1.0. A copy of it serves as the baseline of known findings.

use std::collections::{BTreeSet, HashSet};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::changes::fingerprints;
use crate::{Finding, Report, assignments};

const FINGERPRINT: &str = "semipure/v1";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn write(report: &Report) -> String {
    let kinds: BTreeSet<&str> = report.findings.iter().map(|finding| finding.kind.as_str()).collect();
    let rule = |kind: &str| json!({"id": kind, "shortDescription": {"text": kind.replace('-', " ")}});
    let findings = report.findings.iter().zip(fingerprints(&report.findings));
    let notifications = report.first_errors().map(|(path, error)| {
        json!({"level": "warning", "message": message(&error.message), "locations": [location(path, error.line)]})
    });
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "semipure",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": kinds.into_iter().map(rule).collect::<Value>(),
            }},
            "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notifications.collect::<Value>()}],
            "results": findings.map(|(finding, fingerprint)| result(finding, &fingerprint)).collect::<Value>(),
        }],
    });
    format!("{log:#}\n")
}

fn result(finding: &Finding, fingerprint: &str) -> Value {
    let mut text = format!("In {}: {}", finding.function, finding.description());
    if !finding.inputs.is_empty() {
        let called = finding.called.as_ref().unwrap_or(&finding.function);
        text += &format!(". To see it, call {called} with {}", assignments(&finding.inputs));
    }
    let mut location = location(&finding.file, finding.line);
    location["logicalLocations"] = json!([{"fullyQualifiedName": finding.function, "kind": "function"}]);
    json!({
        "ruleId": finding.kind,
        "level": if finding.rank >= 50 { "warning" } else { "note" },
        "rank": finding.rank,
        "message": message(&text),
        "locations": [location],
        "partialFingerprints": {FINGERPRINT: fingerprint},
    })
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

/// The findings that are known, and so never new.
#[derive(Debug, Default)]
pub struct Baseline(HashSet<String>);

impl Baseline {
    /// From the text of an earlier findings.sarif.
    pub fn parse(sarif: &str) -> serde_json::Result<Baseline> {
        #[derive(Deserialize)]
        struct Log {
            runs: Vec<Run>,
        }
        #[derive(Deserialize)]
        struct Run {
            results: Vec<Value>,
        }
        let results = serde_json::from_str::<Log>(sarif)?.runs.into_iter().flat_map(|run| run.results);
        Ok(Baseline(
            results
                .filter_map(|result| Some(result["partialFingerprints"][FINGERPRINT].as_str()?.to_owned()))
                .collect(),
        ))
    }

    pub(crate) fn of(findings: &[Finding]) -> Baseline {
        Baseline(fingerprints(findings).into_iter().collect())
    }

    /// For each of the findings, whether it is missing from the baseline.
    pub(crate) fn lacks(&self, findings: &[Finding]) -> Vec<bool> {
        fingerprints(findings).iter().map(|fingerprint| !self.0.contains(fingerprint)).collect()
    }
}
