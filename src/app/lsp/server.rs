//! The session with one editor: its beginning and end, the open documents, and which answer each request gets.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, LogMessage, Notification as _,
};
use lsp_types::request::{
    self, CodeActionRequest, Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, Initialize,
    InlayHintRequest, Request as _, Shutdown,
};
use lsp_types::{
    CompletionOptions, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    InitializeResult, LogMessageParams, MessageType, OneOf, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, Uri,
};
use serde_json::from_value;

use super::analysis::Analyst;
use super::document::{Client, Document};
use super::pool::{Failure, Pool, guarded};
use super::positions::Lines;
use super::requests;
use super::transport::{Outbox, read_body};
use crate::engine::budget::Limit;

const REQUEST_TIME: Duration = Duration::from_secs(2);

struct Server {
    outbox: Outbox,
    /// `None` until the editor has introduced itself.
    client: Option<Arc<Client>>,
    is_shut_down: bool,
    /// By URI.
    documents: HashMap<String, Arc<Document>>,
    analyst: Analyst,
    answerers: Pool,
}

/// Serves until the editor leaves, and says whether it asked for a shutdown first.
pub fn serve() -> bool {
    let (outbox, writer) = Outbox::open();
    let mut server = Server {
        outbox,
        client: None,
        is_shut_down: false,
        documents: HashMap::new(),
        analyst: Analyst::new(),
        answerers: Pool::new(2),
    };
    let mut input = io::stdin().lock();
    while let Some(body) = read_body(&mut input) {
        match serde_json::from_str(&body) {
            Ok(Message::Request(request)) => server.answer(request),
            Ok(Message::Notification(notification)) if notification.method == Exit::METHOD => break,
            Ok(Message::Notification(notification)) => server.hear(notification),
            Ok(Message::Response(_)) => {}
            Err(_) => server.outbox.refuse(&body),
        }
    }
    server.outbox.close();
    // An editor that has stopped reading cannot be told so.
    let _ = writer.join();
    server.is_shut_down
}

fn introduction() -> InitializeResult {
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        completion_provider: Some(CompletionOptions::default()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        ..ServerCapabilities::default()
    };
    let info =
        ServerInfo { name: "rulesolve".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(info) }
}

fn refusal(id: RequestId, code: ErrorCode, message: impl ToString) -> Response {
    Response::new_err(id, code as i32, message.to_string())
}

impl Server {
    fn answer(&mut self, request: Request) {
        let id = request.id.clone();
        let response = match (request.method.as_str(), &self.client) {
            _ if self.is_shut_down => refusal(id, ErrorCode::InvalidRequest, "the server is shut down"),
            (Initialize::METHOD, None) => {
                // An editor whose abilities cannot be read is served as one that has none.
                let abilities = from_value(request.params["capabilities"].clone()).unwrap_or_default();
                self.client = Some(Arc::new(Client::new(self.outbox.clone(), &abilities)));
                Response::new_ok(id, introduction())
            }
            (Initialize::METHOD, _) => refusal(id, ErrorCode::InvalidRequest, "`initialize` comes only once"),
            (_, None) => refusal(id, ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            (Shutdown::METHOD, _) => {
                self.is_shut_down = true;
                self.documents.drain().for_each(|(_, document)| document.control.stop());
                Response::new_ok(id, ())
            }
            (Completion::METHOD, _) => return self.queue::<Completion>(request, requests::completion),
            (HoverRequest::METHOD, _) => return self.queue::<HoverRequest>(request, requests::hover),
            (GotoDefinition::METHOD, _) => {
                return self.queue::<GotoDefinition>(request, requests::definition);
            }
            (DocumentSymbolRequest::METHOD, _) => {
                return self.queue::<DocumentSymbolRequest>(request, requests::outline);
            }
            (CodeActionRequest::METHOD, _) => {
                return self.queue::<CodeActionRequest>(request, requests::quick_fixes);
            }
            (InlayHintRequest::METHOD, _) => return self.queue::<InlayHintRequest>(request, requests::costs),
            _ => refusal(id, ErrorCode::MethodNotFound, "the server has no such method"),
        };
        self.outbox.send(response);
    }

    /// Has a question answered on another thread, about its document as that is now.
    fn queue<R: request::Request + 'static>(
        &self,
        request: Request,
        answer: fn(&Document, R::Params) -> R::Result,
    ) {
        let Request { id, params, .. } = request;
        let document =
            params["textDocument"]["uri"].as_str().and_then(|uri| self.documents.get(uri)).cloned();
        let (params, document) = match (from_value(params), document) {
            (Err(fault), _) => return self.outbox.send(refusal(id, ErrorCode::InvalidParams, fault)),
            (_, None) => return self.outbox.send(Response::new_ok(id, ())),
            (Ok(params), Some(document)) => (params, document),
        };
        self.answerers.run(move || {
            let work = || (!document.is_game_without_headings()).then(|| answer(&document, params));
            let response = match guarded(REQUEST_TIME, &document.control, work) {
                Ok(result) => Response::new_ok(id, result),
                Err(Failure::Stopped(Limit::Interrupted)) => {
                    refusal(id, ErrorCode::ContentModified, "the text has changed")
                }
                // An editor asks as the pointer moves, and would show each error in a box of its own.
                Err(Failure::Stopped(_)) => Response::new_ok(id, ()),
                Err(failure) => refusal(id, ErrorCode::InternalError, failure),
            };
            document.client.outbox.send(response);
        });
    }

    fn hear(&mut self, Notification { method, params }: Notification) {
        let heard = match method.as_str() {
            _ if self.is_shut_down => Ok(()),
            DidOpenTextDocument::METHOD => from_value(params).map(|params| self.open(params)),
            DidChangeTextDocument::METHOD => from_value(params).map(|params| self.change(params)),
            DidCloseTextDocument::METHOD => from_value(params).map(|params| self.close(&params)),
            _ => Ok(()),
        };
        if let Err(fault) = heard {
            let message = format!("`{method}` cannot be read: {fault}");
            self.outbox.notify::<LogMessage>(LogMessageParams { typ: MessageType::ERROR, message });
        }
    }

    fn open(&mut self, DidOpenTextDocumentParams { text_document: it }: DidOpenTextDocumentParams) {
        self.replace(it.uri, it.version, it.language_id == "puzzlescript", it.text);
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(old) = self.documents.get(params.text_document.uri.as_str()) else { return };
        let mut text = old.lines.text.clone();
        for change in params.content_changes {
            // The server asks for whole texts, but a part must never be mistaken for one.
            let span = change.range.map_or(0..text.len(), |range| Lines::new(text.clone()).span(range));
            text.replace_range(span, &change.text);
        }
        self.replace(params.text_document.uri, params.text_document.version, old.is_meant_as_game, text);
    }

    fn close(&mut self, params: &DidCloseTextDocumentParams) {
        if let Some(document) = self.documents.remove(params.text_document.uri.as_str()) {
            document.close();
        }
    }

    fn replace(&mut self, uri: Uri, version: i32, is_meant_as_game: bool, text: String) {
        let Some(client) = self.client.clone() else { return };
        let document = Arc::new(Document::new(client, uri, version, is_meant_as_game, text));
        if let Some(old) = self.documents.insert(document.uri.as_str().to_owned(), document.clone()) {
            old.retire();
        }
        self.analyst.analyse(document);
    }
}
