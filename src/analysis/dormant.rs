//! Findings about scopes that only an earlier run can raise. An allowance for one of them is not stale.

use crate::instructions::locator::Presence;
use crate::instructions::scope::Scope;
use crate::model::code::Code;
use crate::model::finding::Finding;
use crate::routing::Routing;
use crate::routing::rules::{claimed_but_not_routed, dead_scope};
use crate::routing::statements::Standing;

/// Each scope that may once have matched a file, and each claim that may once have had a row.
pub fn scopes(routing: &Routing) -> Vec<Finding> {
    let outline = |code: Code, note: &String, Scope { token, .. }: &Scope| {
        Finding::new(code, &token.text, token.place.clone(), "").note(note)
    };
    let claims = routing.claims.iter().map(|claim| (&claim.note, &claim.scope));
    let scopes = claims.chain(routing.routes.iter().map(|route| (&route.note, &route.scope)));
    let empty = scopes.filter(|(_, scope)| scope.presence == Presence::Missing);
    let unrouted = routing.claims.iter().filter(|it| it.standing != Standing::Agreed && !routing.routes.is_empty());
    let unrouted = unrouted.map(|claim| outline(claimed_but_not_routed::CODE, &claim.note, &claim.scope));
    empty.map(|(note, scope)| outline(dead_scope::CODE, note, scope)).chain(unrouted).collect()
}
