//! What a maintainer would not act on, and living with what is left.

mod causes;
mod chance;
mod gate;
mod hints;
mod intent;
mod living;
mod provenance;
mod recurring;
mod statements;
mod unharmed;

use crate::harness::Repo;

const HUB: (&str, &str) = ("CLAUDE.md", "Use tabs.\n");
const GLAZE: &str = ".claude/skills/glaze/SKILL.md";

fn skill(header: &str, body: &str) -> String {
    format!("---\nname: glaze\ndescription: Glazes buns.\n{header}---\n{body}")
}

/// How many findings `text` has once the `gone` files are removed.
#[track_caller]
fn losses(document: &str, text: &str, gone: &[(&str, &str)]) -> usize {
    let repo = Repo::with(&[HUB, ("oven/heat.c", ""), (document, text)]);
    gone.iter().for_each(|(file, content)| _ = repo.stage(file, content));
    repo.commit("Start");
    gone.iter().for_each(|(file, _)| _ = repo.remove(file));
    repo.commit("Tidy");
    found_by_both(&repo, text)
}

/// How many findings the last commit brought. `kg check` and `kg drift` must agree.
#[track_caller]
fn found_by_both(repo: &Repo, text: &str) -> usize {
    let drift = repo.kg(&["drift", "--against", "HEAD^", "--format", "json"]).json();
    assert_eq!(repo.checked().len(), drift["new"].as_array().unwrap().len(), "{text}");
    repo.checked().len()
}

#[track_caller]
fn in_hub(text: &str, gone: &str) -> usize {
    losses("CLAUDE.md", text, &[(gone, "1\n")])
}

/// How many findings `text` has once `file` is rewritten.
fn after_change(document: &str, text: &str, (file, before, after): (&str, &str, &str)) -> usize {
    let repo = Repo::with(&[HUB, (document, text), (file, before)]);
    repo.commit("Start");
    repo.stage(file, after).commit("Change");
    repo.checked().len()
}
