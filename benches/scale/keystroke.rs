//! Types into a repository's largest hub through `kg lsp`, and times each keystroke until its diagnostics arrive.

use std::io::BufReader;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::measure;

const HUBS: [&str; 4] = ["CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"];
/// Typed a letter at a time between the brackets of a link. Each keystroke makes a path that history is asked about.
const TYPED: &str = "docs/no-such-page.md";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');

struct Editor {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

/// A Markdown table, or nothing if `folder` has no hub at its root. The link is typed `runs` times.
pub fn run(kg: &Path, folder: &Path, runs: u32) -> Result<String> {
    let hubs = HUBS.iter().filter_map(|hub| Some((hub, std::fs::read_to_string(folder.join(hub)).ok()?)));
    let Some((hub, text)) = hubs.max_by_key(|(_, text)| text.len()) else { return Ok(String::new()) };
    let mut server = measure::command(kg, folder).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) = server.stdin.take().zip(server.stdout.take()).context("`kg lsp` has no pipes")?;
    let mut editor = Editor { input, output: BufReader::new(output) };
    let root = std::path::absolute(folder)?;
    let uri = |path: &Path| format!("file://{}", utf8_percent_encode(&path.to_string_lossy(), ESCAPED));
    let file = uri(&root.join(hub));

    let start = Instant::now();
    editor.send(Request::new(0.into(), "initialize".into(), json!({"rootUri": uri(&root), "capabilities": {}})))?;
    editor.send(Notification::new("initialized".into(), json!({})))?;
    let document = json!({"uri": file, "version": 0, "languageId": "markdown", "text": text});
    editor.send(Notification::new("textDocument/didOpen".into(), json!({"textDocument": document})))?;
    editor.report_on(0)?;
    let opening = start.elapsed();

    let mut times = Vec::new();
    for (version, length) in (1..).zip((0..runs).flat_map(|_| 1..=TYPED.len())) {
        let changes = json!([{"text": format!("{text}\n\nRead [this]({}).\n", &TYPED[..length])}]);
        let params = json!({"textDocument": {"uri": file, "version": version}, "contentChanges": changes});
        let start = Instant::now();
        editor.send(Notification::new("textDocument/didChange".into(), params))?;
        let report = editor.report_on(version)?;
        times.push(start.elapsed());
        ensure!(length < TYPED.len() || report.to_string().contains(TYPED), "`kg lsp` missed a dead link in {hub}");
    }
    drop(editor);
    server.wait()?;

    times.sort();
    let milliseconds = |time: Duration| format!("{:.1}", time.as_secs_f64() * 1000.0);
    let [median, high, slowest] = [50, 95, 100].map(|share| milliseconds(times[(times.len() - 1) * share / 100]));
    Ok(format!(
        "\n| `kg lsp` in {hub} | Start and open, ms | Keystroke, median ms | 95th percentile | Slowest |\n\
         |---|--:|--:|--:|--:|\n| {} keystrokes | {} | {median} | {high} | {slowest} |\n",
        times.len(),
        milliseconds(opening)
    ))
}

impl Editor {
    fn send(&mut self, message: impl Into<Message>) -> Result<()> {
        Ok(message.into().write(&mut self.input)?)
    }

    /// Only the open file's reports have a version.
    fn report_on(&mut self, version: i32) -> Result<Value> {
        loop {
            match Message::read(&mut self.output)?.context("`kg lsp` ended early")? {
                Message::Notification(notice) if notice.params["version"] == version => return Ok(notice.params),
                _ => {}
            }
        }
    }
}
