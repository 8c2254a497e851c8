//! Texts that fit the name of a variable, to stand where the search has left a placeholder such as `text1`.

use std::ops::Range;

use bstr::ByteSlice;

use super::samples;

pub(crate) const DATAPOINTS: &[&str] = &["pump1", "pump2", "valve1", "valve2", "tank1", "tank2", "fan1", "fan2"];
/// These stand for a device inside a longer name.
pub(crate) const DEVICES: &[&str] = &["Pump1", "Pump2", "Valve1", "Valve2", "Tank1", "Tank2"];
/// These lack the colon, which the name of a system already has.
pub(crate) const SYSTEMS: &[&str] = &["dist_1", "dist_2", "dist_3"];
pub(crate) const SHAPES: &[&str] = &["pumpView", "valveView", "tankView", "fanView"];
pub(crate) const FILES: &[&str] = &["pumps.txt", "valves.txt", "tanks.txt"];
pub(crate) const ELEMENTS: &[&str] = &["pump1.speed", "valve1.position", "tank1.level", "fan1.speed", "tank2.level"];
pub(crate) const PROPERTIES: &[&str] = &["speed", "level", "position", "pressure"];
/// These follow a datapoint's name directly.
pub(crate) const ELEMENT_ENDINGS: &[&str] = &[".speed", ".level", ".position", ".pressure"];
/// The name of a shape follows these directly.
pub(crate) const SHAPE_PREFIXES: &[&str] = &["pumpView.", "valveView.", "tankView."];
pub(crate) const NAMES: &[&str] = &["Cooling", "Heating", "Vacuum", "Ventilation", "Lighting"];
pub(crate) const NUMBERS: &[&str] = &["12", "34", "56", "78", "90"];
pub(crate) const FLAGS: &[&str] = &["TRUE", "FALSE"];
const IP_ADDRESSES: &[&str] = &["192.0.2.10", "192.0.2.11", "192.0.2.12", "192.0.2.13"];
const MEASUREMENTS: &[&str] = &["42.5", "17.25", "80", "3.5"];
const PLC_ADDRESSES: &[&str] = &["DB10.DBW4", "DB10.DBW6"];
const MESSAGES: &[&str] = &["Pressure too high", "Valve is stuck", "Pump is running", "Tank is empty", "Door is open"];
/// These stand where neither the project, the name nor the use tells what a text means.
pub(crate) const FILLERS: &[&str] = &[
    "inlet", "outlet", "bypass", "drain", "supply", "return", "spare", "upper", "lower", "north", "south", "east",
    "west", "front", "rear", "left", "right", "inner", "outer", "primary", "backup", "local", "remote", "middle",
];

