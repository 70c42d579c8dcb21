//! From each file that an agent loads, the chain of files that it imports.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::{Form, Import, Importer};
use crate::agents::reason::Reason;
use crate::agents::selection::{Candidate, Selection};
use crate::agents::{dialect, profile};
use crate::model::agent::Agent;
use crate::model::path;
use crate::model::pattern::Pattern;
use crate::sources::Sources;

/// An `@` token that an agent would try to import, or that its author hoped it would.
#[derive(Debug, Clone)]
pub struct Followed {
    pub agent: Agent,
    pub import: Arc<Import>,
    /// The tracked file that it names.
    pub file: Option<String>,
    /// Why that file is not loaded.
    pub refused: Option<Reason>,
    /// The hub or rule where the chain starts, and the folder that this speaks for.
    pub hub: Arc<str>,
    pub base: Arc<str>,
    /// The folder that the import is relative to.
    pub from: Arc<str>,
    /// It leads from a gating agent's hub through Markdown, by plain imports alone. Only then is a break an error.
    pub is_strict: bool,
    /// The position of each import on the way here, in its file.
    way: Vec<usize>,
}

pub struct Follower<'a> {
    sources: &'a Sources,
    selection: &'a Selection,
    importer: &'static Importer,
    /// By real path. Many hubs may import one file.
    found: HashMap<String, Vec<Arc<Import>>>,
    /// The files, each with its folder, whose failed imports were returned already.
    judged: HashSet<(String, Arc<str>, bool)>,
}

/// A file whose imports are yet to be followed.
struct Pending {
    real: String,
    named: String,
    way: Vec<usize>,
    is_strict: bool,
}

impl<'a> Follower<'a> {
    /// `None` for an agent that has no imports.
    pub fn new(sources: &'a Sources, selection: &'a Selection) -> Option<Self> {
        let importer = profile::of(selection.agent).importer.as_ref()?;
        Some(Self { sources, selection, importer, found: HashMap::new(), judged: HashSet::new() })
    }

    /// In the order of loading, and one hop past the agent's limit. A file is reached by its shortest way.
    pub fn chain(&mut self, start: &Candidate) -> Vec<Followed> {
        if !start.slot.follows_imports || start.skipped.is_some() || !start.document.text.content.contains('@') {
            return Vec::new();
        }
        let (agent, real) = (self.selection.agent, start.document.path());
        let (hub, base): (Arc<str>, Arc<str>) = (real.into(), start.base.as_str().into());
        let is_strict = profile::of(agent).is_gating && start.format().is_none() && dialect::of(&start.at).is_some();
        let mut seen = HashSet::from([real.to_owned()]);
        let mut pending =
            VecDeque::from([Pending { real: real.to_owned(), named: start.at.clone(), way: vec![], is_strict }]);
        let mut chain = Vec::new();
        while let Some(next) = pending.pop_front() {
            let from: Arc<str> =
                path::parent(if self.importer.starts_at_target { &next.real } else { &next.named }).into();
            let is_first_visit = self.judged.insert((next.real.clone(), from.clone(), next.is_strict));
            for (position, import) in self.imports_in(&next.real).into_iter().enumerate() {
                let step = Followed {
                    agent,
                    file: None,
                    refused: None,
                    hub: hub.clone(),
                    base: base.clone(),
                    from: from.clone(),
                    is_strict: next.is_strict && import.form == Form::Plain && path::is_markdown(&next.real),
                    way: [&next.way[..], &[position]].concat(),
                    import,
                };
                let targets = self.targets(&step);
                if targets.is_empty() && is_first_visit && step.way.len() <= self.importer.hops {
                    chain.push(step.clone());
                }
                for (named, real) in targets {
                    let refused = self.refusal(&step, &named, &real);
                    let is_hindered = step.import.obstacle.is_some();
                    if seen.contains(&real) || (!is_hindered && !seen.insert(real.clone())) {
                        continue;
                    }
                    // Users report that a glued `:` or `,` spoils an import in older versions.
                    let is_strict = step.is_strict && !step.import.written.ends_with([':', ',']);
                    if refused.is_none() {
                        pending.push_back(Pending { real: real.clone(), named, way: step.way.clone(), is_strict });
                    }
                    chain.push(Followed { file: Some(real), refused, is_strict, ..step.clone() });
                }
            }
        }
        chain.sort_by(|a, b| a.way.cmp(&b.way));
        chain
    }

    fn imports_in(&mut self, file: &str) -> Vec<Arc<Import>> {
        let (sources, find) = (self.sources, self.importer.find);
        let read = || {
            let text = sources.glance(file).ok().filter(|text| text.content.contains('@'))?;
            Some(find(&*sources.parse_once(text).ok()?).into_iter().map(Arc::new).collect())
        };
        self.found.entry(file.to_owned()).or_insert_with(|| read().unwrap_or_default()).clone()
    }

    /// Each file that the import names: its path as named, and its real one.
    fn targets(&self, step: &Followed) -> Vec<(String, String)> {
        let written = &step.import.path;
        let Some(named) = path::join(&step.from, written).filter(|_| !written.starts_with(['/', '~'])) else {
            return Vec::new();
        };
        let tree = self.sources.tree();
        let names = match self.importer.expands_globs && written.contains('*') {
            true => Pattern::new(&named)
                .unwrap_or_default()
                .files(tree)
                .iter()
                .map(|id| tree.path(*id).to_owned())
                .collect(),
            false => vec![named],
        };
        names
            .into_iter()
            .filter_map(|named| self.sources.snapshot.real_file(&named).map(|real| (named, real)))
            .collect()
    }

    fn refusal(&self, step: &Followed, named: &str, real: &str) -> Option<Reason> {
        let excludes = &self.selection.tuning.excludes;
        if let Some(obstacle) = step.import.obstacle {
            return Some(Reason::Import(obstacle));
        }
        if excludes.matches(named) || excludes.matches(real) {
            return Some(Reason::Excluded);
        }
        if step.way.len() > self.importer.hops {
            return Some(Reason::TooDeep(self.importer.hops));
        }
        let Ok(text) = self.sources.glance(real) else { return Some(Reason::NotText) };
        if !self.importer.takes_ending_of(named) {
            return Some(Reason::Ending);
        }
        profile::of(step.agent).largest_file.filter(|largest| text.stored_bytes > *largest).map(Reason::TooLarge)
    }
}
