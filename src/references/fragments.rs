//! Links to headings that are not there.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::anchors::{self, Anchors};
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::model::place::Place;
use crate::sources::Sources;
use crate::syntax::markdown::Outline;

/// The `#heading` of a link.
#[derive(Debug)]
pub struct Fragment {
    pub anchor: String,
    pub written: String,
    pub place: Place,
    pub used_at: Option<Place>,
}

/// Links to headings, by the file that they lead to, so that each file is read once.
#[derive(Debug, Default)]
pub struct Fragments(BTreeMap<String, Target>);

#[derive(Debug, Default)]
struct Target {
    /// Known already if the file links to itself.
    anchors: Option<Anchors>,
    fragments: Vec<Fragment>,
}

impl Fragments {
    pub fn add(&mut self, from: &Outline, file: &str, fragment: Fragment) {
        let target = self.0.entry(file.to_owned()).or_default();
        if file == from.path() {
            target.anchors.get_or_insert_with(|| Anchors::of(from));
        }
        target.fragments.push(fragment);
    }

    pub fn merge(&mut self, other: Self) {
        for (file, Target { anchors, fragments }) in other.0 {
            let target = self.0.entry(file).or_default();
            target.anchors = target.anchors.take().or(anchors);
            target.fragments.extend(fragments);
        }
    }

    pub fn judge(self, sources: &Sources) -> Vec<Finding> {
        self.0
            .into_par_iter()
            .flat_map_iter(|(file, target)| target.judge(sources, &file).unwrap_or_default())
            .collect()
    }
}

impl Target {
    /// `None` if the file's headings cannot be known.
    fn judge(mut self, sources: &Sources, file: &str) -> Option<Vec<Finding>> {
        let text = LazyCell::new(|| sources.glance(file).ok());
        let anchors = self.anchors.or_else(|| {
            let document = sources.skim(text.clone()?).ok()?;
            (!document.is_blank()).then(|| Anchors::of(&document))
        })?;
        self.fragments.retain(|fragment| !anchors.has(&fragment.anchor));
        let is_certain = self.fragments.is_empty() || !anchors::are_open_ended(&text.as_ref()?.content);
        is_certain.then(|| self.fragments.into_iter().map(|fragment| finding(file, fragment, &anchors)).collect())
    }
}

fn finding(file: &str, Fragment { anchor, written, place, used_at }: Fragment, anchors: &Anchors) -> Finding {
    let help = anchors
        .nearest(&anchor)
        .map_or("link to a heading that is there".to_owned(), |near| format!("did you mean `#{near}`?"));
    let finding = Finding::new(Code::Dangling, &written, place, format!("`{file}` has no heading `#{anchor}`"))
        .prose()
        .used_at(used_at)
        .label("dead anchor")
        .help(help);
    Finding { cause: Some(format!("headings that `{file}` does not have")), ..finding }
}
