//! Files of the working tree.

use std::io::Read;
use std::path::Path;

use sha1::{Digest, Sha1};

use super::listing::BlobId;
use super::snapshot::ReadError;
use crate::model::limits;

/// What git would store for `path`, filters aside. Nothing outside `root` is read.
pub fn read(root: &Path, path: &str) -> Result<Vec<u8>, ReadError> {
    let failed = |error: std::io::Error| ReadError::Disk(error.to_string());
    let file = root.join(path);
    let found = std::fs::symlink_metadata(&file).map_err(failed)?;
    if found.is_symlink() {
        return Ok(std::fs::read_link(file).map_err(failed)?.to_string_lossy().replace('\\', "/").into_bytes());
    }
    if found.len() > limits::SOURCE_BYTES as u64 {
        return Err(ReadError::TooLarge);
    }
    // A tracked folder may have been replaced on disk by a link to somewhere else.
    if !file.canonicalize().map_err(failed)?.starts_with(root.canonicalize().map_err(failed)?) {
        return Err(ReadError::BrokenLink);
    }
    std::fs::read(file).map_err(failed)
}

/// The bytes of `file`, if it is a plain file whose id in git would be `blob`.
pub fn read_if_stored_as(file: &Path, blob: BlobId) -> Option<Vec<u8>> {
    let size = std::fs::symlink_metadata(file).ok().filter(|found| found.is_file())?.len();
    let mut bytes = vec![0; usize::try_from(size).ok().filter(|size| *size <= limits::SOURCE_BYTES)?];
    std::fs::File::open(file).ok()?.read_exact(&mut bytes).ok()?;
    let id = Sha1::new().chain_update(format!("blob {size}\0")).chain_update(&bytes).finalize();
    (id.as_slice() == blob.as_bytes()).then_some(bytes)
}