/// The words that a name may hold, and the texts that fit them.
const BY_WORD: &[(&[&str], &[&str])] = &[
    (&["dpe", "element", "curve", "attribute", "attr"], ELEMENTS),
    (&["dp", "datapoint", "device", "dev", "node", "parent", "child", "children", "object", "obj", "root"], DATAPOINTS),
    (&["type", "dpt", "kind", "model"], &["Pump", "Valve", "Tank", "Fan"]),
    (&["system", "sys"], &["dist_1:", "dist_2:", "dist_3:", "dist_4:", "dist_5:", "dist_6:", "dist_7:", "dist_8:"]),
    (&["file", "filename", "log"], FILES),
    (&["path", "dir", "directory", "folder"], &["/data/plant/", "/data/backup/", "/data/export/"]),
    (&["panel"], &["pump.pnl", "valve.pnl", "tank.pnl", "fan.pnl"]),
    (&["icon", "image", "picture", "pixmap"], &["pump.png", "valve.png", "tank.png"]),
    (&["shape", "ref", "reference", "widget", "button", "table", "tree", "symbol", "module"], SHAPES),
    (&["host", "hostname", "server", "computer", "pc"], &["scada1", "scada2", "plc1"]),
    (&["ip"], IP_ADDRESSES),
    (&["mac"], &["00:00:5e:00:53:01", "00:00:5e:00:53:02"]),
    (&["url", "uri", "link"], &["https://example.org/pumps", "https://example.org/valves"]),
    (&["mail", "email", "recipient", "sender"], &["shift@example.org", "expert@example.org"]),
    (&["user", "username", "owner", "author", "login"], &["operator", "expert", "guest"]),
    (&["password", "passwd", "pwd"], &["secret", "changeme"]),
    (&["group", "domain", "category", "section", "project", "proj", "hierarchy", "area", "recipe", "plot"], NAMES),
    (&["config", "configuration", "setup", "tab"], NAMES),
    (&["ident", "protocol"], &["S7", "OPCUA", "MODBUS"]),
    (&["role"], &["PLANT_READER", "PLANT_WRITER"]),
    (&["component", "package"], &["fwCooling", "fwVacuum", "fwGas"]),
    (&["schema", "database", "db", "connection"], &["plantdb", "archivedb"]),
    (&["alias", "tag"], &["PT101", "FV202", "LT303"]),
    (&["label", "title", "caption", "header", "legend", "column"], &["Inlet pressure", "Flow rate", "Tank level"]),
    (&["description", "desc", "comment", "help", "tooltip", "info"], &["Main cooling pump", "Spare inlet valve"]),
    (&["message", "msg", "text", "txt", "note", "reason", "question", "error", "exception", "ex"], MESSAGES),
    (&["color", "colour", "col"], &["red", "green", "yellow", "blue"]),
    (&["unit"], &["bar", "V", "rpm"]),
    (&["format", "fmt"], &["%6.2f", "%d"]),
    (&["separator", "delimiter", "sep", "delim", "divider"], &[",", ";", "|"]),
    (&["version", "release"], &["3.1.0", "3.2.1", "4.0.2"]),
    (&["date", "time", "timestamp"], &["2024.03.04 05:06:07", "2024.03.05 12:00:00"]),
    (&["class"], &["alert.", "warning.", "danger.", "information."]),
    (&["state", "status"], &["RUNNING", "STOPPED", "TRIPPED"]),
    (&["command", "cmd", "action", "operation", "event"], &["START", "STOP", "RESET"]),
    (&["mode"], &["AUTO", "MANUAL", "LOCAL"]),
    (&["query", "sql", "statement"], &["SELECT name FROM pumps", "SELECT name FROM valves"]),
    (&["pattern", "filter", "wildcard"], &["pump*", "valve*"]),
    (&["function", "func", "callback", "cb", "work", "method"], &["onChange", "onAlarm"]),
    (&["key", "property", "prop", "field", "option"], PROPERTIES),
    (&["id", "number", "num", "nr", "index", "idx", "count", "port", "slot"], NUMBERS),
    (&["channel", "chann", "chan", "ch", "board", "crate"], &["channel001", "channel002", "channel003", "channel004"]),
    (&["privilege", "permission"], &["Cooling:Control", "Cooling:Monitor"]),
    (&["variable", "var"], &["g_pumpSettings", "g_valveSettings"]),
    (&["parameter", "param", "data"], FILLERS),
    (&["value", "val", "limit", "min", "max", "setpoint", "setting", "voltage", "current"], MEASUREMENTS),
    (
        &["temperature", "pressure", "humidity", "flow", "speed", "level", "threshold", "rate", "vmon", "imon"],
        MEASUREMENTS,
    ),
    (&["width", "height", "size", "length", "timeout", "delay", "interval", "offset", "row", "bit", "prio"], NUMBERS),
    (&["script", "lib", "library"], &["pumps.ctl", "valves.ctl", "tanks.ctl"]),
    (&["address", "addr"], PLC_ADDRESSES),
    (&["language", "lang", "locale"], &["en_US.utf8", "de_AT.utf8"]),
    (&["prefix", "suffix"], &["old_", "new_"]),
];

