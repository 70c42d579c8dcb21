//! The table of finding codes. It feeds `kg explain`, `[levels]`, SARIF and docs/findings.md.

use super::finding::{Band, Level, Owner};

/// A code's defaults and its explanation.
#[derive(Debug)]
pub struct About {
    pub name: &'static str,
    pub band: Band,
    pub level: Level,
    pub owner: Owner,
    pub summary: &'static str,
    pub detail: &'static str,
    pub remedy: &'static str,
}

macro_rules! codes {
    ($($code:ident $name:literal $band:ident $level:ident $owner:ident $summary:literal $detail:literal $remedy:literal)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($code),* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$code),*];

            pub fn about(self) -> &'static About {
                match self {
                    $(Code::$code => &About {
                        name: $name, band: Band::$band, level: Level::$level, owner: Owner::$owner,
                        summary: $summary, detail: $detail, remedy: $remedy,
                    }),*
                }
            }
        }
    };
}

impl Code {
    pub fn name(self) -> &'static str {
        self.about().name
    }

    /// The code called `name`, or a message that suggests the nearest.
    pub fn parse(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|code| code.name() == name).ok_or_else(|| {
            match super::nearest(name, Self::ALL.iter().map(|code| code.name())) {
                Some(near) => format!("unknown finding code `{name}`; did you mean `{near}`?"),
                None => format!("unknown finding code `{name}`; `kg explain` lists them"),
            }
        })
    }
}

