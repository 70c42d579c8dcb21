//! What each agent in use loads, cuts and skips, for the page.

use serde::Serialize;

use super::matchers::Occasion;
use crate::analysis::Analysis;
use crate::loading::loads::Load;
use crate::loading::weight::Scales;
use crate::model::agent::Agent;

#[derive(Serialize)]
pub struct PageAgent<'a> {
    name: Agent,
    title: &'static str,
    /// In the order of loading.
    entries: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    file: &'a str,
    #[serde(flatten)]
    occasion: Occasion<'a>,
    why: String,
    skipped: Option<String>,
    is_cut: bool,
    tokens: usize,
}

impl<'a> PageAgent<'a> {
    pub fn all(analysis: &'a Analysis) -> Vec<Self> {
        let scales = Scales::new(&analysis.sources);
        let entry = |load: &'a Load| Entry {
            file: &load.file,
            occasion: Occasion::of(load),
            why: load.why(),
            skipped: load.skipped.as_ref().map(ToString::to_string),
            is_cut: load.cut.is_some(),
            tokens: if load.skipped.is_some() { 0 } else { scales.of(load).tokens },
        };
        let of = |agent: &Agent| Self {
            name: *agent,
            title: agent.title(),
            entries: analysis.loading.entries(*agent).iter().map(entry).collect(),
        };
        analysis.loading.in_use.iter().map(of).collect()
    }
}