/// `g_maxLevel` becomes `g max level`.
pub(crate) fn name_words(name: &str) -> String {
    let mut words = String::new();
    let mut follows_lower = false;
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && follows_lower {
            words.push(' ');
        }
        follows_lower = letter.is_ascii_lowercase();
        words.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `fwDevice_DP_NAME` becomes `DP_NAME`. The library's name would be taken for what the variable holds.
pub(crate) fn without_library(name: &str) -> &str {
    let Some((start, rest)) = name.split_once('_').filter(|(_, rest)| rest.len() > 3) else { return name };
    let starts_a_constant = start.contains(char::is_lowercase) && !rest.contains(char::is_lowercase);
    if starts_a_constant || name_words(start).contains(' ') { rest } else { name }
}

/// Gives a text of the same kind for when a list has run out: `pumps2.txt`, `43.5` or `dist_2:`.
pub(crate) fn numbered(text: &str, number: usize) -> String {
    if let Ok(first) = text.parse::<f64>() {
        return (first + number as f64).to_string();
    }
    let end = text.rfind('.').unwrap_or(text.trim_end_matches([':', '/']).len());
    format!("{}{number}{}", text[..end].trim_end_matches(|letter: char| letter.is_ascii_digit()), &text[end..])
}

/// Tells whether it is one of the texts that fit some name.
pub(crate) fn is_known(text: &[u8]) -> bool {
    BY_WORD.iter().flat_map(|(_, texts)| *texts).chain(FLAGS).any(|known| known.as_bytes() == text)
}

/// Tells whether it is one of our names for a datapoint, such as `pump3`.
pub(crate) fn is_sample_datapoint(name: &[u8]) -> bool {
    let stem = name.trim_end_with(|letter| letter.is_ascii_digit());
    stem.len() < name.len() && DATAPOINTS.iter().any(|sample| sample.as_bytes()[..sample.len() - 1] == *stem)
}

/// `txtRecipeName` becomes `recipe name`. What has only such words, or is the script's own shape, is the `content`.
pub(crate) fn without_widget_words(shape: &str) -> String {
    const WIDGETS: [&str; 12] =
        ["this", "text", "txt", "field", "edit", "table", "tbl", "tree", "list", "combo", "box", "view"];
    let words = name_words(shape);
    let is_widget = |word: &&str| WIDGETS.contains(&word.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    let kept: Vec<_> = words.split(' ').filter(|word| !is_widget(word)).collect();
    if kept.is_empty() { "content".to_owned() } else { kept.join(" ") }
}

/// Gives the texts that fit a name. Its last known word counts, as `alertPanel` is a panel.
pub(crate) fn fitting(name: &str) -> Option<&'static [&'static str]> {
    if samples::collects_errors(name) {
        return Some(MESSAGES);
    }
    let words = name_words(without_library(name));
    if words.starts_with("b ") || words.starts_with("is ") {
        return Some(FLAGS);
    }
    if words.contains("ip addr") {
        return Some(IP_ADDRESSES);
    }
    if words.ends_with("address reference") {
        return Some(PLC_ADDRESSES);
    }
    for word in words.rsplit(' ') {
        let word = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let forms = [word, word.strip_suffix('s').unwrap_or(word), word.strip_suffix("es").unwrap_or(word)];
        if let Some((_, texts)) = BY_WORD.iter().find(|(known, _)| forms.iter().any(|form| known.contains(form))) {
            return Some(texts);
        }
    }
    if words.contains("name") { Some(NAMES) } else { None }
}

/// Gives a name that matches a pattern of `dpNames` or `dpAliases`, with `word` where a part of the name is open.
pub(crate) fn example(pattern: &str, word: &str) -> String {
    let pattern = pattern.replace("**", "*").replace('?', "1");
    let mut pieces = pattern.split('*').peekable();
    let mut name = pieces.next().unwrap_or_default().to_owned();
    while let Some(piece) = pieces.next() {
        let follows_word = name.ends_with(|letter: char| letter.is_ascii_alphanumeric());
        let precedes_word = piece.starts_with(|letter: char| letter.is_ascii_alphabetic());
        match (follows_word, precedes_word) {
            (true, _) if piece.is_empty() && pieces.peek().is_none() => name += "_1",
            (true, true) => name += "_",
            (false, false) if piece.starts_with(|letter: char| letter.is_ascii_digit()) => name += word,
            (false, false) => name += &format!("{word}1"),
            _ => {}
        }
        name += piece;
    }
    name
}

/// Finds the samples in a text that say nothing: `text1`, `name2`, `Type1`, `host1`, `file1.txt` and `panel1.pnl`.
pub(crate) fn placeholders(text: &[u8]) -> Vec<Range<usize>> {
    let whole = 0..text.len();
    if text == b"text" {
        return vec![whole];
    }
    let mut found = Vec::new();
    for (stem, ending) in [("text", ""), ("name", ""), ("Type", ""), ("host", ""), ("file", ".txt"), ("panel", ".pnl")]
    {
        for start in text.find_iter(stem) {
            let digits = text[start + stem.len()..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            let end = start + stem.len() + digits;
            if digits > 0 && text[end..].starts_with(ending.as_bytes()) {
                found.push(start..end + ending.len());
            }
        }
    }
    found.sort_by_key(|range| range.start);
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_known_word_of_a_name_decides() {
        let first = |name| fitting(name).map(|texts| texts[0]);
        assert_eq!(first("alertPanel"), Some("pump.pnl"));
        assert_eq!(first("alertClasses"), Some("alert."));
        assert_eq!(first("sDpName"), Some("pump1"));
        assert_eq!(first("name"), Some("Cooling"));
        assert_eq!(first("s"), None);
    }

    #[test]
    fn a_numbered_text_keeps_its_form() {
        let texts = ["pumps.txt", "42.5", "dist_1:", "pump1.speed", "/data/plant/"].map(|text| numbered(text, 3));
        assert_eq!(texts, ["pumps3.txt", "45.5", "dist_3:", "pump3.speed", "/data/plant3/"]);
    }

    #[test]
    fn an_example_fills_only_the_open_parts_of_a_pattern() {
        let examples = ["*", "rack/*.on", "*Gas*", "**2*", "Gas*Rack?"].map(|pattern| example(pattern, "Pump"));
        assert_eq!(examples, ["Pump1", "rack/Pump1.on", "Gas_1", "Pump2_1", "Gas_Rack1"]);
    }
}
