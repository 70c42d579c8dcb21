//! The edits that keep the instructions true when the editor renames files, spelt as `kg fix` would spell them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use lsp_types::{FileRename, WorkspaceEdit};

use super::edits::Changes;
use super::pointer::{self, Pointer};
use super::uri;
use super::workspace::{Workspace, real_entry};
use crate::analysis::Analysis;
use crate::model::fix::Edit;
use crate::model::path;
use crate::model::tree::Tree;
use crate::references::mending::spelling::{Manner, Spelling};
use crate::references::mending::spelling_at;
use crate::syntax::text::Text;

/// From each old path to its new one. A folder takes all that is in it along.
struct Moves(HashMap<String, String>);

impl Moves {
    fn apply(&self, old: &str) -> String {
        let mut starts = std::iter::once(old).chain(path::ancestors(old));
        let moved = starts.find_map(|start| Some(format!("{}{}", self.0.get(start)?, &old[start.len()..])));
        moved.unwrap_or_else(|| old.to_owned())
    }

    fn apply_to_all(&self, before: &Tree) -> Tree {
        let entries: BTreeMap<_, _> = before.ids().map(|id| (self.apply(before.path(id)), before.kind(id))).collect();
        let mut after = Tree::default();
        entries.into_iter().for_each(|(file, kind)| after.push(&file, kind));
        after
    }
}

/// The editor applies them before it renames, so they are addressed to the old names.
pub fn edits(workspace: &mut Workspace, renames: &[FileRename]) -> Option<WorkspaceEdit> {
    let on_disk = |written: &str| Some(real_entry(&uri::to_path(&written.parse().ok()?)?));
    let view = workspace.afresh(&on_disk(&renames.first()?.old_uri)?)?;
    let name = |written: &str| view.project.name_of(&on_disk(written)?).filter(|name| !name.is_empty());
    let moves = Moves(renames.iter().filter_map(|it| Some((name(&it.old_uri)?, name(&it.new_uri)?))).collect());
    let analysis = view.analysis()?;
    let renaming = Renaming { analysis, after: moves.apply_to_all(analysis.sources.tree()), moves };

    let mut by_file: BTreeMap<String, Vec<Pointer>> = BTreeMap::new();
    let in_text = documents(analysis).into_iter().flat_map(|file| pointer::in_text(analysis, file));
    for pointer in pointer::stated(analysis).chain(in_text).filter(|pointer| !pointer.is_doubtful) {
        by_file.entry(pointer.place.file.to_string()).or_default().push(pointer);
    }
    let mut changes = Changes::default();
    for (file, pointers) in by_file {
        let Some(text) = analysis.text_of(&file) else { continue };
        // A text that was never stored has the same offsets as stored and as decoded.
        let moved = Text::new(&renaming.moves.apply(&file), text.content.clone());
        for edit in pointers.iter().filter_map(|pointer| renaming.respell(&moved, pointer)).flatten() {
            changes.replace(&file, edit.start..edit.end, edit.new);
        }
    }
    changes.leave_generated_lines(analysis);
    changes.into_edit(&view)
}

/// The documents whose references kg checks.
fn documents(analysis: &Analysis) -> BTreeSet<&str> {
    let pointed_to = analysis.graph.nodes().filter(|node| node.kind() == "doc").filter_map(|it| it.path.as_deref());
    let configured = analysis.sources.tree().paths().filter(|file| analysis.config.docs.matches(file));
    let all = analysis.inventory.members.keys().map(String::as_str).chain(pointed_to).chain(configured);
    all.filter(|file| !analysis.config.exclude.matches(file)).collect()
}

struct Renaming<'a> {
    analysis: &'a Analysis,
    moves: Moves,
    after: Tree,
}

impl Renaming<'_> {
    /// `None` if what is written stays true. `text` is the pointer's document, under its new name.
    fn respell(&self, text: &Text, pointer: &Pointer) -> Option<Vec<Edit>> {
        let mut spelling = match &pointer.reference {
            Some(reference) => Spelling::of(text, reference),
            None => spelling_at(&self.analysis.context(), text, &pointer.place, &pointer.written),
        }?;
        let (old_home, new_home) = (path::parent(&pointer.place.file), path::parent(&text.path));
        let is_relative =
            matches!(spelling.manner, Manner::Link(_) | Manner::Import) || spelling.path.starts_with("../");
        // A plain path in a document at the root is meant from the root, wherever the document goes.
        let follows_document = !spelling.path.starts_with('/') && (is_relative || !old_home.is_empty());
        let moved_base = |base: &str| {
            if base == old_home && follows_document { new_home.to_owned() } else { self.moves.apply(base) }
        };

        let (leads_to, should_lead_to) = match self.start(pointer, &spelling) {
            Some((base, named, ending)) => {
                let leads_to = path::join(&moved_base(base), &spelling.path).unwrap_or_else(|| named.clone());
                (leads_to + ending, self.moves.apply(&(named + ending)))
            }
            None => {
                let now = self.moves.apply(&pointer.target);
                let still_ends_so = !spelling.is_exact && path::has_suffix(&now, spelling.path.trim_matches('/'));
                (if still_ends_so { now.clone() } else { pointer.target.clone() }, now)
            }
        };
        if leads_to == should_lead_to {
            return None;
        }
        if pointer.reference.is_some() {
            spelling.bases = spelling.bases.iter().map(|base| moved_base(base)).chain([String::new()]).collect();
        }
        Some(spelling.respell(&self.after, &leads_to, &should_lead_to)?.edits)
    }

    /// The folder that a pointer starts from, the path that it names there before any symlink is followed, and the
    /// `.md` that a site's link leaves out. `None` for a short form, which is just the end of a path.
    fn start<'p>(&self, pointer: &'p Pointer, spelling: &'p Spelling) -> Option<(&'p str, String, &'p str)> {
        let own = Some(path::parent(&pointer.place.file)).filter(|_| pointer.reference.is_none());
        let bases = spelling.bases.iter().map(String::as_str).chain(own);
        bases.filter(|base| base.is_empty() || !spelling.path.starts_with('/')).find_map(|base| {
            let named = path::join(base, &spelling.path)?;
            if self.analysis.sources.snapshot.follow(&named)? == pointer.target {
                return Some((base, named, ""));
            }
            let ending = pointer.target.strip_prefix(&named).filter(|rest| rest.starts_with('.'))?;
            Some((base, named, ending))
        })
    }
}
