//! The finding for a path or link that leads nowhere.

use rayon::prelude::*;

use super::{dead_link, stale_path};
use crate::model::code::DANGLING;
use crate::model::finding::Finding;
use crate::model::path;
use crate::references::grouping;
use crate::references::unresolved::Unresolved;
use crate::rule::Context;

pub(super) fn findings<'a>(context: &Context<'_>, unresolved: impl Iterator<Item = &'a Unresolved>) -> Vec<Finding> {
    let locator = context.inventory.locator(context.sources);
    let unresolved: Vec<&Unresolved> = unresolved.collect();
    unresolved.into_par_iter().filter(|it| it.is_broken(&locator)).map(|it| finding(context, it)).collect()
}

/// Enough of the finding to tell its id, and whether an allowance is meant for it.
pub fn outline(Unresolved { reference, .. }: &Unresolved) -> Finding {
    let rule = if reference.form.is_link() { &dead_link::RULE } else { &stale_path::RULE };
    let finding = Finding::new(DANGLING, &reference.written, reference.place.clone(), "");
    Finding { kind: rule.about.kind, ..finding.prose().used_at(reference.used_at.clone()) }
}

pub fn finding(context: &Context<'_>, unresolved: &Unresolved) -> Finding {
    let Unresolved { reference, missing, meant, .. } = unresolved;
    let (message, label, remedy) = if reference.form.is_link() {
        (format!("this link leads to `{missing}`, which does not exist"), "dead link", "correct the link, or remove it")
    } else {
        let fault =
            if unresolved.differs_in_case { "differs in letter case from the tracked file" } else { "does not exist" };
        (format!("`{}` {fault}", reference.path), "named here", "correct the path, or remove the reference")
    };
    let start = if reference.form.is_link() { path::parent(&reference.place.file) } else { "" };
    let help =
        meant.as_ref().map_or(remedy.to_owned(), |meant| format!("did you mean `{}`?", path::relative(start, meant)));
    let cause = unresolved
        .lost_folder(context.sources.tree())
        .map_or_else(|| format!("`{missing}` does not exist"), grouping::cause);
    Finding { message, cause: Some(cause), ..outline(unresolved).label(label).help(help) }
}
