//! Runs commands in turn, and takes each one's median time and peak memory.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// A command to time.
pub struct Entry {
    pub name: &'static str,
    /// The program, then its arguments.
    pub words: Vec<OsString>,
    pub stdin: Option<PathBuf>,
    /// The exit codes that mean that it did its work, with or without findings.
    pub finished: &'static [i32],
}

#[derive(Debug, Clone, Copy)]
pub struct Measurement {
    pub median: Duration,
    pub fastest: Duration,
    /// `None` without GNU time.
    pub peak_mebibytes: Option<f64>,
}

/// A command that is blind to the user's git configuration, and that sends no telemetry.
pub fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
        command.env_remove(name);
    }
    command.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    command.env("DO_NOT_TRACK", "1");
    command
}

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run `{program}`"))?;
    ensure!(output.status.success(), "`{program}`: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Taking turns spreads a busy moment of the machine over every entry.
pub fn in_turns(entries: &[Entry], folder: &Path, runs: u32) -> Result<Vec<Measurement>> {
    let mut times = vec![Vec::new(); entries.len()];
    for _ in 0..=runs {
        for (entry, times) in entries.iter().zip(&mut times) {
            times.push(entry.time(folder)?);
        }
    }
    let measurements = entries.iter().zip(times).map(|(entry, mut times)| {
        let timed = &mut times[1..];
        timed.sort();
        Measurement { median: timed[timed.len() / 2], fastest: timed[0], peak_mebibytes: entry.peak(folder) }
    });
    Ok(measurements.collect())
}

impl Entry {
    fn time(&self, folder: &Path) -> Result<Duration> {
        let mut command = command(&self.words[0], folder);
        self.quieten(command.args(&self.words[1..]))?;
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run `{}`", self.name))?;
        let elapsed = start.elapsed();
        let did_its_work = status.code().is_some_and(|code| self.finished.contains(&code));
        ensure!(did_its_work, "`{}` did not finish in {}: {status}", self.name, folder.display());
        Ok(elapsed)
    }

    /// A child of this process would inherit its peak, so a small parent measures it, in a run that is not timed.
    fn peak(&self, folder: &Path) -> Option<f64> {
        let report = tempfile::NamedTempFile::new().ok()?;
        let mut command = command(if cfg!(target_os = "macos") { "gtime" } else { "time" }, folder);
        command.args(["--format=%M", "--output"]).arg(report.path()).args(&self.words);
        self.quieten(&mut command).ok()?;
        command.status().ok()?;
        let kibibytes: f64 = std::fs::read_to_string(report.path()).ok()?.lines().last()?.parse().ok()?;
        Some(kibibytes / 1024.0)
    }

    fn quieten(&self, command: &mut Command) -> Result<()> {
        let stdin = self.stdin.as_ref().map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from);
        command.stdin(stdin).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(())
    }
}
