//! Reads a drawing back with an outside XML parser.

use roxmltree::{Document, Node};

pub const BLUE: &str = "#0072B2";

pub fn parse(svg: &str) -> Document<'_> {
    Document::parse(svg).expect("the SVG is well-formed")
}

pub fn all<'a>(svg: &'a Document, tag: &str) -> Vec<Node<'a, 'a>> {
    svg.descendants().filter(|node| node.has_tag_name(tag)).collect()
}

pub fn filled<'a>(svg: &'a Document, tag: &str, colour: &str) -> Vec<Node<'a, 'a>> {
    let mut nodes = all(svg, tag);
    nodes.retain(|node| node.attribute("fill") == Some(colour));
    nodes
}

pub fn texts<'a>(svg: &'a Document) -> Vec<&'a str> {
    all(svg, "text").iter().map(|node| node.text().unwrap().trim()).collect()
}

/// The first text that reads `text`.
pub fn label<'a>(svg: &'a Document, text: &str) -> Node<'a, 'a> {
    let index = texts(svg).iter().position(|&found| found == text);
    all(svg, "text")[index.unwrap_or_else(|| panic!("no {text} in {:?}", texts(svg)))]
}

pub fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// Coordinates are in quarters of a pixel.
#[track_caller]
pub fn assert_within_a_pixel(a: f64, b: f64) {
    assert!((a - b).abs() <= 4.0, "{a} is not at {b}");
}
