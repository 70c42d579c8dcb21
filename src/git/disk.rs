//! Files of the working tree.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::listing::BlobId;
use super::snapshot::ReadError;
use crate::model::limits;
use crate::model::tree::EntryKind;

/// A path as git prints it. On Unix that need not be UTF-8.
pub fn path_of(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// What is at `file`, if git could track it. What cannot be looked at is taken for `staged`: it is unread, not gone.
pub fn kind_of(file: &Path, staged: EntryKind) -> Option<EntryKind> {
    match std::fs::symlink_metadata(file) {
        Ok(found) if found.is_symlink() => Some(EntryKind::Symlink),
        Ok(found) => found.is_file().then_some(EntryKind::File),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => None,
        Err(_) => Some(staged),
    }
}

/// What git would store for `file`, filters aside. Nothing outside `real_root` is read.
pub fn read(real_root: &Path, file: &Path) -> Result<Vec<u8>, ReadError> {
    let failed = |error: std::io::Error| ReadError::Disk(error.to_string());
    // A tracked folder may have been replaced on disk by a link to somewhere else.
    if !file.parent().unwrap_or(file).canonicalize().map_err(failed)?.starts_with(real_root) {
        return Err(ReadError::LeadsOutside);
    }
    let found = std::fs::symlink_metadata(file).map_err(failed)?;
    if found.is_symlink() {
        return Ok(std::fs::read_link(file).map_err(failed)?.to_string_lossy().replace('\\', "/").into_bytes());
    }
    if found.len() > limits::SOURCE_BYTES as u64 {
        return Err(ReadError::TooLarge);
    }
    std::fs::read(file).map_err(failed)
}

/// The bytes of `file`, if it is a plain file whose id in git would be `blob`.
pub fn read_if_stored_as(file: &Path, blob: BlobId) -> Option<Vec<u8>> {
    let size = std::fs::symlink_metadata(file).ok().filter(|found| found.is_file())?.len();
    let mut bytes = vec![0; usize::try_from(size).ok().filter(|size| *size <= limits::SOURCE_BYTES)?];
    std::fs::File::open(file).ok()?.read_exact(&mut bytes).ok()?;
    (BlobId::of(&bytes) == blob).then_some(bytes)
}
