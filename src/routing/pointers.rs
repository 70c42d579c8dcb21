//! The hub's pinned pointer tables: every path in them, in whichever column, is owned.

use super::read::map;
use super::statements::Unknown;
use crate::instructions::Inventory;
use crate::instructions::inventory::real;
use crate::instructions::locator::Locator;
use crate::instructions::scope::{self, Scope};
use crate::model::extractor::Extractor;
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::prose::token::TokenKind;
use crate::prose::{links, pieces, segments};
use crate::syntax::markdown::{Block, Document, InlineKind};

pub fn read(
    locator: &Locator<'_>,
    inventory: &Inventory,
    unknown: &mut Unknown,
    compiled: &mut Compiled,
) -> Vec<Scope> {
    let (Some(hub), Some(tables)) = (&inventory.pins.hub, &inventory.pins.pointers) else { return Vec::new() };
    let hub = real(locator.sources, hub);
    // An unreadable hub has been reported once already.
    let Ok(document) = locator.sources.markdown(&hub) else { return Vec::new() };
    let mut pointers = Vec::new();
    let mut extractor = Extractor::new(format!("{hub}#pointers"));
    for headers in tables {
        let found = map::matching_tables(&document, &headers.iter().collect::<Vec<_>>());
        let before = pointers.len();
        for row in found.iter().flat_map(|(table, _)| table.rows.iter().skip(1)) {
            extractor.seen += 1;
            if row.overflows {
                let help = "write a `|` inside a cell as `\\|`";
                extractor.unparsed(
                    document.place(&row.range),
                    document.text.slice(&row.range),
                    "the row has more cells than the header",
                    help,
                );
            }
            pointers.extend(document.cells(row).iter().flat_map(|cell| paths_in(locator, &document, cell)));
        }
        if pointers.len() == before {
            let reason = format!("`{hub}` has no pointer table with the columns {headers:?} that names a path");
            extractor.empty_parse(
                Place::file(&hub),
                reason,
                "restore the table, or correct `pointers` under [retrieval] in kg.toml",
            );
        }
    }
    extractor.emitted = pointers.len();
    unknown.routes_incomplete |= !extractor.faults.is_empty();
    compiled.extractors.extend((!tables.is_empty()).then_some(extractor));
    pointers
}

fn paths_in(locator: &Locator<'_>, document: &Document, cell: &Block) -> Vec<Scope> {
    let mut tokens = segments::every_token(document, &pieces::of(document, cell, cell.range.clone()));
    let links = cell.inlines.iter().filter(|inline| inline.kind == InlineKind::Link);
    // A link's text is a label; its destination is the pointer.
    tokens.retain(|token| !links.clone().any(|link| link.range.contains(&token.place.bytes().start)));
    tokens.extend(links.filter_map(|link| {
        let (file, _) = links::local(&link.text).filter(|(file, _)| !file.is_empty())?;
        Some(segments::Token::new(&file, TokenKind::File, document.place(&link.target)))
    }));
    let mut scopes = scope::written(locator, &tokens, &[path::parent(document.path()), ""]);
    scopes.retain(Scope::is_path);
    scopes
}
