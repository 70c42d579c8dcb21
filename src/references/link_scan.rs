//! Links to files that are not there.

use std::collections::HashSet;

use super::facts::{DeadLink, Destination, Mention, Missing};
use super::fragments::{Fragment, Fragments};
use crate::agents::dialect;
use crate::instructions::locator::{Found, Locator, Presence};
use crate::instructions::member::Member;
use crate::model::path;
use crate::model::place::Place;
use crate::prose::context::Context;
use crate::prose::links;
use crate::prose::token::{self, TokenKind};
use crate::prose::words::{BUILD_OUTPUTS, PLACEHOLDERS};
use crate::syntax::markdown::{Inline, Outline};

#[derive(Debug, Default)]
pub struct Links {
    pub mentions: Vec<Mention>,
    pub dead: Vec<DeadLink>,
    pub fragments: Fragments,
}

/// `member` is `None` for an ordinary document. Links at `owned` places are judged elsewhere.
pub fn scan(locator: &Locator<'_>, document: &Outline, member: Option<&Member>, owned: &HashSet<Place>) -> Links {
    let folder = path::parent(document.path());
    // A link in a symlinked document may be written for either of its places.
    let installed = member
        .into_iter()
        .flat_map(|member| &member.installs)
        .flat_map(|install| [path::parent(&install.at), &install.base]);
    let mut bases: Vec<&str> = std::iter::once(folder).chain(installed).chain([""]).collect();
    bases.dedup();
    let mut links = Links::default();
    for link in document.links() {
        let Some((file, anchor)) = links::local(&link.text) else { continue };
        let place = document.text().place(link.target.clone());
        let destination = || Destination {
            written: link.text.clone(),
            place: place.clone(),
            used_at: link.is_by_reference().then(|| document.text().place(link.range.clone())),
        };
        let found = if file.is_empty() { locator.at(document.path()) } else { target(locator, &file, &bases) };
        let Some(found) = found else {
            if !owned.contains(&place) {
                let missing = dead(locator, document, link, &file, member);
                if missing.is_some() || member.is_some() {
                    links.dead.push(DeadLink { destination: destination(), missing });
                }
            }
            continue;
        };
        let has_headings = found.presence == Presence::Tracked && path::is_markdown(&found.path);
        if let Some(anchor) = anchor.filter(|anchor| has_headings && !PLACEHOLDERS.has(anchor)) {
            let fragment = Fragment { anchor, destination: destination() };
            links.fragments.add(document, &found.path, fragment);
        }
        if !file.is_empty() && found.presence != Presence::Opaque && !owned.contains(&place) {
            let place = document.text().place(link.range.clone());
            links.mentions.push(Mention { written: link.text.clone(), found, place });
        }
    }
    links
}

/// Site generators let a link leave out `.md`, or write `.html` for it.
fn target(locator: &Locator<'_>, file: &str, bases: &[&str]) -> Option<Found> {
    let bases = if file.starts_with('/') { &bases[bases.len().saturating_sub(2)..] } else { bases };
    let at = |file: &str| {
        bases
            .iter()
            .rev()
            .filter(|_| file.starts_with('/'))
            .chain(bases)
            .find_map(|base| locator.at(&path::join(base, file)?))
    };
    let page = file.trim_end_matches('/').trim_end_matches(".html");
    at(file)
        .or_else(|| [".md", ".mdx", "/index.md"].iter().find_map(|ending| at(&format!("{page}{ending}"))))
        .or_else(|| at(&format!("{file}x")))
}

fn dead(
    locator: &Locator<'_>,
    document: &Outline,
    link: &Inline,
    file: &str,
    member: Option<&Member>,
) -> Option<Missing> {
    let folder = path::parent(document.path());
    let missing = path::join(if file.starts_with('/') { "" } else { folder }, file)?;
    let tree = locator.tree();
    let is_file = token::classify(&file.replace(' ', "_")) == TokenKind::File && !file.ends_with(".html");
    // Anything else may be a page of a site, or of the forge: `/guide/`, `../issues`.
    let is_in_tree = match file.starts_with('/') {
        true => {
            is_file
                && missing.split_once('/').is_some_and(|(first, _)| tree.has_folder(first))
                && tree.ending_in(&missing).next().is_none()
        }
        false => {
            is_file
                || (file.contains('/')
                    && !file.ends_with(".html")
                    && member.is_some()
                    && !path::parent(&missing).is_empty()
                    && tree.has_folder(path::parent(&missing)))
        }
    };
    let is_made = missing.split('/').any(|name| BUILD_OUTPUTS.has(name)) && !tree.has_folder(path::parent(&missing));
    let is_illustration = || {
        file.contains("path/to")
            || file.contains("...")
            || path::stem(file).split(['-', '_']).all(|word| PLACEHOLDERS.has(word))
            || path::stem(document.path()).to_lowercase().contains("template")
    };
    // A shipped skill speaks of the repository that it is installed in.
    let is_abroad =
        member.is_some_and(|member| !member.is_instruction()) && !path::is_under(&missing, path::parent(folder));
    if !is_in_tree
        || is_made
        || is_abroad
        || is_illustration()
        || locator.absent(file, &[folder, ""]).presence == Presence::Ignored
    {
        return None;
    }
    let meant = locator.whereabouts(&missing);
    let is_beside_real_files = meant.is_some() && tree.has_folder(path::parent(&missing));
    // A skill shows how to cite code with links to code that never was.
    let is_in_skill = dialect::is_in_skill(tree, document.path());
    if is_in_skill
        && meant.is_none()
        && !path::is_markdown(file)
        && !file.starts_with("../")
        && !tree.has_folder(path::parent(&missing))
        && !file.starts_with("scripts/")
    {
        return None;
    }
    let context = document.block_at(link.range.start).map(|(full, block)| Context::of(full, block, &link.range));
    let is_excused = |context: Context<'_>| {
        context.says_planned() || (!is_beside_real_files && (context.is_quoted || context.says_example()))
    };
    if context.is_some_and(is_excused) {
        return None;
    }
    Some(Missing { meant: meant.map(str::to_owned), path: missing })
}
