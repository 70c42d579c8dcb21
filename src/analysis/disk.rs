//! The few facts that come from the working tree. None enters a baseline or a golden.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use crate::agents::dialect;
use crate::config::{self, Config};
use crate::git::Origin;
use crate::model::code::DANGLING;
use crate::model::finding::{Band, Finding};
use crate::model::graph::Observation;
use crate::model::{Compiled, limits, path};
use crate::records::rules::missing_target;
use crate::sources::Sources;
use crate::store;
use crate::syntax::text::Text;

#[derive(Debug, Default)]
pub struct DiskFacts {
    /// Manifested files that are on this disk.
    pub present: BTreeSet<String>,
    /// Sources whose staged version was read, and differs from the one on disk.
    pub edited: Vec<String>,
    /// Sources that are staged, and missing from this disk.
    pub deleted: Vec<String>,
    /// Files that would be sources, or would mend a finding, once they are added.
    pub untracked: Vec<String>,
}

enum Change {
    Edited,
    Deleted,
}

pub(super) fn inspect(sources: &Sources, config: &Config, compiled: &Compiled, findings: &[Finding]) -> DiskFacts {
    let Some(root) = sources.snapshot.disk_root() else { return DiskFacts::default() };
    let manifested = compiled.graph.nodes().filter(|node| node.observation == Observation::Manifested);
    let present = manifested.filter_map(|node| node.path.clone()).filter(|path| is_file(root, path)).collect();
    let mut facts = DiskFacts { present, ..DiskFacts::default() };
    if sources.snapshot.origin != Origin::Index {
        return facts;
    }
    let read = sources.read_so_far();
    let changes: Vec<(&String, Change)> = read
        .iter()
        .filter(|(path, _)| !sources.snapshot.is_known_unedited(path))
        .filter_map(|(path, staged)| {
            Some((path, change(root, &sources.snapshot.checked_out_at(path)?, staged.as_ref().ok()?)?))
        })
        .collect();
    for (path, change) in changes {
        match change {
            Change::Edited => facts.edited.push(path.clone()),
            Change::Deleted => facts.deleted.push(path.clone()),
        }
    }
    facts.untracked = untracked(sources, config, compiled, findings, root);
    facts
}

fn is_file(root: &Path, path: &str) -> bool {
    store::inside(root, path).is_ok_and(|file| file.is_file())
}

fn change(root: &Path, file: &Path, staged: &Text) -> Option<Change> {
    let Ok(real) = store::inside(root, file) else { return Some(Change::Edited) };
    match std::fs::metadata(&real) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => None,
        Err(_) => std::fs::symlink_metadata(file).is_err().then_some(Change::Deleted),
        Ok(found) if !found.is_file() || found.len() > limits::SOURCE_BYTES as u64 => Some(Change::Edited),
        Ok(_) => {
            let bytes = std::fs::read(real).ok()?;
            let same = bytes == staged.content.as_bytes()
                || Text::decode("", bytes).is_ok_and(|text| text.content == staged.content);
            (!same).then_some(Change::Edited)
        }
    }
}

/// Looks only where sources live: walking the whole working tree would cost more than the check.
fn untracked(
    sources: &Sources,
    config: &Config,
    compiled: &Compiled,
    findings: &[Finding],
    root: &Path,
) -> Vec<String> {
    let notes = compiled.graph.nodes().filter(|node| node.kind() == "rule").filter_map(|node| node.path.as_deref());
    let note_folders: BTreeSet<&str> = notes.map(path::parent).filter(|folder| !folder.is_empty()).collect();
    let record_files = compiled.graph.nodes().filter_map(|node| node.place.as_ref()).map(|place| &*place.file);
    let record_kinds: BTreeSet<(&str, Option<&str>)> = record_files
        .map(|file| (path::parent(file), path::extension(file)))
        .filter(|(folder, _)| !folder.is_empty())
        .collect();
    let folders: BTreeSet<&str> = dialect::usual_folders()
        .chain(note_folders.iter().copied())
        .chain(record_kinds.iter().map(|(folder, _)| *folder))
        .collect();

    let listed = folders.into_iter().flat_map(|folder| files_in(root, folder));
    let would_be_sources = listed.chain(sources.snapshot.intents_to_add().map(str::to_owned)).filter(|file| {
        file == config::FILE_NAME
            || dialect::of(file).is_some()
            || (path::is_markdown(file) && note_folders.contains(path::parent(file)))
            || record_kinds.contains(&(path::parent(file), path::extension(file)))
    });
    let missing = findings
        .iter()
        .filter(|finding| finding.band == Band::Defect && matches!(finding.code, DANGLING | missing_target::CODE));
    let failed = compiled.extractors.iter().flat_map(|extractor| &extractor.faults).map(|fault| &*fault.place.file);
    let wanted = missing.map(|finding| finding.subject.as_str()).chain(failed).filter_map(|file| path::join("", file));
    let files: BTreeSet<String> =
        would_be_sources.chain(wanted).filter(|file| !sources.tree().has(file) && is_file(root, file)).collect();
    let is_real = |file: &String| {
        sources.snapshot.follow(file).as_ref() == Some(file) && sources.tree().submodule_over(file).is_none()
    };
    files
        .into_iter()
        .filter(|file| is_real(file) && !config.exclude.matches(file) && !sources.is_ignored(file))
        .collect()
}

fn files_in(root: &Path, folder: &str) -> Vec<String> {
    let entries = store::inside(root, folder).and_then(std::fs::read_dir).into_iter().flatten().flatten();
    entries.map(|entry| path::child(folder, &entry.file_name().to_string_lossy())).collect()
}

/// What to do when the snapshot holds no source.
pub(super) fn advice_when_empty(sources: &Sources) -> String {
    if let Some((file, hub)) =
        sources.tree().children("").into_iter().find_map(|file| Some((file, dialect::miscased_hub(file)?)))
    {
        return format!("agents look for `{hub}` in capitals: run `git mv {file} {hub}`");
    }
    let root = sources.snapshot.disk_root().filter(|_| sources.snapshot.origin == Origin::Index);
    let on_disk = root.into_iter().flat_map(|root| dialect::usual_folders().flat_map(|folder| files_in(root, folder)));
    let mut waiting: Vec<String> = on_disk
        .filter(|file| (file == config::FILE_NAME || dialect::of(file).is_some()) && !sources.tree().has_file(file))
        .collect();
    waiting.sort();
    if waiting.is_empty() {
        "add one, name your sources in kg.toml, or check plain Markdown with `kg check --all-docs`; `kg demo` shows a full layer".into()
    } else {
        format!("kg reads what is staged: run `git add {}`, or pass `--worktree`", waiting.join(" "))
    }
}
