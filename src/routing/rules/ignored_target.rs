//! A pinned scope or pointer that git cannot see.

use crate::instructions::locator::Presence;
use crate::instructions::scope::Scope;
use crate::model::code::IGNORED_TARGET;
use crate::model::finding::Finding;
use crate::routing::statements::Routing;
use crate::rule::{About, Context, Example, Rule};

pub static RULE: Rule<Routing> = Rule {
    about: About {
        code: IGNORED_TARGET,
        kind: None,
        why: "It may exist on a contributor's disk; kg cannot tell from the snapshot.",
        remedy: "Nothing to do. List it in a manifest to make it a node.",
        example: Example {
            given: &[
                ("kg.toml", "[retrieval]\nmap = [\"If you are touching\", \"Also read\"]\n"),
                (".gitignore", "dist/\n"),
                (".claude/rules/api.md", "---\npaths: [\"src/api/**\"]\n---\nValidate every input.\n"),
                ("src/api/user.ts", ""),
            ],
            before: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n\
                     | `src/api/` · `dist/` | `.claude/rules/api.md` |\n",
            )],
            after: &[(
                "CLAUDE.md",
                "| If you are touching | Also read |\n|---|---|\n| `src/api/` | `.claude/rules/api.md` |\n",
            )],
        },
    },
    check,
};

fn check(_: &Context<'_>, routing: &Routing) -> Vec<Finding> {
    let finding = |Scope { token, .. }: &Scope| {
        let message = format!("`{}` is gitignored, so kg cannot tell whether it exists", token.text);
        Finding::new(IGNORED_TARGET, &token.text, token.place.clone(), message)
    };
    let scopes = routing.pinned_scopes().chain(&routing.pointers);
    scopes.filter(|scope| scope.is_path() && scope.presence == Presence::Ignored).map(finding).collect()
}
