//! One version of an open text, what has been found out about it, and how the editor is told.
//!
//! A change makes a new document and retires the old one. A retired document tells the editor nothing more, so no
//! problem or cost can appear beside a text that it is not true of.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lsp_types::notification::PublishDiagnostics;
use lsp_types::request::InlayHintRefreshRequest;
use lsp_types::{
    ClientCapabilities, Diagnostic, DiagnosticSeverity, MarkupKind, PublishDiagnosticsParams, Uri,
};
use percent_encoding::percent_decode_str;

use super::positions::Lines;
use super::transport::Outbox;
use crate::engine::budget::Control;
use crate::language::error::{MAX_PROBLEMS, Problem, SourceText, plain_report};
use crate::language::model::Span;
use crate::language::puzzlescript;

/// The editor, and what it can do.
pub struct Client {
    pub outbox: Outbox,
    /// Costs come after the editor has asked for its inlay hints, so it must be willing to ask again. One that is not
    /// gets them as diagnostics of the lowest severity.
    pub shows_inlay_hints: bool,
    pub shows_markdown: bool,
    last_request: AtomicI32,
}

impl Client {
    pub fn new(outbox: Outbox, can: &ClientCapabilities) -> Self {
        let refreshes = || can.workspace.as_ref()?.inlay_hint.as_ref()?.refresh_support;
        let formats = || can.text_document.as_ref()?.hover.as_ref()?.content_format.as_ref();
        Self {
            outbox,
            shows_inlay_hints: refreshes() == Some(true),
            shows_markdown: formats().is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
            last_request: AtomicI32::new(0),
        }
    }

    fn refresh_inlay_hints(&self) {
        self.outbox.request::<InlayHintRefreshRequest>(self.last_request.fetch_add(1, Relaxed), ());
    }
}

pub struct Document {
    pub client: Arc<Client>,
    pub uri: Uri,
    version: i32,
    /// The editor says that it is PuzzleScript.
    pub is_meant_as_game: bool,
    pub lines: Lines,
    /// Stops the work on this version.
    pub control: Control,
    findings: Mutex<Findings>,
}

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    /// The first line of each start or level that has been searched, and what came of that.
    pub costs: Vec<(Span, String)>,
}

impl Document {
    pub fn new(client: Arc<Client>, uri: Uri, version: i32, is_meant_as_game: bool, text: String) -> Self {
        let lines = Lines::new(text);
        Self {
            client,
            uri,
            version,
            is_meant_as_game,
            lines,
            control: Control::default(),
            findings: Mutex::default(),
        }
    }

    /// A game is known by its headings. Until it has them, it would be read as a rule file.
    pub fn is_game_without_headings(&self) -> bool {
        self.is_meant_as_game && !puzzlescript::is_game(&self.lines.text)
    }

    pub fn source(&self) -> Arc<SourceText> {
        let name = self.uri.as_str().rsplit('/').next().unwrap_or_default();
        Arc::new(SourceText::new(&percent_decode_str(name).decode_utf8_lossy(), &self.lines.text))
    }

    /// Findings are only ever added whole, so they are still sound after a panic.
    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds to the findings, and tells the editor of them all.
    pub fn report(&self, more: Findings) {
        let mut findings = self.findings();
        if self.control.is_stopped() {
            return;
        }
        for problem in more.problems {
            // The levels of a file often share a problem.
            let is_same = |known: &Problem| known.label == problem.label && known.message == problem.message;
            if findings.problems.len() < MAX_PROBLEMS && !findings.problems.iter().any(is_same) {
                findings.problems.push(problem);
            }
        }
        if self.client.shows_inlay_hints && !more.costs.is_empty() {
            self.client.refresh_inlay_hints();
        }
        findings.costs.extend(more.costs);
        self.publish(&findings);
    }

    /// Stops the work on this version and takes back its costs. Its problems stay until the next version's replace
    /// them, so that they do not flicker.
    pub fn retire(&self) {
        let mut findings = self.findings();
        self.control.stop();
        match std::mem::take(&mut findings.costs).len() {
            0 => {}
            _ if self.client.shows_inlay_hints => self.client.refresh_inlay_hints(),
            _ => self.publish(&findings),
        }
    }

    pub fn close(&self) {
        self.retire();
        self.publish(&Findings::default());
    }

    /// A problem of the whole file is shown on its first line.
    pub fn span_of(&self, problem: &Problem) -> Span {
        problem.label.as_ref().map_or_else(|| self.lines.rest_of_line(0), |(span, _)| span.clone())
    }

    pub fn diagnostic(&self, problem: &Problem) -> Diagnostic {
        let severity =
            if problem.is_warning { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR };
        self.remark(&self.span_of(problem), severity, plain_report(problem))
    }

    fn remark(&self, span: &Span, severity: DiagnosticSeverity, message: String) -> Diagnostic {
        Diagnostic {
            severity: Some(severity),
            source: Some("rulesolve".to_owned()),
            ..Diagnostic::new_simple(self.lines.range(span), message)
        }
    }

    fn publish(&self, findings: &Findings) {
        let problems = findings.problems.iter().map(|problem| self.diagnostic(problem));
        let costs = findings.costs.iter().filter(|_| !self.client.shows_inlay_hints);
        let costs = costs.map(|(span, words)| self.remark(span, DiagnosticSeverity::HINT, words.clone()));
        // A retired document's version is out of date, and an editor would ignore what comes under it.
        let version = Some(self.version).filter(|_| !self.control.is_stopped());
        let params =
            PublishDiagnosticsParams::new(self.uri.clone(), problems.chain(costs).collect(), version);
        self.client.outbox.notify::<PublishDiagnostics>(params);
    }
}
