//! Turns pages of the manual into the playground's Help. It is part of the build script, and not of the crate.
//!
//! The manual is written for a terminal, and a visitor has none. So a rule file gets a button that opens it in the editor,
//! `commands` makes a button of each command that the page can carry out, and `prose` leaves out what only a terminal
//! needs. `playground/help.js` gives the buttons their effect.

mod commands;
mod markup;
mod prose;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use commands::{CHECKS, Example, Listing, control_for};
use markup::{escaped, markup_of, slug, text_of};

/// Each page's file in `docs`, and its name in Help.
pub const PAGES: [(&str, &str); 3] =
    [("tutorial", "Tutorial"), ("language", "Language"), ("teaching", "Course")];

struct Page<'a> {
    name: &'a str,
    listings: Vec<Listing>,
}

pub fn render(name: &str, label: &str, markdown: &str) -> String {
    let markdown = prose::for_visitors(markdown);
    let mut page = Page { name, listings: Vec::new() };
    let mut events = Parser::new_ext(&markdown, Options::ENABLE_TABLES);
    let mut shown = Vec::new();
    while let Some(event) = events.next() {
        let Event::Start(tag) = event else {
            shown.push(page.inline(event));
            continue;
        };
        if !matches!(tag, Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Link { .. }) {
            shown.push(Event::Start(tag));
            continue;
        }
        let end: TagEnd = tag.to_end();
        let inner: Vec<_> = events.by_ref().take_while(|event| *event != Event::End(end)).collect();
        let markup = match tag {
            Tag::Heading { level, .. } => {
                format!("<{level} id=\"{name}-{}\">{}</{level}>", slug(&text_of(&inner)), markup_of(inner))
            }
            Tag::Link { dest_url, .. } => page.link(&dest_url, &markup_of(inner)),
            Tag::CodeBlock(CodeBlockKind::Fenced(tags)) => page.block(&tags, &text_of(&inner)),
            _ => page.block("", &text_of(&inner)),
        };
        shown.push(Event::InlineHtml(markup.into()));
    }
    format!("<article id=\"{name}\" aria-label=\"{label}\">{}</article>", markup_of(shown))
}

impl Page<'_> {
    /// Code in a sentence becomes a button if it is a whole command, and the name of a control if it is a flag.
    fn inline<'e>(&self, event: Event<'e>) -> Event<'e> {
        let Event::Code(code) = &event else { return event };
        if let Some(example) = Example::of(code, &self.listings) {
            return Event::InlineHtml(example.button().into());
        }
        match control_for(code) {
            Some(control) => Event::InlineHtml(format!("<kbd>{}</kbd>", escaped(&control)).into()),
            None => event,
        }
    }

    /// A link to a page that Help lacks becomes plain words.
    fn link(&self, address: &str, words: &str) -> String {
        let (file, heading) = address.split_once('#').unwrap_or((address, ""));
        let page = if file.is_empty() { self.name } else { file.trim_end_matches(".md") };
        if file == "../rules/README.md" {
            format!("<a href=\"#gallery\">{words}</a>")
        } else if !PAGES.iter().any(|(name, _)| *name == page) {
            words.to_owned()
        } else if heading.is_empty() {
            format!("<a href=\"#{page}\">{words}</a>")
        } else {
            format!("<a href=\"#{page}-{heading}\">{words}</a>")
        }
    }

    fn block(&mut self, tags: &str, text: &str) -> String {
        match tags.split(' ').next() {
            Some("pz") => {
                let name = tags.split(' ').find_map(|tag| tag.strip_prefix("file=")).unwrap_or("example.pz");
                let id = format!("{}-listing-{}", self.name, self.listings.len());
                let listing = Listing { id: id.clone(), name: name.to_owned(), text: text.to_owned() };
                let button = Example::in_editor(&listing).button();
                self.listings.push(listing);
                format!("<figure><pre id=\"{id}\" class=\"rules\">{}</pre>{button}</figure>", escaped(text))
            }
            Some("console") => format!("\n{text}").split("\n$ ").map(|run| self.command(run)).collect(),
            _ => format!("<pre>{}</pre>", escaped(text)),
        }
    }

    /// One command of a console example, with what it prints. The text may refer to the result of a search, so that
    /// stays even if the page cannot run it.
    fn command(&self, run: &str) -> String {
        let (command, output) = run.split_once('\n').unwrap_or((run, ""));
        let verb = command.strip_prefix("rulesolve ").and_then(|words| words.split(' ').next());
        if verb.is_none_or(|verb| CHECKS.contains(&verb)) {
            return String::new();
        }
        let button = Example::of(command, &self.listings).map(|example| example.button()).unwrap_or_default();
        format!("<figure>{button}<pre>{}</pre></figure>", escaped(&prose::output(output)))
    }
}
