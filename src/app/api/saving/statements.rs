//! Replaces whole statements of a rule file, and keeps every other line as the author wrote it.

use crate::language::model::Span;

pub struct Statements<'t> {
    lines: Vec<Line<'t>>,
    /// New statements that replace none.
    added: Vec<String>,
}

struct Line<'t> {
    text: &'t str,
    /// Where the next line begins.
    end: usize,
    /// A new statement that goes above it.
    replacement: Option<String>,
    is_commented_out: bool,
    is_removed: bool,
}

impl Line<'_> {
    fn has_code(&self) -> bool {
        let text = self.text.trim_start();
        !text.is_empty() && !text.starts_with("//")
    }

    fn begins_statement(&self) -> bool {
        self.has_code() && !self.text.starts_with(char::is_whitespace)
    }
}

impl<'t> Statements<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut lines = Vec::new();
        let mut end = 0;
        for text in text.split_inclusive('\n') {
            end += text.len();
            lines.push(Line { text, end, replacement: None, is_commented_out: false, is_removed: false });
        }
        Self { lines, added: Vec::new() }
    }

    /// Puts one statement in the place of those that the spans lie in, or at the end if there are none.
    pub fn replace(&mut self, spans: impl IntoIterator<Item = Span>, statement: String) {
        let spans = Vec::from_iter(spans);
        for span in &spans {
            self.comment_out(span);
        }
        match spans.first().map(|span| self.first_line(span)) {
            Some(line) => self.lines[line].replacement = Some(statement),
            None => self.added.push(statement),
        }
    }

    /// Replaces a level's own statement, which covers `span`, and leaves the rest of the level as it is.
    pub fn replace_in_level(&mut self, span: &Span, statement: &str) {
        let (first, last) = (self.line_at(span.start), self.line_at(span.end - 1));
        for line in &mut self.lines[first..=last] {
            line.is_commented_out = line.has_code();
        }
        let line = &mut self.lines[first];
        let indentation = &line.text[..line.text.len() - line.text.trim_start().len()];
        line.replacement = Some(format!("{indentation}{statement}"));
    }

    /// Puts a statement above the one that a span lies in.
    pub fn insert_above(&mut self, span: &Span, statement: String) {
        let line = self.first_line(span);
        self.lines[line].replacement = Some(statement);
    }

    /// Turns the statement that a span lies in into a comment.
    pub fn comment_out(&mut self, span: &Span) {
        for line in self.statement_at(span) {
            line.is_commented_out = line.has_code();
        }
    }

    /// Leaves out the statements that the spans lie in, with the empty lines below them.
    pub fn remove(&mut self, spans: impl IntoIterator<Item = Span>) {
        for span in spans {
            for line in self.statement_at(&span).iter_mut().filter(|line| !line.text.starts_with("//")) {
                line.is_removed = true;
            }
        }
    }

    /// The lines from the start of the statement that a span lies in to the next statement.
    fn statement_at(&mut self, span: &Span) -> &mut [Line<'t>] {
        let first = self.first_line(span);
        let further = self.lines[first + 1..].iter().take_while(|line| !line.begins_statement()).count();
        &mut self.lines[first..=first + further]
    }

    pub fn are_changed(&self) -> bool {
        !self.added.is_empty()
            || self.lines.iter().any(|line| line.is_commented_out || line.replacement.is_some())
    }

    pub fn into_text(self) -> String {
        let mut text = String::new();
        for line in self.lines.into_iter().filter(|line| !line.is_removed) {
            if let Some(statement) = line.replacement {
                text += &(statement + "\n");
            }
            if line.is_commented_out {
                text += "// ";
            }
            text += line.text;
        }
        for statement in self.added {
            text += &format!("\n{statement}\n");
        }
        text
    }

    fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.end <= offset)
    }

    /// The first line of the statement that a span lies in.
    fn first_line(&self, span: &Span) -> usize {
        self.lines[..=self.line_at(span.start)].iter().rposition(Line::begins_statement).unwrap_or(0)
    }
}
