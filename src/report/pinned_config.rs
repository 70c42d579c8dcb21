//! A commented `kg.toml` that pins what a run discovered, and offers records for its numbered decisions.

use std::collections::BTreeSet;

use crate::agents::dialect::Dialect;
use crate::analysis::Analysis;
use crate::config::retrieval::MapShape;
use crate::indexes::numbered::{self, Folder};
use crate::instructions::Inventory;
use crate::instructions::member::Member;
use crate::instructions::member::Role;
use crate::model::path;
use crate::model::pattern::escape;
use crate::routing::read::map::Map;

const OPENING: &str = "\
# What is named here is pinned: if it goes missing or stops parsing, kg says so and exits 12.
# Everything else is still discovered by content.

# Files that are never sources.
# exclude = [\"legacy/**\"]

# More documents whose links are checked.
# docs = [\"docs/**/*.md\"]

[retrieval]
";

const CLOSING: &str = "
# The level of a finding code: error, warning, info or off. `kg explain` lists the codes.
# [levels]
# dead_scope = \"error\"

# One finding that is fine. An entry that is no longer needed is reported.
# [[allow]]
# code = \"dangling_explicit_reference\"
# subject = \"tools/sync.sh\"
# reason = \"Lives in another repository.\"
";

/// How running text cites a decision record: `ADR 10`, `ADR-0010`, `ADR #10`. `ADR-2031-05` is a date.
const CITATION: &str = r"\bADR[- ]?#?0*(?<n>\d{1,3})\b";

pub fn render(analysis: &Analysis) -> String {
    let (inventory, found) = (&analysis.inventory, &analysis.routing.maps);
    let pins = &inventory.pins;
    let hubs = inventory
        .with_role(Role::Hub)
        .filter(|(file, hub)| hub.base().is_empty() && hub.document.is_some() && Some(*file) != pins.hub.as_ref());
    let hubs: Vec<&String> = hubs.map(|(file, _)| file).collect();
    let main_map = pins.map.as_ref().and_then(columns);
    let settings = [
        ("The hub that holds the map and the pointer tables.", "hub", pins.hub.as_deref().map(string)),
        ("Hubs at the root. Nested ones are found by their names.", "hubs", list(&hubs)),
        ("The map's column headers: the scopes, then the notes.", "map", main_map),
        (
            "The column headers of tables in which every path must exist.",
            "pointers",
            pins.pointers.as_ref().map(|tables| {
                format!("[{}]", tables.iter().filter_map(|headers| list(headers)).collect::<Vec<_>>().join(", "))
            }),
        ),
        ("Each glob must match at least one note.", "notes", list(&note_globs(inventory))),
        ("The words that open each note's scope header.", "header", pins.header.as_deref().map(string)),
        ("The words that end it.", "header_end", pins.header_end.as_deref().map(string)),
        ("Documents that something must lead an agent to.", "artifacts", pins.artifacts.as_deref().and_then(list)),
        ("Lists of gitignored files that are rightly absent.", "manifests", pins.manifests.as_deref().and_then(list)),
    ];
    let lines =
        settings.into_iter().filter_map(|(comment, key, value)| Some(format!("# {comment}\n{key} = {}\n", value?)));
    [OPENING.to_owned(), lines.collect(), maps(found), decisions(analysis), CLOSING.to_owned()].concat()
}

/// Records for each folder of numbered decisions.
fn decisions(analysis: &Analysis) -> String {
    let folders = numbered::folders(analysis.sources.tree(), &analysis.config);
    let [only] = folders.as_slice() else {
        // Each folder counts from one, so a number means something only among its own records.
        return folders.iter().map(|folder| records(folder, &format!("adr:{}/", folder.path), Vec::new())).collect();
    };
    let hubs = analysis.inventory.with_role(Role::Hub).filter(|(_, hub)| hub.document.is_some());
    records(only, "adr:", hubs.map(|(file, _)| escape(file)).chain(note_globs(&analysis.inventory)).collect())
}

/// One source that declares the folder's records, and one that checks the citations in them and in `citing`.
fn records(folder: &Folder<'_>, prefix: &str, mut citing: Vec<String>) -> String {
    citing.push(path::child(&escape(folder.path), "*.md"));
    citing.extend(folder.templates());
    let (Some(files), Some(citing)) = (list(&folder.globs()), list(&citing)) else { return String::new() };
    let id = string(&format!("{}{{n}}", prefix.replace(['{', '}'], "")));
    let sources = format!(
        "[[records.source]]\nfiles = {files}\nid = {id}\n\n[[records.source]]\nfiles = {citing}\nfrom = \"file:{{$file}}\"\n\
         edges = [{{ at = \"$text\", match = '{CITATION}', to = {id} }}]\n"
    );
    let opening =
        format!("\n# The decision records in {}. \"ADR 10\" must then name one of them.\n", string(folder.path));
    let Some(number) = folder.repeated_number() else { return opening + &sources };
    let sources: String = sources.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect();
    format!(
        "{opening}# Two of them have the number {number}. Renumber one, then take the `#` off these lines.\n{sources}"
    )
}

fn maps(found: &[Map]) -> String {
    let mut seen = BTreeSet::new();
    let entry = |map: &Map| {
        let shape = match &map.shape {
            MapShape::List { heading } => format!("heading = {}", string(heading)),
            table => format!("columns = {}", columns(table)?),
        };
        let comment = "# With `strict = true`, a row that is partly prose is compared too, and every gap is an error.";
        Some(format!("\n[[retrieval.maps]]\nfile = {}\n{shape}\n{comment}\nstrict = false\n", string(&map.place.file)))
    };
    found.iter().filter(|map| !map.strict).filter_map(entry).filter(|entry| seen.insert(entry.clone())).collect()
}

/// A table with a blank header cannot be named, and stays discovered.
fn columns(shape: &MapShape) -> Option<String> {
    match shape {
        MapShape::Table { scopes, notes }
            if [scopes, notes].iter().all(|header| header.contains(char::is_alphanumeric)) =>
        {
            list(&[scopes, notes])
        }
        _ => None,
    }
}

/// A glob for each folder whose files are all notes, and the other notes by name.
fn note_globs(inventory: &Inventory) -> Vec<String> {
    let glob = |(file, member): (&String, &Member)| {
        let is_rule =
            member.installs.iter().any(|install| matches!(install.dialect, Dialect::Rule(_)) && install.at == *file);
        let whole_folder = || Some(path::child(&escape(path::parent(file)), &format!("*.{}", path::extension(file)?)));
        match inventory.pins.header {
            _ if is_rule || inventory.pinned_notes.contains(file) => whole_folder(),
            None if member.installs.is_empty() => Some(escape(file)),
            _ => None,
        }
    };
    inventory.with_role(Role::Note).filter_map(glob).collect::<BTreeSet<_>>().into_iter().collect()
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn list(items: &[impl AsRef<str>]) -> Option<String> {
    let items: Vec<String> = items.iter().map(|item| string(item.as_ref())).collect();
    match items.iter().map(String::len).sum() {
        0 => None,
        1..=90 => Some(format!("[{}]", items.join(", "))),
        _ => Some(format!("[\n  {},\n]", items.join(",\n  "))),
    }
}
