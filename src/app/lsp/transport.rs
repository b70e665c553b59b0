//! Messages to and from the editor.
//!
//! `lsp-server` writes them. Its reader ends the session at the first malformed message, and allocates whatever length
//! a header claims, so they are read here.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use lsp_server::{ErrorCode, Message, Notification, Request};
use lsp_types::{notification, request};
use serde_json::{Value, json};

/// The body of the next message, or `None` at the end of the input. Anything before a length header is passed over.
pub fn read_body(input: &mut impl BufRead) -> Option<String> {
    let mut length = None;
    let length = loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, digits)) = line.rsplit_once("content-length:") {
            length = digits.trim().parse().ok();
        } else if let (Some(length), "") = (length, line.trim()) {
            break length;
        }
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    Some(without_lone_surrogates(String::from_utf8_lossy(&body).into_owned()))
}

/// An editor's text may hold half of a surrogate pair, which a Rust string cannot. U+FFFD takes as many columns.
fn without_lone_surrogates(mut json: String) -> String {
    let unit_at =
        |json: &str, at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut next = 0;
    while let Some(at) = json[next..].find('\\').map(|found| next + found) {
        next = match (unit_at(&json, at), unit_at(&json, at + 6)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => at + 12,
            (Some(0xd800..=0xdfff), _) => {
                json.replace_range(at..at + 6, "\\ufffd");
                at + 6
            }
            _ => json.ceil_char_boundary(at + 2),
        };
    }
    json
}

enum Outgoing {
    Message(Message),
    /// The answer to something that is no message. `lsp-server` has no response without an id.
    Refusal(Value),
    End,
}

/// Sends from any thread. It never waits, so an editor that is slow to read holds up no work.
#[derive(Clone)]
pub struct Outbox(Sender<Outgoing>);

impl Outbox {
    /// The thread that writes ends after [`close`](Self::close), or when the editor has gone.
    pub fn open() -> (Self, JoinHandle<io::Result<()>>) {
        let (sender, receiver) = mpsc::channel();
        let writer = thread::spawn(move || {
            let mut out = io::stdout().lock();
            for outgoing in receiver {
                match outgoing {
                    Outgoing::Message(message) => message.write(&mut out)?,
                    Outgoing::Refusal(refusal) => {
                        let body = refusal.to_string();
                        write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
                        out.flush()?;
                    }
                    Outgoing::End => break,
                }
            }
            Ok(())
        });
        (Self(sender), writer)
    }

    pub fn send(&self, message: impl Into<Message>) {
        self.post(Outgoing::Message(message.into()));
    }

    pub fn notify<N: notification::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), params));
    }

    pub fn request<R: request::Request>(&self, id: i32, params: R::Params) {
        self.send(Request::new(id.into(), R::METHOD.to_owned(), params));
    }

    /// Answers a body that is no message, under its id if it has one.
    pub fn refuse(&self, body: &str) {
        let (id, code, message) = match serde_json::from_str::<Value>(body) {
            Ok(value) => (value["id"].clone(), ErrorCode::InvalidRequest, "this is no message".to_owned()),
            Err(fault) => (Value::Null, ErrorCode::ParseError, fault.to_string()),
        };
        let error = json!({ "code": code as i32, "message": message });
        self.post(Outgoing::Refusal(json!({ "jsonrpc": "2.0", "id": id, "error": error })));
    }

    pub fn close(&self) {
        self.post(Outgoing::End);
    }

    fn post(&self, outgoing: Outgoing) {
        // Sending fails only if the editor has gone, and then the input ends too.
        let _ = self.0.send(outgoing);
    }
}