codes! {
    ClaimedButNotRouted "claimed_but_not_routed" Defect Error Owned
        "A note claims files that no map routes to it."
        "An agent that follows the map edits those files without reading the note. Scopes are compared by the tracked files they cover, and all maps count together. It is a warning where a discovered row is partly prose, or where a map that lists nearly all of a note's siblings omits it. `kg drift` also warns when a note loses its last row."
        "Add the scope to the note's row in the map, or remove it from the note."
    RoutedButNotClaimed "routed_but_not_claimed" Defect Error Owned
        "A map routes files to a note that does not claim them."
        "The map and the note disagree about what the note governs. An agent that loads the note by its own scope does not get it for these files. A row that promises loading by path, for a note with no scope at all, is reported too."
        "Add the scope to the note's header or front matter, or remove it from the row."
    Unrouted "unrouted_graph_bearing_artifact" Defect Error Model
        "Nothing leads an agent to this document."
        "No map row, scope or pointer names it, and no agent loads it by itself. A folder or wildcard that happens to cover it does not count. A support file that kg found without configuration is a warning."
        "Name it in a map row, a pointer table or the file that needs it, or delete it."
    Dangling "dangling_explicit_reference" Defect Error Owned
        "A named path, link or heading does not exist."
        "In a map, scope header, pointer table or import it is an error. In running text it is a warning, given only on positive evidence such as a dead link, a difference in letter case or the same file elsewhere."
        "Correct the path or remove the reference. A gitignored file can be listed in a manifest."
    DeadScope "dead_scope" Defect Warning Owned
        "A scope matches no tracked file."
        "Either all of a note's globs match nothing, or the folder or file that one of them names is gone. A twin such as `.yaml` beside `.yml`, one brace alternative, a negation, a gitignored path and a submodule are not reported. In a pinned map or header it is an error. `kg drift` also warns of any glob that used to match."
        "Point the scope at where the files are now. For a planned path, add an `[[allow]]`."
    DeletedInWorktree "deleted_in_worktree" Defect Warning Source
        "A tracked source is missing from the working tree."
        "kg read the staged version, but an agent working here cannot. This is a fact about one disk, so it never enters a baseline or a golden."
        "Restore it with `git restore FILE`, or stage the deletion with `git rm FILE`."
    NeverLoaded "never_loaded" Defect Warning Source
        "The agent that this file was written for never loads it."
        "Its name, place, header or import is not one that the agent's loader accepts. It is an error only where the vendor's source or documentation establishes that."
        "Follow the finding's help; docs/agents.md lists what each agent reads."
    ScopeIgnored "scope_ignored" Defect Warning Owned
        "The agent does not read this scope as its author meant."
        "The key belongs to another agent, or its value has a form that this agent drops. The rule is then always on, or never attached."
        "Use the key and form that the finding's help gives."
    Truncated "truncated" Defect Warning Source
        "The agent stops reading before the end."
        "The file, or the chain that it ends, is over the agent's size budget, and the agent says nothing."
        "Move detail into notes that the file points to."
    DuplicateId "duplicate_id" Defect Error Owned
        "Two records claim one id."
        "Ids are judged per surface, and the finding names both places."
        "Give one of the records another id."
    DanglingEdge "dangling_edge" Defect Error Owned
        "An edge names a node that no record declares."
        "From a record's field it is an error; from its running text, a warning."
        "Correct the id, or declare the record."
    MissingTarget "missing_target" Defect Error Owned
        "A record declares a path that does not exist."
        "A `file:` target must be a tracked file or folder. A link in running text gives a warning."
        "Correct the path, or add the file to git."
    EdgeIncomplete "edge_incomplete" Defect Error Model
        "An edge lacks an end, its relation or its provenance."
        "A field that the edge's templates need is absent or empty."
        "Add the field to the record."
    UnknownRelation "unknown_relation" Defect Error Model
        "An edge uses a relation outside the vocabulary."
        "`relations` under `[records]` is closed."
        "Use a declared relation, or add this one to `relations`."
    UnmatchedValue "unmatched_value" Defect Error Model
        "No edge rule takes this value."
        "The rules that share an `at` were tried in order, and none matched."
        "Correct the value, or add a rule for its form."
    Cycle "cycle" Defect Error Owned
        "A relation that must not cycle does."
        "The relation is listed in `acyclic` under `[records]`."
        "Remove one edge of the cycle."
    ParityGap "parity_gap" Defect Error Owned
        "A statement is missing from the surface that is its authority."
        "A surface with `within` may state only what that other surface states too."
        "Add the edge to the authoritative surface, or remove the statement."
    Uncovered "uncovered" Defect Error Model
        "A node lacks an edge that its kind requires."
        "`[[records.require]]` asks every node of the kind for an incoming or outgoing edge."
        "Add the edge, or acknowledge the gap with an `[[allow]]`."
    RetiredPath "retired_path" Defect Error Owned
        "Text names a path that was retired."
        "`[[records.retired]]` lists paths that must no longer be named."
        "Name the replacement. Put a deliberate mention in `[[allow]]`."
    FrozenSurface "frozen_surface" Defect Error Owned
        "A frozen surface states something new."
        "Only `kg drift` reports it: the surface may state nothing that the baseline lacks."
        "State the relationship on the authoritative surface instead."
    LockedFieldChanged "locked_field_changed" Defect Error Owned
        "A locked field differs from the baseline."
        "Only `kg drift` reports it: recording a baseline approves the `locked` fields."
        "Restore the value, or approve the change with `kg baseline`."
    GraphChanged "graph_changed" Defect Error Model
        "The graph differs from the baseline."
        "Only `kg drift` reports it: for a `stable` id that vanished, for an extractor or pointer table that was read and is now gone, and with `--graph` for any node, edge, mention or kept field."
        "Undo the change, ledger it with an `[[allow]]`, or approve it with `kg baseline`."
    NamedButNotInvoked "named_but_not_invoked" Defect Warning Prose
        "A rule says that a check enforces it, and nothing runs that check."
        "No workflow, hook or task that they call reaches it. A check pinned in `kg.toml` gives an error. Where kg cannot tell, it reports nothing."
        "Call the check from a workflow or hook, or stop saying that it enforces the rule."
    UndefinedCheck "undefined_check" Defect Warning Prose
        "An instruction file names a check or task that does not exist."
        "No script, task or named check of that name is defined. One pinned in `kg.toml` gives an error."
        "Correct the name, or define the check."
    ScopeNotReached "scope_not_reached" Defect Error Owned
        "A guard's filter misses files that it is meant to cover."
        "The guard runs, and these files never reach it."
        "Widen the filter, or narrow `covers`."
    DeadFilter "dead_filter" Defect Warning Owned
        "An entry in a guard's filter matches no tracked file."
        "The files that it was written for have moved or gone. A filter pinned in `kg.toml` gives an error."
        "Point the entry at where the files are now, or remove it."
    StaleAllow "stale_allow" Defect Warning Model
        "An allowance excuses nothing."
        "An `[[allow]]` entry or inline comment that no finding needs would hide the next real one."
        "Remove it."
    Manifested "manifested" Expected Info Source
        "A gitignored file is listed in a manifest."
        "It is rightly absent from a clean checkout. Its contents must not be inferred."
        "Nothing to do."
    MultiClaim "multi_claim" Expected Info Owned
        "Several notes claim the same scope."
        "A path can be governed by more than one note."
        "Nothing to do."
    UnroutedCoClaim "unrouted_co_claim" Expected Info Owned
        "A note claims a scope that the map routes only to another claimant."
        "The other note names the same scope, so an agent is sent somewhere that applies. `kg query` still reports the disagreement."
        "Add the scope to this note's row if both must be read. Raise the code in `[levels]` to require that."
    ReferenceOnly "reference_only" Expected Info Model
        "A document is reached only through a pointer."
        "No map row or scope names it, but a pointer table does."
        "Nothing to do."
    IgnoredTarget "ignored_target" Expected Info Owned
        "A named path is gitignored."
        "It may exist on a contributor's disk; kg cannot tell from the snapshot."
        "Nothing to do. List it in a manifest to make it a node."
    NotComparable "not_comparable" Expected Info Owned
        "A route and a claim cannot be compared."
        "One side is a topic, or narrows its paths with prose, so neither agreement nor disagreement is certain."
        "Write both sides as paths to have them compared."
    ParserFailure "parser_failure" Parser Error Source
        "An extractor could not read its source."
        "`source_missing` and `empty_parse` break the graph, and what would follow from the missing statements is not reported. `degraded` means that part of a source was not understood, and is a warning."
        "Restore the source's shape, or tell kg the new one in `kg.toml`."
}
