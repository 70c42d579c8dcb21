//! A slip in `[records]` is an error at its line, never an empty graph.

use crate::harness::Repo;

/// Each case replaces text in the fixture's kg.toml. The error must stand at the line of that text.
fn refused(fixture: &str, cases: &[(&str, &str, &str)]) {
    let repo = Repo::fixture(fixture);
    let sound = repo.read("kg.toml");
    for (old, new, said) in cases {
        let line = sound[..sound.find(old).unwrap()].matches('\n').count() + 1;
        repo.stage("kg.toml", sound.replacen(old, new, 1));
        repo.kg(&["check"]).exits(2).warns(&format!("kg.toml:{line}: ")).warns(said);
    }
}

#[test]
fn templates_regexes_and_paths_are_checked() {
    refused(
        "records-curriculum",
        &[
            ("outcome:{code}", "outcome:{code", "never closed"),
            ("outcome:{code}", "outcome:code}", "closes nothing"),
            ("outcome:{code}", "outcome:{$key}", "`*` or `**`"),
            ("outcome:{$value}", "outcome:{$valeu}", "did you mean `$value`?"),
            ("law:{family}", "law:{famly}", "did you mean `family`?"),
            ("step:{id}", "step:{number}", "nothing here is called `number`"),
            ("(?<id>S", "((?<id>S", "not a usable regex: unclosed group"),
            ("{ n = \"/\" }", "{ m = \"/\" }", "nothing here is called `m`"),
            ("{ n = \"/\" }", "{ n = \"\" }", "the separator is empty"),
            ("\"builds_on[]\"", "\"builds_on[0]\"", "takes no index"),
            ("\"$text\"", "\"$txt\"", "did you mean `$text`?"),
            ("\"$text\"", "\"laws[]\"", "has no fields"),
            ("match = 'lever:\\w+(?:\\.\\w+)*', ", "", "needs `match`"),
            ("locked =", "lockd =", "did you mean `locked`?"),
            ("class = \"owned\"", "class = \"own\"", "did you mean `owned`?"),
            ("[\"laws.md\"]", "[\"!laws.md\"]", "names nothing to read"),
            ("[\"laws.md\"]", "[\"<name.md\"]", "never closed"),
            ("[\"laws.md\"]", "[\"<a>/<a>.md\"]", "duplicate capture group name"),
        ],
    );
}

#[test]
fn names_must_be_declared() {
    refused(
        "records-curriculum",
        &[
            ("rel = \"covers\"", "rel = \"cover\"", "did you mean `covers`?"),
            ("acyclic = [\"builds_on\"]", "acyclic = [\"build_on\"]", "did you mean `builds_on`?"),
            ("kind = \"outcome\"", "kind = \"outcomes\"", "did you mean `outcome`?"),
            ("incoming = \"covers\"", "incoming = \"teaches\"", "not in `relations`"),
            ("incoming = \"covers\"", "incoming = 3", "a string, or a list of strings"),
            ("id = \"lever:{$key}\"", "from = \"lever:{$key}\"", "add `edges`"),
        ],
    );
    refused(
        "records-doctrine",
        &[
            ("surface = \"inline\"", "surface = \"inlnie\"", "did you mean `inline`?"),
            ("within = \"graph\"", "within = \"grahp\"", "did you mean `graph`?"),
            ("within = \"graph\"", "within = \"inline\"", "within itself"),
            ("principle:$1", "principle:$1_x", "no group `1_x`"),
            ("symmetric = [\"in_tension_with\"]", "symmetric = [\"requires\"]", "always cycles"),
            ("from = ", "stable = true\nfrom = ", "the source with its `id`"),
            ("from = \"{source}\"", "from = \"{source}\"\nid = \"{source}\"", "not both"),
        ],
    );
}
