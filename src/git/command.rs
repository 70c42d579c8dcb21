//! The git command as a backend, for the layouts that git2 cannot open.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use super::GitError;
use super::listing::{BlobId, Flags, Listing};
use super::snapshot::ReadError;
use crate::model::limits;

const INTENT_TO_ADD: u32 = 1 << 29;

/// Runs a prepared git command and returns what it printed.
pub fn output(command: &mut Command) -> Result<Vec<u8>, GitError> {
    output_and_warnings(command).map(|(printed, _)| printed)
}

/// As [`output`], for a command that reads all of its input before it prints.
pub fn output_for(command: &mut Command, input: &[u8]) -> Result<Vec<u8>, GitError> {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(GitError::NoCommand)?;
    // If git stops reading, its own message says why.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input));
    finished(child.wait_with_output().map_err(GitError::NoCommand)?).map(|(printed, _)| printed)
}

pub fn output_and_warnings(command: &mut Command) -> Result<(Vec<u8>, String), GitError> {
    finished(command.stdin(Stdio::null()).output().map_err(GitError::NoCommand)?)
}

fn finished(output: Output) -> Result<(Vec<u8>, String), GitError> {
    let said = String::from_utf8_lossy(&output.stderr).trim().to_owned();
    if output.status.success() { Ok((output.stdout, said)) } else { Err(GitError::Refused(said)) }
}

pub fn index(mut git: Command) -> Result<Listing, GitError> {
    // Only `--debug` tells an intent to add from an empty file. Its indented lines follow each NUL.
    let printed = output(git.args(["ls-files", "-s", "-t", "--debug", "-z", "--full-name", "--", ":/"]))?;
    let mut listing = Listing::default();
    let mut rest = printed.as_slice();
    while let Some(end) = memchr::memchr(0, rest) {
        let (record, mut raw_flags) = (&rest[..end], 0);
        rest = &rest[end + 1..];
        while let Some(end) = memchr::memchr(b'\n', rest).filter(|_| rest.starts_with(b" ")) {
            let flags = std::str::from_utf8(&rest[..end]).ok().and_then(|line| line.split_once("flags: "));
            raw_flags = flags.and_then(|(_, hex)| u32::from_str_radix(hex, 16).ok()).unwrap_or(raw_flags);
            rest = &rest[end + 1..];
        }
        let ([tag, mode, id, stage], path) = fields(record)?;
        let flags = Flags {
            conflicted: stage != "0",
            intent_to_add: raw_flags & INTENT_TO_ADD != 0,
            outside_sparse_checkout: tag == "S",
        };
        add(&mut listing, path, mode, id, flags)?;
    }
    Ok(listing)
}

/// The same for an index whose entries have no flags, which is several times faster.
pub fn plain_index(mut git: Command) -> Result<Listing, GitError> {
    let mut child = git
        .args(["ls-files", "-s", "-z", "--full-name", "--", ":/"])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(GitError::NoCommand)?;
    let mut listing = Listing::default();
    let read =
        child.stdout.take().map(|printed| read_entries(BufReader::with_capacity(1 << 16, printed), &mut listing));
    match (child.wait().map_err(GitError::NoCommand)?.success(), read) {
        (true, Some(read)) => read.map(|()| listing),
        _ => Err(GitError::Refused("the index cannot be listed".into())),
    }
}

fn read_entries(mut printed: impl BufRead, listing: &mut Listing) -> Result<(), GitError> {
    let mut record = Vec::new();
    while printed.read_until(0, &mut record).map_err(GitError::NoCommand)? > 0 {
        let ([mode, id, stage], path) = fields(record.strip_suffix(&[0]).unwrap_or(&record))?;
        add(listing, path, mode, id, Flags { conflicted: stage != "0", ..Flags::default() })?;
        record.clear();
    }
    Ok(())
}

pub fn commit(mut git: Command, id: &str) -> Result<Listing, GitError> {
    let printed = output(git.args(["ls-tree", "-r", "-z", "--full-tree", id]))?;
    let mut listing = Listing::default();
    for record in printed.split(|byte| *byte == 0).filter(|record| !record.is_empty()) {
        let ([mode, _, id], path) = fields(record)?;
        add(&mut listing, path, mode, id, Flags::default())?;
    }
    Ok(listing)
}

/// Splits `a b c<TAB>path`.
fn fields<const N: usize>(record: &[u8]) -> Result<([&str; N], &[u8]), GitError> {
    let split = || {
        let tab = memchr::memchr(b'\t', record)?;
        let mut words = std::str::from_utf8(&record[..tab]).ok()?.split_ascii_whitespace();
        let fields: [&str; N] = std::array::from_fn(|_| words.next().unwrap_or(""));
        (!fields.contains(&"")).then(|| (fields, &record[tab + 1..]))
    };
    split().ok_or_else(|| unexpected(record))
}

fn add(listing: &mut Listing, path: &[u8], mode: &str, id: &str, flags: Flags) -> Result<(), GitError> {
    let (mode, id) = u32::from_str_radix(mode, 8).ok().zip(BlobId::from_hex(id)).ok_or_else(|| unexpected(path))?;
    listing.add(path, mode, id, flags);
    Ok(())
}

fn unexpected(record: &[u8]) -> GitError {
    GitError::Refused(format!("a listing that kg cannot read: {}", String::from_utf8_lossy(record)))
}

/// A running `git cat-file --batch`.
pub struct Batch {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Batch {
    pub fn start(mut git: Command) -> Option<Self> {
        git.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = git.spawn().ok()?;
        let replies = BufReader::new(child.stdout.take()?);
        Some(Self { child, replies })
    }

    /// After an error the process is out of step and must be dropped.
    pub fn blob(&mut self, id: BlobId) -> Result<Vec<u8>, ReadError> {
        let size = self.request(id).ok_or(ReadError::NoBlob)?;
        if size > limits::SOURCE_BYTES {
            return Err(ReadError::TooLarge);
        }
        let mut bytes = vec![0; size + 1];
        self.replies.read_exact(&mut bytes).map_err(|_| ReadError::NoBlob)?;
        bytes.pop();
        Ok(bytes)
    }

    fn request(&mut self, id: BlobId) -> Option<usize> {
        self.child.stdin.as_mut()?.write_all(format!("{}\n", id.hex()).as_bytes()).ok()?;
        let mut header = String::new();
        self.replies.read_line(&mut header).ok()?;
        header.split_whitespace().nth(2)?.parse().ok()
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
