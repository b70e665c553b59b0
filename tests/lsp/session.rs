//! The beginning and the end of a session, and messages and texts that must not end it.

use serde_json::{Value, json};

use crate::GAME;
use crate::editor::{Editor, URI, everywhere};

fn is_alive(editor: &mut Editor) -> bool {
    editor.ask_at("completion", "ru‸")["items"][0]["label"] == "rule"
}

#[test]
fn a_session_begins_with_initialize_and_ends_with_shutdown() {
    let mut editor = Editor::launch();
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    let offered = editor.request("initialize", json!({ "capabilities": 7 }));
    assert_eq!(offered["result"]["capabilities"]["hoverProvider"], true);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.leave(), Some(0));
    assert_eq!(Editor::new().leave(), Some(1));
}

#[test]
fn a_malformed_message_gets_an_error_and_the_session_goes_on() {
    let mut editor = Editor::new();
    let too_deep = "[".repeat(100_000);
    for (body, code) in
        [("{", -32700), ("", -32700), (&too_deep, -32700), ("[]", -32600), ("{\"id\":1}", -32600)]
    {
        editor.send(body);
        assert_eq!(editor.response()["error"]["code"], code, "{body:.20}");
    }
    editor.write(b"no header\r\n\r\nContent-Length: many\r\n\r\n\xff{}");
    assert_eq!(editor.request("no/such/method", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!(3))["error"]["code"], -32602);
    assert_eq!(editor.ask("hover", json!({ "position": { "line": 0, "character": 0 } })), Value::Null);
    editor.notify("textDocument/didOpen", json!({ "textDocument": 1 }));
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": URI, "version": 1 }, "contentChanges": [] }),
    );
    assert!(is_alive(&mut editor));
    editor.write(b"Content-Length: 9000000000000000000\r\n\r\n{");
    assert_eq!(editor.leave(), Some(1));
}

#[test]
fn a_text_that_is_not_unicode_keeps_its_columns() {
    let mut editor = Editor::new();
    editor.check("");
    for symbol in [&b"\\ud83d"[..], b"\\ude42", b"\xe9"] {
        editor.version += 1;
        let document = json!({ "uri": URI, "version": editor.version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": "start @\ngoal when '@' == nope" }] });
        let body = json!({ "method": "textDocument/didChange", "params": params }).to_string();
        editor.send(body.split('@').map(str::as_bytes).collect::<Vec<_>>().join(symbol));
        assert_eq!(editor.diagnostics(1)[0]["range"]["start"], json!({ "line": 1, "character": 17 }));
    }
}

#[test]
fn a_change_to_a_range_leaves_the_rest() {
    let mut editor = Editor::new();
    let range = editor.check("start 🙂_\r\ngoal _🙂\r\nrule go: 🙂_ => _🙂\r\n")[0]["range"].clone();
    editor.version += 1;
    let document = json!({ "uri": URI, "version": editor.version });
    let params = json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": "->" }] });
    editor.notify("textDocument/didChange", params);
    assert_eq!(editor.diagnostics(0), [""; 0]);
}

#[test]
fn every_question_is_answered_while_a_file_is_typed() {
    let rules = "\u{feff}param é = 1 // 🙂\r\nalias '🙂' = _ on m\rstart o'🙂'{é}\nrule a \"{é}\" (any) for ?p in [o]: ?p_ -> _?p \
                 then: (_ on m) -> o\nlevel \"x\"\n o_\n map m 1\n goal when sum(?t: 1) > 0";
    let mut editor = Editor::new();
    for (end, _) in rules.char_indices() {
        for method in ["completion", "hover", "definition"] {
            editor.ask_at(method, &format!("{}‸", &rules[..end]));
            editor.ask_at(method, &format!("{}‸{}", &rules[..end], &rules[end..]));
        }
    }
    let texts = rules
        .char_indices()
        .map(|(end, _)| &rules[..end])
        .chain(GAME.match_indices('\n').map(|(end, _)| &GAME[..end]));
    for text in texts {
        let found = editor.check(text);
        assert!(!Value::from(found).to_string().contains("rulesolve failed"), "{text}");
        editor.ask("documentSymbol", json!({}));
        editor.ask("codeAction", json!({ "range": everywhere(), "context": { "diagnostics": [] } }));
        editor.ask("hover", json!({ "position": { "line": u32::MAX, "character": u32::MAX } }));
    }
    assert!(is_alive(&mut editor));
}

#[test]
fn a_huge_or_slow_text_holds_up_nothing() {
    let slow =
        "board grid(20, 20)\nstart all o\ngoal all _\nrule a (any) for k in 1..3: o{k} & o -> _{k} & _\n";
    let mut editor = Editor::new();
    for _ in 0..20 {
        editor.type_in(slow);
    }
    assert_eq!(editor.ask("inlayHint", json!({ "range": everywhere() })), json!([]));
    assert!(editor.heard.is_empty(), "the answer came only after a compilation");
    for (text, message) in [
        ("o".repeat(5 << 20), "file size limit"),
        (format!("never {}", "(".repeat(50_000)), "nesting limit"),
        ("board grid(100000, 100000)\nstart all o\ngoal all _".to_owned(), "limit of 4,000,000 cells"),
    ] {
        let found = Value::from(editor.check(&text)).to_string();
        assert!(found.contains(message), "{found}");
        editor.ask("completion", json!({ "position": { "line": 0, "character": 1_000 } }));
    }
    assert!(is_alive(&mut editor));
}
