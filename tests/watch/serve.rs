//! The playground's server, started by each test on a free loopback port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::folder::{Folder, repository};

pub struct Server {
    child: Child,
    port: u16,
    secret: String,
    /// What it printed after its address.
    remarks: String,
    folder: Folder,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let folder = Folder::new();
        let mut command = folder.command(["serve", "--port", "0"].iter().chain(flags));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let line = lines.next().unwrap();
        let (port, secret) = line.split_once("http://127.0.0.1:").unwrap().1.split_once("/?secret=").unwrap();
        let remarks = lines.take_while(|line| !line.starts_with("Ctrl-C")).collect();
        Self { child, port: port.parse().unwrap(), secret: secret.to_owned(), remarks, folder }
    }

    /// HTTP/1.0, so that the reply comes unchunked and ends with the connection.
    fn send(&self, request: &str, headers: &str, body: &str) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let headers = headers.replace("PORT", &self.port.to_string());
        let whole = format!("{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len());
        // A server that refuses a body may close before it is all written.
        let _ = stream.write_all(whole.as_bytes());
        BufReader::new(stream)
    }

    fn status(&self, request: &str, headers: &str, body: &str) -> u16 {
        let mut start = [0; 12];
        self.send(request, headers, body).read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    fn lines(&self, route: &str, question: &Value) -> impl Iterator<Item = Value> + use<> {
        let headers = format!("{OWN}Authorization: Bearer {}\r\n", self.secret);
        let reply = self.send(&format!("POST /api/{route}"), &headers, &question.to_string());
        let body = reply.lines().map(Result::unwrap).skip_while(|line| !line.is_empty()).skip(1);
        body.map(|line| serde_json::from_str(&line).unwrap())
    }

    pub fn ask(&self, route: &str, question: &Value) -> Value {
        self.lines(route, question).last().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

const OWN: &str = "Host: 127.0.0.1:PORT\r\nContent-Type: application/json\r\n";

pub fn source(text: &str) -> Value {
    json!({"text": text, "setup": {"params": {}}})
}

pub fn bundled(name: &str) -> Value {
    source(&std::fs::read_to_string(repository(&format!("rules/{name}.pz"))).unwrap())
}

/// A search that would run for years in next to no memory.
fn endless() -> Value {
    json!({"source": bundled("english"), "strategy": "iddfs"})
}

#[test]
fn only_its_own_page_is_answered_on_whatever_port_a_tunnel_gave_it() {
    let server = Server::start(&[]);
    for (headers, status) in [
        ("Host: 127.0.0.1:PORT\r\n", 200),
        ("Host: localhost:PORT\r\nOrigin: http://localhost:PORT\r\n", 200),
        ("Host: localhost:9\r\nOrigin: http://localhost:9\r\n", 200),
        ("Host: [::1]:9\r\nOrigin: http://[::1]:9\r\n", 200),
        ("Host: localhost\r\nOrigin: http://localhost\r\n", 200),
        ("Host: localhost:PORT\r\nOrigin: http://localhost:9\r\n", 403),
        ("Host: localhost:PORT\r\nHost: elsewhere.invalid\r\n", 403),
        ("", 403),
        ("Host: elsewhere.invalid:PORT\r\n", 403),
        ("Host: localhost.elsewhere.invalid:PORT\r\n", 403),
        ("Host: 127.0.0.1:PORT\r\nOrigin: http://elsewhere.invalid\r\n", 403),
        ("Host: 127.0.0.1:PORT\r\nOrigin: http://localhost\r\n", 403),
        ("Host: 127.0.0.1:PORT\r\nOrigin: null\r\n", 403),
    ] {
        assert_eq!(server.status("GET /", headers, ""), status, "{headers}");
        let headers = format!("{headers}Content-Type: application/json\r\n");
        assert_eq!(server.status("POST /api/opening", &headers, "{}"), status, "{headers}");
    }
}

#[test]
fn only_a_request_with_the_secret_is_shown_the_rule_file_or_the_pack() {
    let files = Folder::new();
    let rules = repository("rules/sokoban.pz");
    files.write("mine.pz", format!("// Private rules\n{}", std::fs::read_to_string(rules).unwrap()));
    files.write("mine.xsb", "; Private level\n#####\n#@$.#\n#####\n");
    let [rules, pack] = ["mine.pz", "mine.xsb"].map(|name| files.path(name).display().to_string());
    let mut server = Server::start(&[&rules, "--levels", &pack]);
    let mut packed = bundled("sokoban");
    packed["setup"]["pack"] = json!("mine.xsb");
    let questions = [("opening", &json!({})), ("levels", &packed), ("compile", &packed)];
    let shown = |server: &Server| {
        questions.map(|(route, question)| server.ask(route, question).to_string().contains("Private"))
    };
    assert_eq!(shown(&server), [true; 3]);

    let secret = server.secret.clone();
    let of_another_run = Server::start(&[]).secret.clone();
    for wrong in [String::new(), secret[..secret.len() - 1].to_owned(), secret + "A", of_another_run] {
        server.secret = wrong;
        assert_eq!(shown(&server), [false; 3], "{}", server.secret);
        assert_eq!(server.ask("opening", &json!({}))["reply"]["withheld"], true);
    }
    let mut reply = String::new();
    server.send("POST /api/opening", OWN, "{}").read_to_string(&mut reply).unwrap();
    assert!(reply.contains("triangle.pz") && !reply.contains("mine."), "{reply}");
}

#[test]
fn on_another_port_it_says_that_the_drafts_will_not_be_there() {
    let server = Server::start(&[]);
    assert!(server.remarks.contains("will not be there"), "{}", server.remarks);
    assert!(server.remarks.contains(&format!("--port {}", server.port)), "{}", server.remarks);
}

#[test]
fn a_connection_that_never_finishes_its_header_is_closed() {
    let server = Server::start(&[]);
    let streams = ["", "GET / HTTP/1.1\r\nHost: 127."].map(|sent| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    });
    assert_eq!(server.status("GET /", OWN, ""), 200);
    for mut stream in streams {
        stream.read_to_end(&mut Vec::new()).expect("the server should close it");
    }
}

#[test]
fn no_request_reads_a_file() {
    let server = Server::start(&[]);
    server.folder.write("mine.pz", "start A\ngoal A\n");
    assert_eq!(server.status("GET /draw/board.js", OWN, ""), 200);
    for path in ["/mine.pz", "/draw/../mine.pz", "/draw/%2e%2e/mine.pz"] {
        assert_eq!(server.status(&format!("GET {path}"), OWN, ""), 404, "{path}");
    }
}

#[test]
fn a_request_that_is_too_large_or_malformed_is_refused() {
    let server = Server::start(&[]);
    assert_eq!(server.status("POST /api/compile", OWN, &source(&" ".repeat(2 << 20)).to_string()), 413);
    assert_eq!(server.status("POST /api/compile", OWN, "{"), 400);
    for played in [1, 1_000_000] {
        let game = json!({"source": bundled("triangle"), "played": [played]});
        assert_eq!(server.ask("position", &game)["event"], "refused");
    }
}

#[test]
fn a_search_stops_at_the_time_and_memory_limits() {
    let verdict =
        |flags, question| Server::start(flags).ask("solve", &question)["reply"]["verdict"].to_string();
    assert!(verdict(&["--time-limit", "0.1"], endless()).contains("time limit"));
    let hungry = json!({"source": bundled("english"), "strategy": "bfs"});
    assert!(verdict(&["--memory-limit", "1MiB"], hungry).contains("memory limit"));
}

#[test]
fn searches_do_not_block_the_editor_and_end_when_their_pages_go() {
    let server = Server::start(&["--time-limit", "3600"]);
    // These take every slot, so a later search can run only if they were stopped.
    let mut searches: Vec<_> = (0..4).map(|_| server.lines("solve", &endless())).collect();
    for search in &mut searches {
        assert_eq!(search.next().unwrap()["event"], "progress");
    }
    assert_eq!(server.ask("compile", &bundled("jugs"))["reply"]["scene"]["title"], "Water jugs");
    drop(searches);
    let answer = server.ask("solve", &json!({"source": bundled("jugs"), "strategy": "bfs"}));
    assert_eq!(answer["reply"]["moves"].as_array().map(Vec::len), Some(6), "{answer}");
}

#[test]
fn a_problem_is_placed_in_the_units_that_a_browser_counts() {
    let text = "puzzle \"é😀\"\nstart A\ngaol A\n";
    let place = &Server::start(&[]).ask("compile", &source(text))["problems"][0]["place"];
    assert_eq!((&place["from"], &place["to"]), (&json!(21), &json!(25)));
}

#[test]
fn the_puzzle_on_the_command_line_opens_with_its_flags() {
    let opening = &Server::start(&["flip", "--set", "width=3"]).ask("opening", &json!({}))["reply"];
    assert_eq!(opening["puzzle"]["name"], "flip.pz");
    assert_eq!(opening["puzzle"]["setup"]["params"], json!({"width": "3"}));
}

#[test]
fn a_port_that_is_taken_is_an_error_with_a_way_out() {
    let server = Server::start(&[]);
    server.folder.run(&format!("serve --port {}", server.port)).refuses("--port 0");
}

#[test]
fn a_start_on_one_line_is_folded_with_a_note() {
    let server = Server::start(&[]);
    let mut sliding = bundled("sliding");
    sliding["setup"]["start"] = json!("123406758");
    let compiled = &server.ask("compile", &sliding)["reply"];
    assert_eq!((&compiled["scene"]["width"], &compiled["scene"]["height"]), (&json!(3), &json!(3)));
    assert!(compiled["warnings"][0]["message"].as_str().unwrap().contains("3 rows of 3 cells"));
}
