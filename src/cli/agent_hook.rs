use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Context, bail};
use serde::Deserialize;
use serde_json::json;

use super::{Exit, Global, Outcome, terminal};
use crate::analysis::{Analysis, AnalysisError, Options};
use crate::git::{GitError, Repository};
use crate::query::Oracle;
use crate::query::subject::Standpoint;
use crate::report::answer::{Answers, briefing};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  In .claude/settings.json:
  {"hooks": {"PreToolUse": [{"matcher": "Read|Edit|Write|NotebookEdit",
                             "hooks": [{"type": "command", "command": "kg agent-hook"}]}]}}

  To try it:
  echo '{"hook_event_name": "PreToolUse", "tool_input": {"file_path": "src/a.ts"}}' | kg agent-hook"#)]
pub struct Args {}

#[derive(Deserialize)]
struct Event {
    hook_event_name: Option<String>,
    cwd: Option<PathBuf>,
    #[serde(default)]
    tool_input: serde_json::Value,
}

impl Event {
    fn file(&self) -> Option<PathBuf> {
        let file = ["file_path", "notebook_path"].iter().find_map(|field| self.tool_input.get(field)?.as_str())?;
        std::path::absolute(self.cwd.clone().unwrap_or_default().join(file)).ok().filter(|_| !file.is_empty())
    }
}

pub fn run(_args: Args, global: &Global) -> Outcome {
    if std::io::stdin().is_terminal() {
        bail!("this command reads an event from Claude Code on stdin; `kg agent-hook --help` shows the set-up");
    }
    let event: Event = serde_json::from_reader(std::io::stdin().lock()).context("stdin holds no tool-use event")?;
    let name = event.hook_event_name.as_deref().unwrap_or("PreToolUse");
    if let ("PreToolUse" | "PostToolUse", Some(file)) = (name, event.file())
        && let Some(context) = context_for(file, global)?
    {
        // No `permissionDecision`: even "allow" would skip the user's own prompt.
        let reply = json!({"hookSpecificOutput": {"hookEventName": name, "additionalContext": context}});
        terminal::print_data(&format!("{reply}\n"))?;
    }
    Ok(Exit::Clean)
}

/// A hook may be installed for every project, so a file with no repository or no instructions is no error.
fn context_for(file: PathBuf, global: &Global) -> anyhow::Result<Option<String>> {
    // The session may have begun in another work tree, so the file decides which repository is meant.
    let Some(folder) = file.ancestors().find(|folder| folder.is_dir()) else { return Ok(None) };
    let repository = match Repository::holding(folder) {
        Err(GitError::NotARepository { .. }) => return Ok(None),
        repository => repository?,
    };
    let options = Options { look_at_disk: true, ..global.options()? };
    let analysis = match Analysis::run(global.snapshot(&repository)?, &options) {
        Err(AnalysisError::NothingToCheck(_)) => return Ok(None),
        analysis => analysis?,
    };
    let oracle = Oracle::new(&analysis, None);
    let subject = oracle.subject(&Standpoint::at_root(repository.root()), &file.to_string_lossy())?;
    Ok(briefing(&Answers::new(&oracle, &[subject], &global.reproduce("check"))))
}
