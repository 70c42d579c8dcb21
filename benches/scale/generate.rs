//! Writes a shape straight into git's object store, since a million real files would take minutes.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::measure::{command, output};
use crate::shape::{Shape, source_path};

/// Above this, only the files that kg reads are put on disk. Both sizes of a series must stay below it, since to
/// `--worktree` a file that is not on disk is deleted.
const MOST_FILES_ON_DISK: usize = 250_000;
const COMMIT: &[u8] = b"commit refs/heads/main\ncommitter kg <kg@example.invalid> 0 +0000\ndata 0\n";

/// Makes a repository in `folder`, with its commits and its index. Returns whether every file is on disk.
pub fn repository(shape: &Shape, folder: &Path) -> Result<bool> {
    ensure!(!folder.exists(), "`{}` exists; remove it, or give --keep another folder", folder.display());
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make `{}`", folder.display()))?;
    output(command("git", folder).args(["init", "--quiet", "--initial-branch=main"]))?;
    import(shape, folder)?;
    output(command("git", folder).args(["read-tree", "main"]))?;

    let is_checked_out = shape.files <= MOST_FILES_ON_DISK;
    if is_checked_out {
        output(command("git", folder).args(["checkout-index", "--all", "--index"]))?;
    } else {
        let documents = shape.documents().map(|(path, _)| path);
        output(command("git", folder).args(["checkout-index", "--index", "--"]).args(documents))?;
    }
    Ok(is_checked_out)
}

fn import(shape: &Shape, folder: &Path) -> Result<()> {
    let mut git = command("git", folder).args(["fast-import", "--quiet"]).stdin(Stdio::piped()).spawn()?;
    let mut stream = BufWriter::new(git.stdin.take().context("git fast-import has no input")?);
    let source = "export {};\n";
    write!(stream, "blob\nmark :1\ndata {}\n{source}\n", source.len())?;
    stream.write_all(COMMIT)?;
    for (path, text) in shape.documents() {
        change(&mut stream, &path, Some(&text))?;
    }
    for file in 0..shape.files {
        writeln!(stream, "M 100644 :1 {}", source_path(file))?;
    }
    for commit in &shape.later {
        stream.write_all(COMMIT)?;
        commit.iter().try_for_each(|(path, text)| change(&mut stream, path, text.as_deref()))?;
    }
    stream.flush()?;
    drop(stream);
    ensure!(git.wait()?.success(), "git fast-import failed");
    Ok(())
}

fn change(stream: &mut impl Write, path: &str, text: Option<&str>) -> std::io::Result<()> {
    match text {
        Some(text) => write!(stream, "M 100644 inline {path}\ndata {}\n{text}\n", text.len()),
        None => writeln!(stream, "D {path}"),
    }
}
