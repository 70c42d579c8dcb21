//! Writing a file so that a kill, a full disk or a second run leaves the old one whole.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

/// Replaces `file` with `contents` in one step, making its folder if need be.
pub fn write(file: &Path, contents: &[u8]) -> std::io::Result<()> {
    // A symlink, such as /dev/stdout, stays one: what it leads to is written.
    let target = file.is_symlink().then(|| file.canonicalize().ok()).flatten();
    write_with_mode(target.as_deref().unwrap_or(file), contents, 0o666)
}

/// As [`write`], with an error that names the file.
pub fn save(file: &Path, contents: &[u8]) -> anyhow::Result<()> {
    write(file, contents).with_context(|| format!("cannot write `{}`", file.display()))
}

/// As [`write`], but a symlink is itself replaced. `mode` is the Unix permission before the umask.
pub fn write_with_mode(file: &Path, contents: &[u8], mode: u32) -> std::io::Result<()> {
    // A device or pipe, such as /dev/stdout, is written to and never replaced.
    if file.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return std::fs::write(file, contents);
    }
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".kg-write-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    #[cfg(not(unix))]
    let _ = mode;
    let mut temporary = builder.tempfile_in(folder)?;
    temporary.as_file_mut().write_all(contents)?;
    temporary.as_file().sync_all()?;
    temporary.persist(file).map(drop).map_err(|refused| refused.error)
}
