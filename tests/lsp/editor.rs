//! A small editor. It counts positions by itself, so that it does not share a mistake with the server.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response, ResponseError};
use serde_json::{Value, json};

use crate::harness::{Repo, kg_in};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    root: PathBuf,
    counter: i32,
    pub offer: Value,
    buffers: BTreeMap<String, String>,
    /// The last report for each file.
    reports: BTreeMap<String, Value>,
    pub shown: Vec<String>,
}

/// What a full-featured editor can do.
pub fn capable() -> Value {
    json!({
        "workspace": {
            "didChangeWatchedFiles": {"dynamicRegistration": true},
            "workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename"]},
        },
        "textDocument": {"hover": {"contentFormat": ["markdown"]}},
    })
}

impl Editor {
    pub fn on(repo: &Repo) -> Self {
        Self::start(repo.path(), capable())
    }

    /// The server starts in another folder, as it may.
    pub fn start(root: &Path, capabilities: Value) -> Self {
        let mut command = kg_in(&std::env::temp_dir(), &["lsp", "--stdio"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut pipe) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut pipe).ok()?).try_for_each(|it| sender.send(it))
        });
        let (offer, buffers, reports, shown) = Default::default();
        let mut editor =
            Self { server, input, output, root: root.to_owned(), counter: 0, offer, buffers, reports, shown };
        let params = json!({"rootUri": editor.uri(""), "capabilities": capabilities});
        editor.offer = editor.ask("initialize", params)["capabilities"].take();
        editor.tell("initialized", json!({}));
        editor
    }

    /// Brackets stay as they are, as some editors leave them.
    pub fn uri(&self, file: &str) -> String {
        format!("file://{}", self.root.join(file).display()).replace(' ', "%20")
    }

    pub fn file(&self, uri: &Value) -> String {
        let path = percent_encoding::percent_decode_str(&uri.as_str().unwrap()["file://".len()..]).decode_utf8_lossy();
        Path::new(&*path).strip_prefix(&self.root).unwrap().to_str().unwrap().to_owned()
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.try_to_ask(method, params).unwrap()
    }

    pub fn try_to_ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.counter += 1;
        Message::from(Request::new(self.counter.into(), method.into(), params)).write(&mut self.input).unwrap();
        loop {
            if let Some(response) = self.listen() {
                return response.response_result;
            }
        }
    }

    fn listen(&mut self) -> Option<Response> {
        let message = self.output.recv_timeout(PATIENCE);
        match message.unwrap_or_else(|error| panic!("{error}, after {:#?} and {:?}", self.reports, self.shown)) {
            Message::Response(response) => return Some(response),
            Message::Request(request) => {
                Message::from(Response::new_ok(request.id, ())).write(&mut self.input).unwrap()
            }
            Message::Notification(Notification { method, params }) if method.ends_with("publishDiagnostics") => {
                self.reports.insert(self.file(&params["uri"]), params);
            }
            Message::Notification(notice) => self.shown.push(notice.params["message"].as_str().unwrap().to_owned()),
        }
        None
    }

    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            self.listen();
        }
    }

    /// The last diagnostics that were sent for a file.
    pub fn diagnostics(&self, file: &str) -> Vec<Value> {
        self.reports.get(file).map(|report| report["diagnostics"].as_array().unwrap().clone()).unwrap_or_default()
    }

    /// Opens the file if need be, gives it this text, and waits for that version's diagnostics.
    pub fn types(&mut self, file: &str, text: &str) -> Vec<Value> {
        self.counter += 1;
        let (uri, version) = (self.uri(file), self.counter);
        if self.buffers.insert(file.to_owned(), text.to_owned()).is_some() {
            let document = json!({"uri": uri, "version": version});
            self.tell("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
        } else {
            let document = json!({"uri": uri, "version": version, "languageId": "markdown", "text": text});
            self.tell("textDocument/didOpen", json!({"textDocument": document}));
        }
        self.wait_until(|editor| editor.reports.get(file).is_some_and(|report| report["version"] == version));
        self.diagnostics(file)
    }

    pub fn open(&mut self, file: &str) -> Vec<Value> {
        self.types(file, &self.text(file))
    }

    pub fn close(&mut self, file: &str) {
        self.buffers.remove(file);
        self.tell("textDocument/didClose", json!({"textDocument": {"uri": self.uri(file)}}));
    }

    pub fn sees_on_disk(&mut self, file: &str) {
        self.tell("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": self.uri(file), "type": 2}]}));
    }

    pub fn text(&self, file: &str) -> String {
        self.buffers.get(file).cloned().unwrap_or_else(|| std::fs::read_to_string(self.root.join(file)).unwrap())
    }

    /// Asks with the cursor just after `before`.
    pub fn ask_after(&mut self, method: &str, file: &str, before: &str) -> Value {
        let text = self.text(file);
        let head = &text[..text.find(before).unwrap() + before.len()];
        let character: usize = head.rsplit('\n').next().unwrap().chars().map(|letter| self.width(letter)).sum();
        let position = json!({"line": head.matches('\n').count(), "character": character});
        let params = json!({
            "textDocument": {"uri": self.uri(file)},
            "position": position,
            "range": {"start": position, "end": position},
            "context": {"diagnostics": [], "triggerKind": 1},
        });
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn width(&self, letter: char) -> usize {
        match self.offer["positionEncoding"].as_str().unwrap() {
            "utf-8" => letter.len_utf8(),
            "utf-16" => letter.len_utf16(),
            _ => 1,
        }
    }

    fn bytes(&self, text: &str, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
            let (mut offset, mut left) = (lines.map(str::len).sum(), position["character"].as_u64().unwrap() as usize);
            while left > 0 {
                let letter = text[offset..].chars().next().unwrap();
                (offset, left) = (offset + letter.len_utf8(), left - self.width(letter));
            }
            offset
        };
        offset(&range["start"])..offset(&range["end"])
    }

    pub fn marked(&self, file: &str, range: &Value) -> String {
        let text = self.text(file);
        text[self.bytes(&text, range)].to_owned()
    }

    /// Applies a workspace edit, and saves each file that it changes.
    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            self.edit(&self.file(&json!(uri)), edits);
        }
        for step in edit["documentChanges"].as_array().into_iter().flatten() {
            let path = |field: &str| self.root.join(self.file(&step[field]));
            match step["kind"].as_str() {
                Some("create") => std::fs::write(path("uri"), "").unwrap(),
                Some(_) => std::fs::rename(path("oldUri"), path("newUri")).unwrap(),
                None => self.edit(&self.file(&step["textDocument"]["uri"]), &step["edits"]),
            }
        }
    }

    pub fn edit(&mut self, file: &str, edits: &Value) {
        let mut text = self.text(file);
        for edit in edits.as_array().unwrap().iter().rev() {
            text.replace_range(self.bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
        }
        std::fs::write(self.root.join(file), &text).unwrap();
        if self.buffers.contains_key(file) {
            self.types(file, &text);
        }
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
