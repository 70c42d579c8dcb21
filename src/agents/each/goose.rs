//! Goose. Its imports are from its source, and its hubs from a third party's account.

use crate::agents::extensions::{Extensions, Skills};
use crate::agents::imports::{Importer, in_text};
use crate::agents::profile::{Profile, Slot};

pub static PROFILE: Profile = Profile {
    signs: &[".goose"],
    own_hubs: &[".goosehints"],
    slots: &[Slot::hub(&[".goosehints"]).importing(), Slot::hub(&["AGENTS.md"]).importing()],
    importer: Some(Importer::new(in_text::among_marks, 3)),
    extensions: Extensions::only(Skills::within(&[".goose/skills"])),
    ..Profile::READS_NOTHING
};
