//! `kg init --with`.

use std::path::Path;

use anyhow::{Context, Result};

use super::{hook, terminal};
use crate::git::Repository;
use crate::report::printable;
use crate::setup::{self, Change, Target};
use crate::store;

pub fn run(repository: &Repository, targets: &[Target], dry_run: bool) -> Result<()> {
    let root = repository.root().context("a bare repository has no files to set up\n  help: run this in a checkout")?;
    let changes = setup::plan(root, targets)?;
    let mut lines = String::new();
    for change in &changes {
        lines += &if dry_run && change.is_needed() { diff(change) } else { apply(root, change)? };
    }
    if targets.contains(&Target::Hook) {
        lines += &if dry_run { "would run `kg hook install`".into() } else { hook::install_advisory(repository)? };
    }
    terminal::print(&lines.lines().map(|line| printable(line) + "\n").collect::<String>())?;
    if changes.iter().any(Change::is_needed) {
        give_caveats(root, targets);
    }
    Ok(())
}

fn diff(change: &Change) -> String {
    let old_name = change.before.as_ref().map_or("/dev/null".into(), |_| format!("a/{}", change.file));
    let diff = similar::TextDiff::from_lines(change.before.as_deref().unwrap_or_default(), &change.after);
    diff.unified_diff().header(&old_name, &format!("b/{}", change.file)).to_string()
}

fn apply(root: &Path, change: &Change) -> Result<String> {
    let file = change.file;
    if !change.is_needed() {
        return Ok(format!("unchanged  {file}\n"));
    }
    store::write_inside(root, file, change.after.as_bytes()).with_context(|| format!("cannot write `{file}`"))?;
    Ok(format!("{:9}  {file}\n", if change.before.is_some() { "updated" } else { "created" }))
}

fn give_caveats(root: &Path, targets: &[Target]) {
    if targets.iter().any(|target| target.installs_the_wheel()) {
        terminal::notice(&format!(
            "kg is not published yet, so `{}` must come from your own index; in CI, the variable KG_PACKAGE can name a wheel's URL instead",
            setup::PACKAGE
        ));
    }
    let has_agent = targets.iter().any(|target| !target.installs_the_wheel() && *target != Target::Hook);
    if has_agent && std::env::current_exe().is_ok_and(|program| program.starts_with(root)) {
        terminal::notice("agents start `kg` from PATH, and this one is inside the project; install it globally too");
    }
}
