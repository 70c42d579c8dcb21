//! One file for each agent.

mod amp;
mod augment;
mod claude;
mod cline;
mod codex;
mod continue_dev;
mod copilot;
mod copilot_cli;
mod cursor;
mod gemini;
mod goose;
mod junie;
mod kilo;
mod kiro;
mod opencode;
mod qwen;
mod roo;
mod warp;
mod windsurf;
mod zed;

use super::profile::Profile;
use crate::model::agent::Agent;

pub fn profile_of(agent: Agent) -> &'static Profile {
    match agent {
        Agent::Claude => &claude::PROFILE,
        Agent::Codex => &codex::PROFILE,
        Agent::Cursor => &cursor::PROFILE,
        Agent::Copilot => &copilot::PROFILE,
        Agent::Gemini => &gemini::PROFILE,
        Agent::Windsurf => &windsurf::PROFILE,
        Agent::Kiro => &kiro::PROFILE,
        Agent::Cline => &cline::PROFILE,
        Agent::Continue => &continue_dev::PROFILE,
        Agent::CopilotCli => &copilot_cli::PROFILE,
        Agent::Opencode => &opencode::PROFILE,
        Agent::Roo => &roo::PROFILE,
        Agent::Kilo => &kilo::PROFILE,
        Agent::Amp => &amp::PROFILE,
        Agent::Zed => &zed::PROFILE,
        Agent::Qwen => &qwen::PROFILE,
        Agent::Junie => &junie::PROFILE,
        Agent::Augment => &augment::PROFILE,
        Agent::Goose => &goose::PROFILE,
        Agent::Warp => &warp::PROFILE,
    }
}
