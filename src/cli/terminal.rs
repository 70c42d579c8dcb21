//! Results go to stdout; notices and errors go to stderr.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use owo_colors::OwoColorize;
use serde::Serialize;

use crate::report::{json, printable};

pub fn choose_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Writes styled text, without its styles where colour is off. A closed pipe is no error.
pub fn print(styled: &str) -> Result<()> {
    deliver(styled).map(drop)
}

/// As [`print`]. Returns whether anyone is still reading.
pub fn deliver(styled: &str) -> Result<bool> {
    let stdout = std::io::stdout();
    match anstream::AutoStream::choice(&stdout) {
        // Stripped in one piece: the stream would write each run between two styles on its own.
        anstream::ColorChoice::Never => finish(stdout.lock(), &anstream::adapter::strip_str(styled).to_string()),
        _ => finish(anstream::stdout().lock(), styled),
    }
}

/// Writes a format for programs, exactly as it is.
pub fn print_data(data: &str) -> Result<()> {
    finish(std::io::stdout().lock(), data).map(drop)
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_data(&json::pretty(value))
}

fn finish(mut stream: impl Write, text: &str) -> Result<bool> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write the result"),
    }
}

/// Writes text that is already styled and printable to stderr.
pub fn print_aside(styled: &str) {
    let _ = anstream::stderr().write_all(styled.as_bytes());
}

pub fn notice(message: &str) {
    print_aside(&format!("{}: {}\n", "notice".cyan().bold(), printable(message)));
}

pub fn error(message: &str) {
    let lines: Vec<String> = message.lines().map(printable).collect();
    print_aside(&format!("{}: {}\n", "error".red().bold(), lines.join("\n")));
}
