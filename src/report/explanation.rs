//! What a finding code means, from the table of codes.

use owo_colors::OwoColorize;
use serde::Serialize;

use crate::model::code::Code;
use crate::model::finding::{Band, Level, Owner};

const WIDTH: usize = 100;

#[derive(Debug, Serialize)]
pub struct Explanation {
    code: &'static str,
    band: Band,
    level: Level,
    owner: Owner,
    summary: &'static str,
    detail: &'static str,
    remedy: &'static str,
}

impl From<Code> for Explanation {
    fn from(code: Code) -> Self {
        let about = code.about();
        Self {
            code: about.name,
            band: about.band,
            level: about.level,
            owner: about.owner,
            summary: about.summary,
            detail: about.detail,
            remedy: about.remedy,
        }
    }
}

pub fn list() -> String {
    let width = Code::ALL.iter().map(|code| code.name().len()).max().unwrap_or(0);
    let line = |code: &Code| {
        format!(
            "{}  {:7}  {}\n",
            format!("{:width$}", code.name()).bold(),
            code.about().level.name(),
            code.about().summary
        )
    };
    Code::ALL.iter().map(line).collect()
}

pub fn one(code: Code) -> String {
    let about = code.about();
    let mut text = format!(
        "{} ({} by default)\n\n{}\n\n{}\n\n{}\n",
        about.name.bold(),
        about.level.name(),
        wrapped(about.summary),
        wrapped(about.detail),
        wrapped(about.remedy)
    );
    if about.band == Band::Defect {
        text += &format!(
            "\nTo accept one such finding, add to kg.toml:\n\n    [[allow]]\n    code = \"{}\"\n    subject = \"the finding's subject\"\n    reason = \"why it is fine\"\n",
            about.name
        );
    }
    text
}

fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
