//! The imports that are part of the graph.

use std::collections::BTreeMap;

use super::member::Member;
use super::settings::Settings;
pub use crate::agents::imports::follow::Followed;
use crate::agents::imports::follow::Follower;
use crate::agents::profile;
use crate::sources::Sources;

/// The strict imports of every hub, one hop past their agent's limit. `loading` follows the others too.
pub fn follow_imports(sources: &Sources, _: &BTreeMap<String, Member>, settings: &Settings) -> Vec<Followed> {
    let mut followed = Vec::new();
    for selection in settings.selections.iter().filter(|selection| profile::of(selection.agent).is_gating) {
        let Some(mut follower) = Follower::new(sources, selection) else { continue };
        let hubs = selection.candidates.iter().filter(|candidate| candidate.format().is_none());
        followed.extend(hubs.flat_map(|hub| follower.chain(hub)).filter(|step| step.is_strict));
    }
    followed
}
