//! What instruction files say is checked, and what executable configuration runs. Nothing is executed.
//!
//! `claims`, `suggestions` and `named_checks` read Markdown and never see a workflow. The rest read
//! workflows, hooks, tasks and scripts into [`step::Step`]s and never see a claim.

pub mod agent_hooks;
pub mod claims;
pub mod command_line;
pub mod file_kind;
pub mod filter;
pub mod gitlab;
mod javascript;
pub mod justfile;
pub mod lefthook;
pub mod makefile;
pub mod named_checks;
pub mod package;
pub mod pre_commit;
pub mod program;
mod python;
pub mod regex_constant;
mod sentence;
pub mod shell;
pub mod step;
pub mod suggestions;
mod syntax_tree;
mod task_call;
#[rustfmt::skip] // One word to a line would make the tables unreadable.
mod vocabulary;
pub mod workflow;
