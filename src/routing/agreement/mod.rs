//! The one diff between the two derivations. Each scope agrees, disagrees, or cannot be compared.

mod comparison;
pub mod gaps;
mod of_claims;
mod of_routes;
mod omissions;
mod side;
mod topics;

use super::statements::{Routing, Standing};
use crate::instructions::Inventory;
use crate::model::agent::Agent;
use crate::model::tree::Tree;
use comparison::Comparison;
use gaps::Gaps;

/// Whether an agent loads a file by itself.
pub type IsLoaded<'a> = &'a (dyn Fn(Agent, &str) -> bool + Sync);

/// What one side's pass made of its statements, each named by its index.
#[derive(Default)]
struct Outcome {
    gaps: Gaps,
    standings: Vec<(usize, Standing)>,
    rows_in_doubt: Vec<(usize, usize)>,
}

/// Gives each route and claim its standing.
pub(super) fn compare(
    tree: &Tree,
    inventory: &Inventory,
    mut routing: Routing,
    is_loaded: IsLoaded<'_>,
) -> (Routing, Gaps) {
    let comparison = Comparison::new(tree, inventory, &routing);
    let (claims, routes) = rayon::join(|| of_claims::run(&comparison), || of_routes::run(&comparison, is_loaded));
    claims.standings.into_iter().for_each(|(claim, standing)| routing.claims[claim].standing = standing);
    routes.standings.into_iter().for_each(|(route, standing)| routing.routes[route].standing = standing);
    routing.rows_in_doubt = claims.rows_in_doubt.into_iter().collect();
    let mut gaps = Gaps { unclaimed: routes.gaps.unclaimed, ..claims.gaps };
    gaps.doubts.extend(routes.gaps.doubts);
    (routing, gaps)
}
