//! The tracked paths of one snapshot, sorted by bytes.

use std::ops::Range;
use std::sync::OnceLock;

use super::path;

/// An entry's position in the tree. Ids sort as their paths do.
pub type FileId = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Symlink,
    Submodule,
}

#[derive(Debug, Default, Clone)]
pub struct Tree {
    /// Every path, end to end: a million paths cost one allocation.
    paths: String,
    ends: Vec<usize>,
    kinds: Vec<EntryKind>,
    /// The few symlinks and submodules: the entries that a path can run through.
    portals: Vec<FileId>,
    /// (hash of a file's or folder's name, first entry at or below it, length of its path), sorted.
    names: OnceLock<Vec<(u32, FileId, u32)>>,
}

impl Tree {
    /// Appends an entry. The caller supplies paths in byte order.
    pub fn push(&mut self, path: &str, kind: EntryKind) {
        if kind != EntryKind::File {
            self.portals.push(self.ids().end);
        }
        self.paths.push_str(path);
        self.ends.push(self.paths.len());
        self.kinds.push(kind);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn ids(&self) -> Range<FileId> {
        0..self.ends.len() as FileId
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.ids().map(|id| self.path(id))
    }

    #[inline]
    pub fn path(&self, id: FileId) -> &str {
        let id = id as usize;
        let start = id.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.paths[start..self.ends[id]]
    }

    pub fn kind(&self, id: FileId) -> EntryKind {
        self.kinds[id as usize]
    }

    pub fn find(&self, path: &str) -> Option<FileId> {
        self.first_from(path).filter(|id| self.path(*id) == path)
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.find(path).is_some()
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        self.first_from(folder).is_some_and(|first| self.has_folder_from(first, folder))
    }

    /// The highest folder above `missing` that is not there either.
    pub fn lost_folder_above<'a>(&self, missing: &'a str) -> Option<&'a str> {
        path::ancestors(missing).take_while(|folder| !folder.is_empty() && !self.has_folder(folder)).last()
    }

    /// Whether `path` is a tracked file or a folder that holds one.
    pub fn has(&self, path: &str) -> bool {
        self.first_from(path).is_some_and(|first| self.path(first) == path || self.has_folder_from(first, path))
    }

    /// `first` is the first entry that does not sort before `folder`.
    fn has_folder_from(&self, first: FileId, folder: &str) -> bool {
        // `folder.rs` sorts between `folder` and what it holds.
        path::is_under(self.path(first), folder)
            || (self.path(first).starts_with(folder) && !self.under(folder).is_empty())
    }

    fn first_from(&self, path: &str) -> Option<FileId> {
        // Most steps are decided by the first byte, without a call to compare the rest.
        let is_reached =
            |entry: &str| entry.bytes().next().cmp(&path.bytes().next()).then_with(|| entry.cmp(path)).is_ge();
        Some(self.first_in(self.ids(), is_reached)).filter(|id| self.ids().contains(id))
    }

    /// The entries whose path starts with `prefix`.
    pub fn with_prefix(&self, prefix: &str) -> Range<FileId> {
        let start = self.first_in(self.ids(), |entry| entry >= prefix);
        start..self.first_in(start..self.ids().end, |entry| !entry.starts_with(prefix))
    }

    /// The entries at any depth below `folder`.
    pub fn under(&self, folder: &str) -> Range<FileId> {
        if folder.is_empty() { self.ids() } else { self.with_prefix(&format!("{folder}/")) }
    }

    /// The paths of the files and folders directly in `folder`.
    pub fn children(&self, folder: &str) -> Vec<&str> {
        let mut children = Vec::new();
        let mut rest = self.under(folder);
        let skip = if folder.is_empty() { 0 } else { folder.len() + 1 };
        while !rest.is_empty() {
            let entry = self.path(rest.start);
            match entry[skip..].find('/') {
                Some(slash) => {
                    children.push(&entry[..skip + slash]);
                    rest.start = self.with_prefix(&entry[..=skip + slash]).end;
                }
                None => {
                    children.push(entry);
                    rest.start += 1;
                }
            }
        }
        children
    }

    pub fn has_submodules(&self) -> bool {
        self.has_file(".gitmodules")
    }

    /// The submodule that is `path` or holds it. What lies beneath one is unknown, not absent.
    pub fn submodule_over(&self, path: &str) -> Option<FileId> {
        self.portal_over(path).filter(|id| self.kind(*id) == EntryKind::Submodule)
    }

    /// The symlink or submodule that is `path` or a folder above it.
    pub fn portal_over(&self, path: &str) -> Option<FileId> {
        let portal_at = |part: &str| {
            self.portals.binary_search_by(|id| self.path(*id).cmp(part)).ok().map(|found| self.portals[found])
        };
        std::iter::once(path).chain(path::ancestors(path)).take_while(|_| !self.portals.is_empty()).find_map(portal_at)
    }

    pub fn has_portal_under(&self, folder: &str) -> bool {
        let within = self.under(folder);
        self.portals.get(self.portals.partition_point(|id| *id < within.start)).is_some_and(|id| within.contains(id))
    }

    /// The paths of the files and folders called `name`, in any ASCII letter case.
    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.named_among(name, self.ids())
    }

    /// The files and folders at `path`, in any ASCII letter case. They are found by its rarest name.
    pub fn in_any_case<'a>(&'a self, path: &str) -> impl Iterator<Item = &'a str> {
        let heads = std::iter::once(path).chain(path::ancestors(path).filter(|head| !head.is_empty()));
        let head = heads.min_by_key(|head| self.names_among(path::file_name(head), self.ids()).len()).unwrap_or(path);
        let starts = self.named(path::file_name(head)).filter(move |found| found.eq_ignore_ascii_case(head));
        let wholes = starts.flat_map(move |start| self.named_among(path::file_name(path), self.with_prefix(start)));
        let mut found: Vec<&str> = wholes.filter(|found| found.eq_ignore_ascii_case(path)).collect();
        found.dedup();
        found.into_iter()
    }

    fn named_among<'a>(&'a self, name: &str, ids: Range<FileId>) -> impl Iterator<Item = &'a str> {
        self.names_among(name, ids)
            .iter()
            .map(|(_, id, length)| &self.path(*id)[..*length as usize])
            .filter(move |found| path::file_name(found).eq_ignore_ascii_case(name))
    }

    fn names_among(&self, name: &str, ids: Range<FileId>) -> &[(u32, FileId, u32)] {
        let (names, wanted) = (self.index_names(), name_hash(name));
        let from = |first: FileId| names.partition_point(|(hash, id, _)| (*hash, *id) < (wanted, first));
        &names[from(ids.start)..from(ids.end)]
    }

    /// The files and folders whose path ends in `suffix`, at a folder boundary.
    pub fn ending_in<'a>(&'a self, suffix: &str) -> impl Iterator<Item = &'a str> {
        self.ending_under(suffix, "")
    }

    /// Those of them below `folder`. They are found by the rarest part of `suffix`, since thousands may share its name.
    pub fn ending_under<'a>(&'a self, suffix: &str, folder: &str) -> impl Iterator<Item = &'a str> {
        let ids = self.under(folder);
        let heads = std::iter::once(suffix).chain(path::ancestors(suffix).filter(|head| !head.is_empty()));
        let head =
            heads.min_by_key(|head| self.names_among(path::file_name(head), ids.clone()).len()).unwrap_or(suffix);
        let found = self.named_among(path::file_name(head), ids).filter(move |found| path::has_suffix(found, head));
        let whole = found.filter_map(move |found| {
            if head.len() == suffix.len() {
                return Some(found);
            }
            let whole = [found, &suffix[head.len()..]].concat();
            let first = self.find(&whole).or_else(|| self.under(&whole).next())?;
            Some(&self.path(first)[..whole.len()])
        });
        whole.filter(move |found| path::is_under(found, folder))
    }

    /// The files and folders of its folder that sort next to `path`, up to `reach` on each side.
    pub fn beside(&self, path: &str, reach: usize) -> Vec<&str> {
        let within = self.under(path::parent(path));
        let start = self.first_in(within.clone(), |entry| entry >= path);
        let skip = path.len() - path::file_name(path).len();
        let child = |id: FileId| {
            let entry = self.path(id);
            entry[skip..]
                .find('/')
                .map_or((entry, id..id + 1), |slash| (&entry[..skip + slash], self.under(&entry[..skip + slash])))
        };
        let at = |id: Option<FileId>| id.filter(|id| within.contains(id)).map(child);
        let before = std::iter::successors(at(start.checked_sub(1)), |(_, ids)| at(ids.start.checked_sub(1)));
        let after = std::iter::successors(at(Some(start)), |(_, ids)| at(Some(ids.end)));
        before.take(reach).chain(after.take(reach)).map(|(child, _)| child).collect()
    }

    /// Built on first use. A caller with a core to spare can ask for it early.
    pub fn index_names(&self) -> &[(u32, FileId, u32)] {
        self.names.get_or_init(|| self.sorted_names())
    }

    fn sorted_names(&self) -> Vec<(u32, FileId, u32)> {
        let mut names = Vec::with_capacity(self.len() + self.len() / 4);
        let mut previous = "";
        for id in self.ids() {
            let entry = self.path(id);
            names.push((name_hash(path::file_name(entry)), id, entry.len() as u32));
            for folder in path::ancestors(entry).take_while(|folder| !path::is_under(previous, folder)) {
                names.push((name_hash(path::file_name(folder)), id, folder.len() as u32));
            }
            previous = entry;
        }
        names.sort_unstable();
        names
    }

    fn first_in(&self, mut range: Range<FileId>, reached: impl Fn(&str) -> bool) -> FileId {
        while !range.is_empty() {
            let middle = range.start + (range.end - range.start) / 2;
            if reached(self.path(middle)) { range.end = middle } else { range.start = middle + 1 }
        }
        range.start
    }
}

fn name_hash(name: &str) -> u32 {
    super::finding::fnv(name.bytes().map(|byte| byte.to_ascii_lowercase())) as u32
}
