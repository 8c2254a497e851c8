//! The functions of the CtrlXml extension that touch no file.

use bstr::ByteSlice;

use super::Meaning::*;
use super::Row;
use super::arguments::{Arguments, FAILURE, SUCCESS, count, found, string};
use crate::xml_document::{Document, ELEMENT, Node, ROOT};
use crate::{Context, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("int xmlNewDocument()", XmlDocument, |cx, _| open(cx, Document::new())),
    ("int xmlDocumentFromString(string xml, string &error?, int &line?, int &column?)", XmlDocument, parse),
    ("string xmlDocumentToString(int document)", XmlDocument, to_text),
    ("int xmlCloseDocument(int document)", XmlDocument, |cx, args| status(slot(cx, args).and_then(Option::take))),
    ("int xmlFirstChild(int document, int node?)", XmlDocument, |cx, args| {
        found(node(cx, args).and_then(|at| at.children.first().copied()))
    }),
    ("int xmlNextSibling(int document, int node)", XmlDocument, |cx, args| found(next_sibling(cx, args))),
    ("int xmlParentNode(int document, int node)", XmlDocument, |cx, args| {
        found(node(cx, args).and_then(|node| node.parent))
    }),
    ("int xmlNamedChild(int document, string name, int node?)", XmlDocument, |cx, args| found(named_child(cx, args))),
    ("int xmlChildNodes(int document, int node, dyn_uint &children)", XmlDocument, children),
    ("bool xmlIsSameNode(int document, int node, int other)", XmlDocument, |cx, args| {
        Ok((node(cx, args).is_some() && args[1] == args[2]).into())
    }),
    ("int xmlNodeType(int document, int node)", XmlDocument, |cx, args| {
        found(node(cx, args).map(|node| node.kind as usize))
    }),
    ("string xmlNodeName(int document, int node)", XmlDocument, |cx, args| {
        string(node(cx, args).map_or("", |node| &node.name))
    }),
    ("string xmlNodeValue(int document, int node)", XmlDocument, |cx, args| {
        string(node(cx, args).map_or("", |node| &node.value))
    }),
    ("int xmlSetNodeValue(int document, int node, string value)", XmlDocument, set_value),
    ("int xmlAppendChild(int document, int node, int kind, string text = \"\")", XmlDocument, append),
    ("int xmlRemoveNode(int document, int node)", XmlDocument, |cx, args| status(remove(cx, args))),
    ("mapping xmlElementAttributes(int document, int node)", XmlDocument, attributes),
    ("int xmlGetElementAttribute(int document, int node, string name, string &value)", XmlDocument, get_attribute),
    ("int xmlSetElementAttribute(int document, int node, string name, string value)", XmlDocument, set_attribute),
    ("int xmlRemoveElementAttribute(int document, int node, string name)", XmlDocument, remove_attribute),
];

fn status<T>(result: Option<T>) -> Outcome<Value> {
    result.map_or(FAILURE, |_| SUCCESS)
}

fn owned(args: &[Value], position: usize) -> String {
    args.text(position).to_str_lossy().into_owned()
}

fn open(cx: &mut Context, document: Document) -> Outcome<Value> {
    cx.allow_size(cx.documents.len() + 1)?;
    cx.documents.push(Some(document));
    count(cx.documents.len() - 1)
}

fn slot<'a>(cx: &'a mut Context, args: &[Value]) -> Option<&'a mut Option<Document>> {
    cx.documents.get_mut(args.size(0)?)
}

fn document<'a>(cx: &'a mut Context, args: &[Value]) -> Option<&'a mut Document> {
    slot(cx, args)?.as_mut()
}

/// The node in the second argument; the document's own if that is left out.
fn node<'a>(cx: &'a mut Context, args: &[Value]) -> Option<&'a mut Node> {
    document(cx, args)?.nodes.get_mut(args.size(1)?)
}

fn element<'a>(cx: &'a mut Context, args: &[Value]) -> Option<&'a mut Node> {
    node(cx, args).filter(|node| node.kind == ELEMENT)
}

fn parse(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.work += args.text(0).len() as u64 / 8;
    // Each reference may stand for an entity that is nearly as long as the declarations.
    if args.text(0).contains_str("<!ENTITY") {
        let declarations = args.text(0).rfind("]>").unwrap_or(args.text(0).len());
        cx.allow_size(declarations.saturating_mul(args.text(0).find_iter("&").count()))?;
    }
    match Document::parse(&owned(args, 0)) {
        Ok(document) => open(cx, document),
        Err(error) => {
            cx.assume("the wording and place of an XML error");
            args.set(1, error.to_string().as_str());
            args.set(2, error.pos().row as i32);
            args.set(3, error.pos().col as i32);
            FAILURE
        }
    }
}

fn to_text(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let limit = cx.size_limit;
    let Some(text) = document(cx, args).map(|document| document.text(limit)) else { return string("") };
    cx.assume("the layout of written XML");
    cx.allow_size(text.len())?;
    cx.work += text.len() as u64 / 8;
    string(text)
}

fn next_sibling(cx: &mut Context, args: &[Value]) -> Option<usize> {
    let parent = node(cx, args)?.parent?;
    let siblings = &document(cx, args)?.nodes[parent].children;
    // Children are only ever added at the end, so their numbers ascend.
    siblings.get(siblings.binary_search(&args.size(1)?).ok()? + 1).copied()
}

fn named_child(cx: &mut Context, args: &[Value]) -> Option<usize> {
    let nodes = &document(cx, args)?.nodes;
    nodes.get(args.size(2)?)?.children.iter().copied().find(|child| nodes[*child].name.as_bytes() == args.text(1))
}

fn children(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let Some(node) = node(cx, args) else { return FAILURE };
    args[2] = Value::list(Type::dyn_of(Type::UInt), node.children.iter().map(|id| (*id as u32).into()).collect());
    SUCCESS
}

fn set_value(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.note_new(&args[2]);
    let Some(node) = node(cx, args) else { return FAILURE };
    if node.has_value() {
        node.value = owned(args, 2);
    }
    SUCCESS
}

fn append(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.note_new(&args[3]);
    let parent = if args.int(1) == -1 { Some(ROOT) } else { args.size(1) };
    let target = document(cx, args).zip(parent).filter(|(document, parent)| *parent < document.nodes.len());
    found(target.map(|(document, parent)| document.append(parent, Node::new(args.int(2) as i32, &owned(args, 3)))))
}

fn remove(cx: &mut Context, args: &[Value]) -> Option<()> {
    let parent = node(cx, args)?.parent.take()?;
    document(cx, args)?.nodes[parent].children.retain(|child| Some(*child) != args.size(1));
    Some(())
}

fn attributes(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let attributes = element(cx, args).into_iter().flat_map(|node| &node.attributes);
    Ok(Value::mapping(attributes.map(|(name, value)| (name.as_str().into(), value.as_str().into()))))
}

fn get_attribute(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let Some(value) = element(cx, args).and_then(|node| node.attributes.get(&owned(args, 2))) else {
        cx.assume("reading an XML attribute that is missing");
        return FAILURE;
    };
    args.set(3, value.as_str());
    SUCCESS
}

fn set_attribute(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    args[2..].iter().for_each(|text| cx.note_new(text));
    status(element(cx, args).map(|node| node.attributes.insert(owned(args, 2), owned(args, 3))))
}

fn remove_attribute(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    status(element(cx, args).map(|node| node.attributes.shift_remove(&owned(args, 2))))
}
