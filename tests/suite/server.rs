//! The real server over real sockets: its routes, and each thing that it refuses.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::command::{PATIENCE, Ran, run};

const EASY: &str = "1 2 3/4 0 5/7 8 6";
const HARD: &str = "0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1";

pub struct Server {
    process: Child,
    port: u16,
    cache: tempfile::TempDir,
}

impl Server {
    pub fn start(options: &[&str]) -> Self {
        let cache = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_slidewise"));
        command.args(["serve", "--port", "0"]).args(options).env("SLIDEWISE_CACHE", cache.path());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").expect("a loopback address");
        Self { port: port.trim_end_matches('/').parse().unwrap(), process, cache }
    }

    /// Sends a request as HTTP/1.0, whose answer is not chunked and ends with the connection.
    fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = format!("{line} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    fn get(&self, path: &str) -> (u16, String) {
        reply(self.send(&format!("GET {path}"), &self.host(), ""))
    }

    fn begin(&self, route: &str, body: &Value) -> TcpStream {
        self.send(&format!("POST /api/{route}"), &self.host(), &body.to_string())
    }

    fn post(&self, route: &str, body: Value) -> (u16, Value) {
        let (status, text) = reply(self.begin(route, &body));
        (status, serde_json::from_str(&text).unwrap())
    }

