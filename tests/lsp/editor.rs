//! A small editor, which starts the server and speaks the protocol with it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

pub const URI: &str = "file:///puzzles/my%20puzzle.pz";

/// Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    messages: Receiver<Value>,
    /// The notifications and the server's requests that have come, in order.
    pub heard: Vec<Value>,
    pub text: String,
    pub version: i64,
    last_id: i64,
}

impl Editor {
    /// One that has not yet sent `initialize`.
    pub fn launch() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulesolve"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length: usize = header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap();
                let mut body = vec![0; length + "\r\n".len()];
                if output.read_exact(&mut body).is_err()
                    || sender.send(serde_json::from_slice(&body).unwrap()).is_err()
                {
                    return;
                }
                header.clear();
            }
        });
        Self { server, messages, heard: Vec::new(), text: String::new(), version: 0, last_id: 0 }
    }

    /// One that takes Markdown, and refreshes its inlay hints.
    pub fn new() -> Self {
        Self::able_to(&json!({
            "workspace": { "inlayHint": { "refreshSupport": true } },
            "textDocument": { "hover": { "contentFormat": ["markdown"] } },
        }))
    }

    pub fn able_to(capabilities: &Value) -> Self {
        let mut editor = Self::launch();
        assert!(editor.request("initialize", json!({ "capabilities": capabilities }))["result"].is_object());
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: impl AsRef<[u8]>) {
        let body = body.as_ref();
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(
            json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }).to_string(),
        );
        let response = self.response();
        assert_eq!(response["id"], self.last_id);
        response
    }

    pub fn response(&mut self) -> Value {
        self.wait_for(|message| message["method"].is_null())
    }

    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("the server goes on talking");
            if message["method"].is_string() {
                self.heard.push(message.clone());
            }
            if is_wanted(&message) {
                return message;
            }
        }
    }

    /// The result of a request about the document.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": URI });
        let response = self.request(&format!("textDocument/{method}"), params);
        assert!(response["error"].is_null(), "{response}");
        response["result"].clone()
    }

    /// Opens the document or changes it, without waiting.
    pub fn type_in(&mut self, text: &str) {
        (self.text, self.version) = (text.to_owned(), self.version + 1);
        if self.version == 1 {
            let document = json!({ "uri": URI, "languageId": "pz", "version": 1, "text": text });
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        } else {
            let document = json!({ "uri": URI, "version": self.version });
            let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
            self.notify("textDocument/didChange", params);
        }
    }

    /// The next diagnostics of the present version that number at least so many.
    pub fn diagnostics(&mut self, least: usize) -> Vec<Value> {
        let version = self.version;
        let list = |message: &Value| message["params"]["diagnostics"].as_array().unwrap().clone();
        list(
            &self.wait_for(|message| message["params"]["version"] == version && list(message).len() >= least),
        )
    }

    pub fn check(&mut self, text: &str) -> Vec<Value> {
        self.type_in(text);
        self.diagnostics(0)
    }

    /// Asks about the place that `‸` marks in a text.
    pub fn ask_at(&mut self, method: &str, marked: &str) -> Value {
        let (before, after) = marked.split_once('‸').unwrap();
        self.type_in(&format!("{before}{after}"));
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.ask(
            method,
            json!({ "position": { "line": before.matches('\n').count(), "character": character } }),
        )
    }

    /// The text before a range, in it and after it.
    pub fn split(&self, range: &Value) -> [String; 3] {
        let offset = |position: &Value| {
            let above = self.text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
            above.flat_map(str::encode_utf16).count() + position["character"].as_u64().unwrap() as usize
        };
        let units: Vec<u16> = self.text.encode_utf16().collect();
        let (start, end) = (offset(&range["start"]), offset(&range["end"]));
        [&units[..start], &units[start..end], &units[end..]].map(|part| String::from_utf16(part).unwrap())
    }

    pub fn edited(&self, edit: &Value) -> String {
        let [before, _, after] = self.split(&edit["range"]);
        before + edit["newText"].as_str().unwrap() + &after
    }

    /// Closes the server's input, and gives its exit code.
    pub fn leave(mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub fn everywhere() -> Value {
    json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 1_000_000, "character": 0 } })
}

/// One field of each member of a list.
pub fn each<'v>(list: &'v Value, field: &str) -> Vec<&'v str> {
    list.as_array().unwrap().iter().map(|member| member[field].as_str().unwrap()).collect()
}
