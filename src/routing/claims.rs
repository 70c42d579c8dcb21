//! The second derivation: what each note claims. Nothing here reads a map.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::read::header::{self, Header};
use super::statements::{Claim, Declaration, Form, Routing, Standing};
use crate::agents::dialect::Dialect;
use crate::agents::rule_header;
use crate::config::retrieval::Retrieval;
use crate::instructions::Inventory;
use crate::instructions::locator::Locator;
use crate::instructions::member::Member;
use crate::instructions::member::Role;
use crate::instructions::scope::{self, Extent, Scope};
use crate::model::extractor::Extractor;
use crate::model::pattern::{PatternError, escape};
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::prose::note_source::NoteSource;
use crate::prose::segments::Token;
use crate::prose::token::TokenKind;
use crate::syntax::markdown::Document;

struct Claimed {
    declaration: Declaration,
    scopes: Vec<Scope>,
    unterminated: bool,
}

pub fn derive(locator: &Locator<'_>, inventory: &Inventory, routing: &mut Routing, compiled: &mut Compiled) {
    let readable: Vec<(&String, &Member, &Document)> = inventory
        .members
        .iter()
        .filter_map(|(file, member)| Some((file, member, &**member.document.as_ref()?)))
        .collect();
    let pins = &inventory.pins;
    let read_one = |(file, member, document): (&String, &Member, &Document)| {
        let claimed = if inventory.pinned_notes.contains(file) {
            pinned(locator, document, pins)
        } else {
            discovered(locator, member, document)
        };
        (file.clone(), claimed)
    };
    let notes: Vec<(String, Option<Claimed>)> = readable.into_par_iter().map(read_one).collect();

    let mut extractors: BTreeMap<String, Extractor> = BTreeMap::new();
    for (note, claimed) in notes {
        let is_pinned = inventory.pinned_notes.contains(&note);
        if claimed.is_none() && !is_pinned {
            continue;
        }
        let source = match claimed.as_ref().map(|claimed| claimed.declaration.form) {
            _ if is_pinned => Some(format!("{}#scope-headers", path::child(path::parent(&note), "*.md"))),
            Some(Form::FrontMatter) => Some("notes#front-matter".to_owned()),
            // A nested hub's folder is known from its path, which the inventory has accounted for.
            Some(Form::Folder) => None,
            _ => Some("notes#scope-headers".to_owned()),
        };
        let mut unreported = Extractor::new("");
        let extractor = source.map_or(&mut unreported, |source| {
            extractors.entry(source).or_insert_with_key(|source| Extractor::new(source))
        });
        extractor.seen += 1;
        let Some(claimed) = claimed.filter(|claimed| !claimed.scopes.is_empty()) else {
            let opening = inventory.pins.header.as_deref().unwrap_or_default();
            let help = format!(
                "open the note with `> **{opening}:** SCOPES`, or set `header` under [retrieval] in kg.toml to the words that it uses"
            );
            extractor.empty_parse(
                Place::file(&note),
                format!("`{note}` has no \"{opening}\" header that names a scope"),
                help,
            );
            routing.unknown.notes.insert(note);
            continue;
        };
        extractor.emitted += claimed.scopes.len();
        if claimed.unterminated {
            let end = inventory.pins.header_end.as_deref().unwrap_or_default();
            let reason =
                format!("the header of `{note}` does not end with \"{end}\", so only its first sentence was read");
            let raw = locator
                .sources
                .glance(&note)
                .map(|text| text.line(claimed.declaration.place.line).to_owned())
                .unwrap_or_default();
            extractor.unparsed(
                claimed.declaration.place.clone(),
                &raw,
                reason,
                "restore those words, or set `header_end` under [retrieval] in kg.toml to the new ones",
            );
        }
        routing.claims.extend(claimed.scopes.into_iter().map(|scope| Claim {
            note: note.clone(),
            scope,
            standing: Standing::NotCompared,
        }));
        routing.declarations.insert(note, claimed.declaration);
    }
    compiled.extractors.extend(extractors.into_values());
    refuse_oversized_globs(routing, compiled);
}

fn pinned(locator: &Locator<'_>, document: &Document, pins: &Retrieval) -> Option<Claimed> {
    let header = header::pinned(NoteSource::new(document), pins.header.as_deref()?, pins.header_end.as_deref())?;
    Some(from_header(locator, header, "", Form::PinnedHeader))
}

fn discovered(locator: &Locator<'_>, member: &Member, document: &Document) -> Option<Claimed> {
    let (note, base) = (NoteSource::new(document), member.base());
    let declared =
        |place, form, scopes| Some(Claimed { declaration: Declaration { place, form }, scopes, unterminated: false });
    let agent = member.installs.iter().find_map(|install| match install.dialect {
        Dialect::Rule(agent) | Dialect::Misnamed(agent) => Some(agent),
        _ => None,
    });
    match member.role {
        Role::Hub if !base.is_empty() => {
            let place = Place::file(document.path());
            let mut scopes = scope::front_matter(
                locator,
                &[Token::new(&format!("{}/**", escape(base)), TokenKind::Glob, place.clone())],
                None,
                "",
            );
            for scope in &mut scopes {
                (scope.extent, scope.token.text) = (Extent::Folder(base.to_owned()), format!("{base}/"));
            }
            return declared(place, Form::Folder, scopes);
        }
        Role::Note | Role::Routed => {}
        _ if agent.is_some() => {}
        _ => return None,
    }
    let tokens = rule_header::read(note, agent).tokens;
    match tokens.first() {
        Some(first) => {
            declared(first.place.clone(), Form::FrontMatter, scope::front_matter(locator, &tokens, agent, base))
        }
        None => header::discover(note, member.role == Role::Note)
            .map(|header| from_header(locator, header, base, Form::Header)),
    }
}

fn from_header(locator: &Locator<'_>, header: Header, base: &str, form: Form) -> Claimed {
    let scopes = scope::written(locator, &header.tokens, &[base, ""]);
    Claimed { declaration: Declaration { place: header.place, form }, scopes, unterminated: header.unterminated }
}

/// A glob past a limit was not matched, so nothing is known of its note.
fn refuse_oversized_globs(routing: &mut Routing, compiled: &mut Compiled) {
    let mut extractor = Extractor::new("scopes#limits");
    let scopes = routing
        .claims
        .iter()
        .map(|claim| (&claim.note, &claim.scope))
        .chain(routing.routes.iter().map(|route| (&route.note, &route.scope)));
    for (note, scope) in scopes {
        if let Some(error @ (PatternError::TooManyPatterns | PatternError::TooLong)) = &scope.error {
            extractor.seen += 1;
            extractor.unparsed(
                scope.token.place.clone(),
                &scope.token.text,
                format!("a glob in `{}` was not read: {error}", scope.token.place.file),
                "write it as several simpler globs",
            );
            routing.unknown.notes.insert(note.clone());
        }
    }
    compiled.extractors.extend((extractor.seen > 0).then_some(extractor));
}
