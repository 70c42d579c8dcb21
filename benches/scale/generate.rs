//! Writes a shape straight into git's object store, since a million real files would take minutes.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::measure::{command, output};
use crate::shape::{Shape, source_path};

/// Above this, only the files that kg reads are put on disk.
const MOST_FILES_ON_DISK: usize = 10_000;

/// Makes a repository in `folder`, with one commit and its index. Returns whether every file is on disk.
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
    write!(stream, "commit refs/heads/main\ncommitter kg <kg@example.invalid> 0 +0000\ndata 0\n")?;
    for (path, text) in shape.documents() {
        write!(stream, "M 100644 inline {path}\ndata {}\n{text}\n", text.len())?;
    }
    for file in 0..shape.files {
        writeln!(stream, "M 100644 :1 {}", source_path(file))?;
    }
    stream.flush()?;
    drop(stream);
    ensure!(git.wait()?.success(), "git fast-import failed");
    Ok(())
}
