//! What instruction files say is checked, and what executable configuration runs. Nothing is executed.
//!
//! `claims` and `named_checks` read Markdown and never see a workflow. The rest read
//! workflows, hooks, tasks and scripts into [`step::Step`]s and never see a claim.

pub mod agent_hooks;
pub mod claims;
pub mod gitlab;
pub mod gitlab_rules;
pub mod javascript;
pub mod lead_in;
pub mod lefthook;
pub mod listing;
pub mod named_checks;
pub mod pre_commit;
pub mod program;
pub mod python;
pub mod regex_constant;
pub mod sentence;
pub mod workflow;
