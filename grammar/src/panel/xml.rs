//! XML panels, in which each script is a `<script>` element.

use std::borrow::Cow;
use std::fmt::Display;
use std::rc::Rc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Embedded, label};
use crate::error::ReadError;
use crate::lines::Lines;

/// An element that is open around the reader's place. The names are those of the innermost that has one.
#[derive(Clone, Default)]
struct Context {
    owner: Option<Rc<str>>,
    property: Option<Rc<str>>,
}

pub(super) fn scripts(panel: &str) -> Result<Vec<Embedded>, ReadError> {
    let file = Lines::new(panel, 1);
    let damaged = |offset: u64, cause: &dyn Display| ReadError::DamagedPanel {
        line: file.line(offset as u32),
        cause: cause.to_string(),
    };
    let mut reader = Reader::from_str(panel);
    let mut open = vec![root(&mut reader)?];
    let mut scripts = Vec::new();
    while let Some(context) = open.last() {
        match reader.read_event().map_err(|error| damaged(reader.error_position(), &error))? {
            Event::Start(element) if is_named(&element, "script") => {
                let inside =
                    reader.read_to_end(element.name()).map_err(|error| damaged(reader.error_position(), &error))?;
                let written = panel.get(inside.start as usize..inside.end as usize).unwrap_or_default();
                let is_escaped = attribute(&element, "isEscaped").is_some_and(|flag| flag != "0");
                let (text, lines) = script_text(written, is_escaped, file.line(inside.start as u32));
                let name = attribute(&element, "name");
                let event = name.as_deref().or(context.property.as_deref()).unwrap_or("Script");
                scripts.push(Embedded { label: label(context.owner.as_deref(), event), text, lines });
            }
            Event::Start(element) => open.push(context.inside(&element)),
            Event::End(_) => {
                open.pop();
            }
            Event::Eof => return Err(damaged(reader.buffer_position(), &"it ends before `</panel>`")),
            _ => {}
        }
    }
    Ok(scripts)
}

/// Generated documentation has a `<panel>` root too, but without a version.
fn root(reader: &mut Reader<&[u8]>) -> Result<Context, ReadError> {
    loop {
        match reader.read_event() {
            Ok(Event::Start(element)) if is_named(&element, "panel") && attribute(&element, "version").is_some() => {
                return Ok(Context::default());
            }
            Ok(Event::Start(_) | Event::Empty(_) | Event::Eof) | Err(_) => return Err(ReadError::NotAPanel),
            Ok(_) => {}
        }
    }
}

impl Context {
    fn inside(&self, element: &BytesStart<'_>) -> Context {
        if is_named(element, "prop") {
            return Context { property: attribute(element, "name").map(Into::into), ..self.clone() };
        }
        let is_reference = is_named(element, "reference");
        if !is_reference && !is_named(element, "shape") {
            return self.clone();
        }
        let named = attribute(element, "Name").filter(|name| !name.is_empty()).map(Into::into);
        let unnamed = || if is_reference { "reference" } else { "shape" }.into();
        Context { owner: Some(named.or_else(|| self.owner.clone()).unwrap_or_else(unnamed)), property: None }
    }
}

fn is_named(element: &BytesStart<'_>, name: &str) -> bool {
    element.name().as_ref() == name
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let attribute = element.try_get_attribute(name).ok()??;
    Some(unescaped(&attribute.value).into_owned())
}

/// A stray `&` is left for the CTRL parser to judge.
fn unescaped(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(Cow::Borrowed(text))
}

/// Goes line by line, as a line break that was written `&#10;` starts no line of the file.
fn script_text(written: &str, is_escaped: bool, first_line: u32) -> (String, Lines) {
    let (mut text, mut starts) = (String::with_capacity(written.len()), Vec::new());
    for (piece, is_cdata) in sections(written) {
        for line in piece.split_inclusive('\n') {
            let content = if is_cdata { Cow::Borrowed(line) } else { unescaped(line) };
            text.push_str(&if is_escaped { unescaped(&content) } else { Cow::Borrowed(&*content) });
            if line.ends_with('\n') {
                starts.push(text.len() as u32);
            }
        }
    }
    (text, Lines::with_starts(first_line, starts))
}

/// The text inside and outside CDATA sections, each piece with whether it is inside.
fn sections(mut rest: &str) -> Vec<(&str, bool)> {
    let mut sections = Vec::new();
    while let Some((outside, opened)) = rest.split_once("<![CDATA[") {
        let (inside, after) = opened.split_once("]]>").unwrap_or((opened, ""));
        sections.extend([(outside, false), (inside, true)]);
        rest = after;
    }
    sections.push((rest, false));
    sections
}
