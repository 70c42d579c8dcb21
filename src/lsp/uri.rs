//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// What no URI's path may hold. Some editors send it all the same, as in `app/[id]/AGENTS.md`.
const ILLEGAL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');
const ESCAPED: &AsciiSet = &ILLEGAL.add(b'%').add(b'#').add(b'?');
const URI_FIELDS: [&str; 4] = ["uri", "rootUri", "oldUri", "newUri"];

/// A message's parameters, whose URIs need not be well formed.
pub fn parse_params<T: DeserializeOwned>(mut params: Value) -> serde_json::Result<T> {
    escape_uris(&mut params);
    serde_json::from_value(params)
}

fn escape_uris(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(escape_uris),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, field)| match field {
            Value::String(uri) if URI_FIELDS.contains(&name.as_str()) => {
                *uri = percent_encode(uri.as_bytes(), ILLEGAL).to_string();
            }
            _ => escape_uris(field),
        }),
        _ => {}
    }
}

/// `None` for a buffer that is no file.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.as_str().strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost/").map_or(rest, |path| &rest[rest.len() - path.len() - 1..]);
    let rest = rest.strip_prefix("//").filter(|path| path.starts_with('/')).unwrap_or(rest);
    let bytes: Vec<u8> = percent_decode_str(rest).collect();
    #[cfg(unix)]
    let path = PathBuf::from(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes));
    // `/c:/a` is `c:/a`, and `//server/share` stays as it is.
    #[cfg(not(unix))]
    let path = PathBuf::from(String::from_utf8_lossy(&bytes[usize::from(bytes.get(2) == Some(&b':'))..]).as_ref());
    path.is_absolute().then_some(path)
}

pub fn of_path(path: &Path) -> Option<Uri> {
    let slashed = cfg!(windows).then(|| path.to_string_lossy().trim_start_matches(r"\\?\").replace('\\', "/"));
    let bytes = slashed.as_ref().map_or(path.as_os_str().as_encoded_bytes(), String::as_bytes);
    let start = match bytes {
        [b'/', b'/', ..] => "",
        [b'/', ..] => "//",
        _ => "///",
    };
    format!("file:{start}{}", percent_encode(bytes, ESCAPED)).parse().ok()
}

/// `path` with no symlink in it, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let resolved = |start: &Path| {
        let mut real = start.canonicalize().ok()?;
        real.extend(path.strip_prefix(start).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn any_name_survives_the_round_trip() {
        for path in ["/a b/#1?.md", "/app/[id]/100%.md", "/文档/é.md"] {
            assert_eq!(to_path(&of_path(Path::new(path)).unwrap()).unwrap(), Path::new(path));
        }
    }

    #[test]
    fn each_spelling_of_a_local_file_is_understood() {
        let path = |uri: &str| to_path(&uri.parse().unwrap());
        for uri in ["file:///a/b.md", "file:/a/b.md", "file://localhost/a/b.md"] {
            assert_eq!(path(uri), Some("/a/b.md".into()));
        }
        assert_eq!(path("untitled:Untitled-1"), None);
    }
}
