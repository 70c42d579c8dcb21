//! The tracked file for which an agent loads the most.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use super::loads::{Load, Loading, Step, Trigger};
use super::weight::Scales;
use crate::agents::glob;
use crate::model::agent::Agent;
use crate::model::path;
use crate::model::tree::{FileId, Tree};

pub struct Peak<'a> {
    pub file: &'a str,
    /// The deepest folder whose hub takes part, or the file's own where a scope does.
    pub folder: &'a str,
    pub steps: Vec<Step<'a>>,
}

/// `None` where no tracked file brings more than the agent always loads.
pub fn worst<'a>(loading: &'a Loading, scales: &Scales<'_>, tree: &'a Tree, agent: Agent) -> Option<Peak<'a>> {
    let mut by_document: HashMap<&str, Vec<&Load>> = HashMap::new();
    for load in loading.loads_of(agent) {
        by_document.entry(&load.file).or_default().push(load);
    }
    for step in loading.at_launch(agent).into_iter().filter(Step::is_taken) {
        by_document.remove(&*step.load.file);
    }
    if by_document.is_empty() {
        return None;
    }
    // How each file's tokens differ from those of the file before it, so that a folder costs two entries.
    let mut rises = vec![0_isize; tree.len() + 1];
    for loads in by_document.values() {
        for (files, load) in first_to_reach(loads, tree) {
            let tokens = scales.of(load).tokens.cast_signed();
            rises[files.start as usize] += tokens;
            rises[files.end as usize] -= tokens;
        }
    }
    let totals = rises.iter().scan(0, |total, rise| {
        *total += rise;
        Some(*total)
    });
    // Among equals, an ordinary file is a better example than an agent's own.
    let is_ordinary = |file: &str| !glob::has_dot_name(file) && !path::is_markdown(file);
    let burdened = totals.zip(tree.paths()).filter(|(tokens, _)| *tokens > 0);
    let (_, file) = burdened.max_by_key(|(tokens, file)| (*tokens, is_ordinary(file), Reverse(*file)))?;
    let steps = loading.for_path(agent, file);
    let reach = |step: &Step<'a>| match &step.load.trigger {
        Trigger::Under(folder) => folder.as_str(),
        Trigger::Matching(_) => path::parent(file),
    };
    let folder = steps.iter().filter(|step| step.is_taken()).map(reach).max_by_key(|folder| folder.len())?;
    Some(Peak { file, folder, steps })
}

/// A document is loaded once, however many ways lead to it, so no two of these ranges overlap.
fn first_to_reach<'a>(loads: &[&'a Load], tree: &Tree) -> Vec<(Range<FileId>, &'a Load)> {
    let mut reached: Vec<_> =
        loads.iter().flat_map(|load| load.files(tree).into_iter().map(|files| (files, *load))).collect();
    reached.sort_by_key(|(files, _)| files.start);
    let mut end = 0;
    reached.retain_mut(|(files, _)| {
        files.start = files.start.max(end);
        end = end.max(files.end);
        files.start < files.end
    });
    reached
}
