//! Turns the events of a Markdown parser into HTML and into plain text.

use pulldown_cmark::{Event, html};

pub fn markup_of(events: Vec<Event>) -> String {
    let mut markup = String::new();
    html::push_html(&mut markup, events.into_iter());
    markup
}

pub fn text_of(events: &[Event]) -> String {
    let texts = events.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    });
    texts.collect()
}

/// Text as it can stand in an element, or in an attribute between double quotes.
pub fn escaped(text: &str) -> String {
    markup_of(vec![Event::Text(text.into())]).replace('"', "&quot;")
}

/// The name by which the manual's links know a heading.
pub fn slug(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
}