    pub fn answer(&self, route: &str, body: Value) -> Value {
        let (status, answer) = self.post(route, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    #[track_caller]
    fn refuses(&self, route: &str, body: Value, code: u16, words: &str) {
        let (status, answer) = self.post(route, body);
        assert!(status == code && answer["error"].as_str().unwrap().contains(words), "{status} {answer}");
    }

    /// Starts a streamed search, and returns once it is surely running.
    fn stream(&self, body: &Value) -> BufReader<TcpStream> {
        let headers = self.host() + "Accept: application/x-ndjson\r\n";
        let mut lines = BufReader::new(self.send("POST /api/solve", &headers, &body.to_string()));
        let first = lines.by_ref().lines().map(Result::unwrap).find(|line| line.starts_with('{')).unwrap();
        assert!(first.starts_with(r#"{"progress":"#), "{first}");
        lines
    }

    /// A stopped search frees its place within moments, but a loaded machine gets several tries.
    fn solves_again(&self) -> bool {
        (0..20).any(|_| self.post("solve", json!({ "board": EASY })).1["cost"] == 2)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn reply(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    assert!(head.contains("content-security-policy: default-src 'self'"), "{head}");
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.into())
}

/// A search that never ends and holds no memory.
fn endless() -> Value {
    json!({ "board": HARD, "algorithm": "ids" })
}

#[test]
fn every_file_of_the_page_is_served() {
    let (server, page) = (Server::start(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page"));
    let mut paths = vec![page.clone()];
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if !name.ends_with(".d.ts") {
            assert_eq!(
                server.get(&format!("/{name}")),
                (200, std::fs::read_to_string(&path).unwrap()),
                "{name}"
            );
        }
    }
    assert_eq!(server.get("/"), server.get("/index.html"));
}

#[test]
fn the_routes_answer_with_the_commands_objects() {
    let server = Server::start(&[]);
    let solved = server.answer("solve", json!({ "board": [[1, 2, 3], [4, 0, 5], [7, 8, 6]] }));
    assert_eq!((&solved["moves"], &solved["optimal"]), (&json!("LU"), &json!(true)));
    assert_eq!(server.answer("solve", json!({ "board": "1 1/2 0" }))["status"], "invalid");

    let played = server.answer("puzzle", json!({ "board": EASY, "steps": solved["steps"] }));
    assert_eq!((&played["solved"], &played["cost"]), (&json!(true), &json!(2)));
    let made = server.answer("generate", json!({ "shape": "2x3", "count": 5, "distance": 9 }));
    assert_eq!(server.answer("solve", json!({ "board": made["boards"][4] }))["cost"], 9);

    let tree = server.answer("tree", json!({ "board": EASY }));
    assert_eq!(tree["nodes"][0]["board"], EASY);
    let compared = server.answer("compare", json!({ "board": EASY, "with": ["bfs", "astar:misplaced"] }));
    assert_eq!((&compared[0]["algorithm"], &compared[1]["heuristic"]), (&json!("bfs"), &json!("misplaced")));
    let audit = server.answer("audit", json!({ "board": "EWBWBWB", "heuristic": "inversions" }));
    assert_eq!((&audit["states"], &audit["admissible"]), (&json!(140), &json!(true)));
}

#[test]
fn a_streamed_answer_ends_with_the_outcome() {
    let server = Server::start(&[]);
    let search = server.stream(&json!({ "board": HARD, "algorithm": "ids", "time_limit": "1s" }));
    let last: Value = serde_json::from_str(&search.lines().last().unwrap().unwrap()).unwrap();
    assert_eq!(last["status"], "limit");
}

#[test]
fn a_wrong_request_is_told_why() {
    let server = Server::start(&[]);
    server.refuses("solve", json!([1]), 400, "must be a JSON object");
    server.refuses("solve", json!({ "board": EASY, "colour": 1 }), 400, "'colour' is not a field");
    server.refuses("solve", json!({ "board": EASY, "metric": "x" }), 400, "not one of tile, slide");
    server.refuses("puzzle", json!({}), 400, "needs a board or a shape");
    server.refuses("puzzle", json!({ "shape": "201x200" }), 400, "40000 cells");
    server.refuses("puzzle", json!({ "board": EASY, "steps": [[99999, 4]] }), 400, "step 1 is not a legal");
    server.refuses("generate", json!({ "shape": "2x2", "count": 13 }), 400, "only 12 boards");
    server.refuses("generate", json!({ "shape": "4x4", "count": 1_000_000 }), 400, "at most 125000");
    server.refuses("tree", json!({ "board": EASY, "draw_nodes": 20_001 }), 400, "from 1 to 20000");
    server.refuses("compare", json!({ "board": EASY, "with": vec!["bfs"; 33] }), 400, "1 to 32");
    assert_eq!(server.get("/api/solve").0, 405);
    for (line, status) in [("POST /", 405), ("DELETE /icon.svg", 405), ("POST /api/other", 404)] {
        assert_eq!(reply(server.send(line, &server.host(), "")).0, status, "{line}");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&[]);
    let status = |headers: &str| reply(server.send("POST /api/puzzle", headers, r#"{"shape":"2x2"}"#)).0;
    for host in ["example.test", "localhost.example.test", "127.0.0.1.example.test:80", "localhost:x", ""] {
        assert_eq!(status(&format!("Host: {host}\r\n")), 403, "{host}");
    }
    assert_eq!(status(""), 403);
    assert_eq!(reply(server.send("GET /", "Host: example.test\r\n", "")).0, 403);
    for origin in ["http://example.test", "null", "http://127.0.0.1:1", "http://127.0.0.1"] {
        assert_eq!(status(&format!("{}Origin: {origin}\r\n", server.host())), 403, "{origin}");
    }
    let own = format!("localhost:{}", server.port);
    assert_eq!(status(&format!("Host: {own}\r\nOrigin: http://{own}\r\n")), 200);
}

#[test]
fn no_route_runs_a_command_or_reads_a_path() {
    let server = Server::start(&[]);
    let (witness, file) = (server.cache.path().join("ran"), server.cache.path().join("board.txt"));
    std::fs::write(&file, EASY).unwrap();
    for field in ["heuristic_command", "heuristic-command"] {
        let body = json!({ "board": EASY, field: format!("touch {}", witness.display()) });
        server.refuses("solve", body, 400, "never runs a command");
    }
    assert_eq!(server.answer("solve", json!({ "board": EASY, "heuristic": "command" }))["status"], "invalid");
    assert!(!witness.exists());
    assert_eq!(server.post("puzzle", json!({ "board": file })).0, 400);
    assert_eq!(server.post("puzzle", json!({ "board": EASY, "goal": file })).0, 400);
    for path in ["/../package.json", "/js/../../../Cargo.toml", file.to_str().unwrap()] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
}

#[test]
fn a_users_text_stays_out_of_the_svg() {
    let server = Server::start(&[]);
    let body = json!({ "board": format!("# <i>own</i>\n{EASY}"), "format": "svg" });
    let (status, picture) = reply(server.begin("tree", &body));
    assert!(status == 200 && picture.starts_with("<svg") && !picture.contains("<i>"), "{picture}");
    server.refuses("tree", json!({ "board": EASY, "format": "svg", "heuristic": "<i>" }), 400, "--heuristic");
}

#[test]
fn a_large_body_is_refused() {
    let server = Server::start(&[]);
    let (status, text) = reply(server.send("POST /api/solve", &server.host(), &" ".repeat((2 << 20) + 1)));
    assert!(status == 413 && text.contains("2 MiB"), "{status} {text}");
}

#[test]
fn a_broken_body_is_not_called_too_large() {
    let server = Server::start(&[]);
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
    let headers = server.host() + "Connection: close\r\nTransfer-Encoding: chunked\r\n";
    write!(stream, "POST /api/solve HTTP/1.1\r\n{headers}\r\nnot a chunk\r\n").unwrap();
    let (status, text) = reply(stream);
    assert!(status == 400 && text.contains("wrongly chunked"), "{status} {text}");
}

#[test]
fn a_request_that_stalls_is_given_up() {
    let server = Server::start(&[]);
    let stalled = |text: &str| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    };
    let head = format!("POST /api/solve HTTP/1.0\r\n{}", server.host());
    let (silent, in_headers) = (stalled(""), stalled(&head));
    assert_eq!(reply(stalled(&format!("{head}Content-Length: 9\r\n\r\n{{"))).0, 408);
    for mut stream in [silent, in_headers] {
        assert_eq!(stream.read(&mut [0]).expect("the server closes the connection"), 0);
    }
}

#[test]
fn a_path_is_written_read_and_marked() {
    let server = Server::start(&[]);
    let written = json!({ "tile": "LU", "blank": "RD", "compact": "LU", "numbers": "5 6" });
    let solved = server.answer("solve", json!({ "board": EASY, "paths": true }));
    assert_eq!(solved["written"], written);
    let path = json!({ "cost": 2, "solves": true, "steps": solved["steps"], "written": written });
    assert_eq!(server.answer("path", json!({ "board": EASY, "solution": "5 6" })), path);
    assert_eq!(server.answer("path", json!({ "board": EASY, "steps": solved["steps"] })), path);
    server.refuses("path", json!({ "board": EASY, "solution": "LL" }), 400, "step 2 is not a legal");
    let mark = server.answer("check", json!({ "board": EASY, "solution": "LDUU" }));
    assert_eq!((&mark["first_wasted"], &mark["steps"][1]), (&json!(2), &json!([2, 5])));
}

#[test]
fn time_nodes_and_threads_are_capped() {
    let server = Server::start(&["--time-limit", "200ms", "--max-nodes", "1000000000", "--threads", "1"]);
    server.refuses("solve", json!({ "board": EASY, "time_limit": "1s" }), 400, "--time-limit 200ms");
    server.refuses("solve", json!({ "board": EASY, "max_nodes": 2e9 }), 400, "--max-nodes 1000000000");
    server.refuses("solve", json!({ "board": EASY, "threads": 2 }), 400, "--threads 1");
    assert_eq!(server.answer("solve", endless())["status"], "limit");
    server.refuses("compare", json!({ "board": HARD, "with": vec!["ids"; 32] }), 422, "took longer");
}

#[test]
fn memory_is_capped() {
    let server = Server::start(&["--max-memory", "72M"]);
    server.refuses("solve", json!({ "board": EASY, "max_memory": "1G" }), 400, "--max-memory 16M");
    let stopped = server.answer("solve", json!({ "board": HARD, "algorithm": "bfs" }));
    assert!(stopped["reason"].as_str().unwrap().contains("memory"), "{stopped}");
    let long = json!({ "shape": "1x1000", "solution": "R999L999".repeat(1000) });
    server.refuses("path", long, 422, "memory limit");
}

#[test]
fn waiting_requests_are_held_to_their_share_of_the_memory() {
    let server = Server::start(&["--max-memory", "32M"]);
    // The server asks for a body once it has set aside the room for it.
    let announce = |bytes: usize| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
        let headers = format!("{}Expect: 100-continue\r\nContent-Length: {bytes}\r\n", server.host());
        write!(stream, "POST /api/puzzle HTTP/1.1\r\n{headers}\r\n").unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        (String::from_utf8_lossy(&status[9..]).into_owned(), stream)
    };
    let requests = [2 << 20, 1 << 20, 2 << 20, 100].map(announce);
    assert_eq!(requests.each_ref().map(|(status, _)| status), ["100", "100", "503", "100"]);
}

#[test]
fn a_fifth_search_is_refused_until_a_tab_closes() {
    let server = Server::start(&[]);
    let mut tabs: Vec<_> = (0..4).map(|_| server.stream(&endless())).collect();
    server.refuses("solve", json!({ "board": EASY }), 503, "busy with 4 jobs");
    assert_eq!(server.answer("puzzle", json!({ "board": EASY }))["solvable"], true);
    tabs.pop();
    assert!(server.solves_again());
}

#[test]
fn the_server_still_answers_after_50_hard_requests_at_once() {
    let server = Server::start(&[]);
    let requests: Vec<_> = (0..50).map(|_| server.begin("solve", &endless())).collect();
    let (sender, replies) = std::sync::mpsc::channel();
    for mut request in requests.iter().map(|request| request.try_clone().unwrap()) {
        let sender = sender.clone();
        std::thread::spawn(move || {
            let mut text = String::new();
            request.read_to_string(&mut text).map(|_| sender.send(text))
        });
    }
    assert!(replies.iter().take(46).all(|text| text.contains(" 503 ") && text.contains("busy")));
    assert_eq!(server.get("/").0, 200);
    // The other four would search for two minutes, unless closing their connections stops them.
    for request in requests {
        let _ = request.shutdown(std::net::Shutdown::Both);
    }
    assert!(server.solves_again());
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let Ran { code, stderr, .. } = run(&["serve", "--port", &port], "");
    assert_eq!(code, 2);
    assert!(
        stderr.contains(&format!("port {port}: it is in use")) && stderr.contains("--port 0"),
        "{stderr}"
    );
}
