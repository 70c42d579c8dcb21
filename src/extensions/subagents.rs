//! The files in the folders that agents search for subagents.

use std::sync::Arc;

use super::{Site, header, skills};
use crate::model::agent::Agent;
use crate::model::path;
use crate::syntax::markdown::Document;

pub struct Subagent {
    /// The agent that offers it.
    pub agent: Agent,
    /// The folder of subagents that it is seen in.
    pub folder: String,
    /// It lies in a subfolder of that.
    pub is_nested: bool,
    /// The fields without which it is not offered.
    pub required: &'static [&'static str],
    pub document: Arc<Document>,
}

impl Subagent {
    /// The name of its file, without `.md` or `.agent.md`.
    pub fn stem(&self) -> &str {
        path::stem(self.document.path()).trim_end_matches(".agent")
    }

    /// What others call it by.
    pub fn name(&self) -> &str {
        header::setting(&self.document, "name").unwrap_or(self.stem())
    }

    /// The folder that it is installed for.
    pub fn base(&self) -> &str {
        path::parent(path::parent(&self.folder))
    }
}

pub fn find(site: Site<'_>) -> Vec<Subagent> {
    let (snapshot, tree) = (&site.sources.snapshot, site.sources.tree());
    let mut found = Vec::new();
    for (agent, support) in site.agents() {
        let Some(subagents) = &support.subagents else { continue };
        for folder in skills::places(site, subagents.folder) {
            let Some(real) = snapshot.follow(&folder).filter(|real| !real.is_empty()) else { continue };
            let subagent = |file: &str| {
                let stored = snapshot.real_file(file).filter(|stored| !site.config.exclude.matches(stored))?;
                let document = site.sources.glance_at_markdown(&stored).ok()?;
                let (is_nested, required) = (path::parent(file) != real, subagents.required);
                Some(Subagent { agent, folder: folder.clone(), is_nested, required, document })
            };
            let files = tree.under(&real).map(|id| tree.path(id)).filter(|file| file.ends_with(".md"));
            found.extend(files.filter_map(subagent));
        }
    }
    found
}
