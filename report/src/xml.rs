//! Writing XML in which any text is safe.

use std::borrow::Cow;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};

pub struct Xml(Writer<Vec<u8>>);

pub type Attributes<'a> = &'a [(&'a str, &'a dyn ToString)];

impl Xml {
    pub fn document(content: impl FnOnce(&mut Xml)) -> String {
        let mut xml = Xml(Writer::new_with_indent(Vec::new(), ' ', 1));
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        content(&mut xml);
        String::from_utf8(xml.0.into_inner()).expect("only text was written") + "\n"
    }

    pub fn element(&mut self, name: &str, attributes: Attributes, content: impl FnOnce(&mut Xml)) {
        let start = start(name, attributes);
        self.write(Event::Start(start.borrow()));
        content(self);
        self.write(Event::End(start.to_end()));
    }

    pub fn empty(&mut self, name: &str, attributes: Attributes) {
        self.write(Event::Empty(start(name, attributes)));
    }

    pub fn text(&mut self, text: &str) {
        self.write(Event::Text(BytesText::new(&representable(text))));
    }

    fn write(&mut self, event: Event) {
        self.0.write_event(event).expect("writing to memory cannot fail");
    }
}

fn start<'a>(name: &'a str, attributes: Attributes) -> BytesStart<'a> {
    let mut start = BytesStart::new(name);
    for (key, value) in attributes {
        start.push_attribute((*key, &*representable(&value.to_string())));
    }
    start
}

/// XML 1.0 cannot hold most control characters, even escaped.
fn representable(text: &str) -> Cow<'_, str> {
    let is_forbidden = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    if text.contains(is_forbidden) { text.replace(is_forbidden, "\u{fffd}").into() } else { text.into() }
}
