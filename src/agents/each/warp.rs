//! Warp, from its documentation.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::profile::{Profile, Slot};

pub static PROFILE: Profile = Profile {
    signs: &[".warp/skills"],
    own_hubs: &["WARP.md"],
    slots: &[Slot::hub(&["WARP.md", "AGENTS.md"])],
    extensions: Extensions::only(Skills::within(&[".warp/skills"])),
    ..Profile::READS_NOTHING
};
