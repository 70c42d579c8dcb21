//! Routes and claims that held in the earlier run and no longer do, where `kg check` has too little evidence to say so.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::baseline::Source;
use crate::analysis::Analysis;
use crate::instructions::locator::Presence;
use crate::instructions::scope::{Extent, Scope};
use crate::model::code::DANGLING;
use crate::model::finding::{Band, Finding, Level};
use crate::model::graph::{CLAIMS_SCOPE_OVER, Observation, ROUTES_TO};
use crate::model::statements::Statements;
use crate::routing::rules::{
    claimed_but_not_routed, dead_scope, routed_but_not_claimed, unrouted_artifact, unrouted_co_claim,
};
use crate::routing::statements::{Claim, Form, Route, Standing};

/// How the earlier run routed a note.
struct Routed<'a> {
    map: &'a str,
    /// One of its routes was the very scope that it claimed.
    mirrored: bool,
}

/// Notes that still claim paths, and that no map leads to from them any more. A map that is `gone` is reported whole.
pub fn unrouted_notes(before: &Statements, now: &Analysis, gone: &[&Source]) -> Vec<Finding> {
    let routing = &now.routing;
    if routing.unknown.routes_incomplete {
        return Vec::new();
    }
    let mut routed = routed_notes(before, gone);
    let reported = now.findings.iter().filter_map(|finding| match finding.code {
        claimed_but_not_routed::CODE | routed_but_not_claimed::CODE | unrouted_co_claim::CODE => {
            finding.note.as_deref()
        }
        unrouted_artifact::CODE => Some(&*finding.place.file),
        _ => None,
    });
    // A nested hub claims only its own folder, where an agent finds it without a map.
    let nested = routing.declarations.iter().filter(|(_, it)| it.form == Form::Folder).map(|(note, _)| note);
    for note in routing.unknown.notes.iter().chain(nested).map(String::as_str).chain(reported) {
        routed.remove(note);
    }

    let mut claims: BTreeMap<&str, Vec<&Claim>> = BTreeMap::new();
    let is_live = |claim: &&Claim| claim.scope.is_compared() && claim.scope.presence == Presence::Tracked;
    routing.claims.iter().filter(is_live).for_each(|claim| claims.entry(&claim.note).or_default().push(claim));
    let mut routes: HashMap<&str, Vec<&Route>> = HashMap::new();
    routing.routes.iter().for_each(|route| routes.entry(&route.note).or_default().push(route));
    let finding = |(note, claims): (&str, Vec<&Claim>)| {
        let Routed { map, mirrored } = routed.get(note)?;
        let routes = routes.get(note).map(Vec::as_slice).unwrap_or_default();
        let leads_elsewhere = |route: &&Route| {
            let meets = |claim: &&Claim| {
                claim.scope.witnesses(now.sources.tree()).any(|file| route.scope.possible.matches(&file))
            };
            *mirrored && route.scope.is_path() && route.standing != Standing::Agreed && !claims.iter().any(meets)
        };
        // Of several scopes, the first by spelling: reordering them must not change the finding.
        let scopes = claims.iter().map(|claim| &claim.scope);
        let scope = scopes.min_by_key(|scope| &scope.token.text).filter(|_| routes.iter().all(leads_elsewhere))?;
        let token = &scope.token;
        let message = format!("`{note}` claims `{}`, and `{map}` no longer routes any of its files to it", token.text);
        let finding = Finding::new(claimed_but_not_routed::CODE, &token.text, token.place.clone(), message)
            .note(note)
            .level(Level::Warning)
            .label("claimed here");
        let finding = match routes.first().map(|route| &route.scope.token.place) {
            Some(row) => finding
                .related(row.clone(), "the note's row names other files")
                .help(format!("write `{}` in the row at {row}, or correct the note", token.text)),
            None => finding.help("restore the note's row in the map, or delete the note"),
        };
        Some(Finding { witness: scope.witnesses(now.sources.tree()).next().map(Into::into), ..finding })
    };
    claims.into_iter().filter_map(finding).collect()
}

/// By the note's path.
fn routed_notes<'a>(before: &'a Statements, gone: &[&Source]) -> HashMap<&'a str, Routed<'a>> {
    let gone: HashSet<&str> = gone.iter().map(|source| source.file()).collect();
    let paths: HashMap<&str, &str> =
        before.nodes.iter().filter_map(|node| Some((node.key.as_str(), node.path.as_deref()?))).collect();
    let claims = before.edges.iter().filter(|edge| edge.relation == CLAIMS_SCOPE_OVER);
    let claims: HashSet<(&str, &str)> = claims.map(|edge| (&*edge.source, &*edge.target)).collect();
    let mut routed = HashMap::new();
    for edge in before.edges.iter().filter(|edge| edge.relation == ROUTES_TO && !gone.contains(edge.file.as_str())) {
        let (Some(note), Some(scope)) = (paths.get(edge.target.as_str()), &edge.scope) else { continue };
        let entry = routed.entry(*note).or_insert(Routed { map: &edge.file, mirrored: false });
        entry.mirrored |= claims.contains(&(&*edge.target, scope.as_str()));
    }
    routed
}

/// Globs that matched tracked files and now match none. One run alone cannot tell them from those written to be safe.
pub fn emptied_globs(before: &Statements, now: &Analysis) -> Vec<Finding> {
    let matched = before.nodes.iter().filter(|node| node.observation == Observation::Observed);
    let matched: HashSet<&str> = matched.map(|node| node.key.as_str()).collect();
    let reported = now.findings.iter().filter(|finding| matches!(finding.code, dead_scope::CODE | DANGLING));
    let reported = reported.filter(|finding| finding.band == Band::Defect);
    let reported: HashSet<(&str, &str)> = reported.map(|finding| (&*finding.place.file, &*finding.subject)).collect();
    let is_emptied = |(note, scope): &(&String, &Scope)| {
        let key = match &scope.extent {
            Extent::Glob(glob) => format!("glob:{glob}"),
            Extent::Folder(folder) if scope.agent.is_some() => {
                format!("dir:{folder}/")
            }
            _ => return false,
        };
        matched.contains(key.as_str())
            && scope.presence == Presence::Missing
            && !scope.token.excepted
            && !now.routing.unknown.notes.contains(*note)
            && !reported.contains(&(&*scope.token.place.file, &*scope.token.text))
    };
    let finding = |(note, Scope { token, .. }): (&String, &Scope)| {
        let message = format!("`{}` matched tracked files before and no longer does", token.text);
        Finding::new(dead_scope::CODE, &token.text, token.place.clone(), message)
            .note(note)
            .label("matches nothing")
            .help("point the glob at where the files are now, or remove it")
    };
    let claims = now.routing.claims.iter().map(|claim| (&claim.note, &claim.scope));
    let routes = now.routing.routes.iter().map(|route| (&route.note, &route.scope));
    claims.chain(routes).filter(is_emptied).map(finding).collect()
}
