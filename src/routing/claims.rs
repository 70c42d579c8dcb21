//! The second derivation: what each note claims. Nothing here reads a map.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::read::header::{self, Header, NoteSource};
use crate::agents::dialect::Dialect;
use crate::agents::rule_header;
use crate::config::retrieval::Retrieval;
use crate::instructions::layer::{Claim, Declaration, Form, Layer, Member, Role, Verdict};
use crate::instructions::locator::Locator;
use crate::instructions::scope::{self, Extent, Scope};
use crate::model::extractor::Extractor;
use crate::model::pattern::{PatternError, escape};
use crate::model::place::Place;
use crate::model::{Compiled, path};
use crate::prose::segments::Token;
use crate::prose::token::TokenKind;
use crate::syntax::markdown::Document;

struct Reading {
    declaration: Declaration,
    scopes: Vec<Scope>,
    unterminated: bool,
}

pub fn derive(locator: &Locator<'_>, layer: &mut Layer, compiled: &mut Compiled) {
    let readable: Vec<(&String, &Member, &Document)> =
        layer.members.iter().filter_map(|(file, member)| Some((file, member, &**member.document.as_ref()?))).collect();
    let pins = &layer.pins;
    let read_one = |(file, member, document): (&String, &Member, &Document)| {
        let reading = if layer.pinned_notes.contains(file) {
            pinned(locator, document, pins)
        } else {
            discovered(locator, member, document)
        };
        (file.clone(), reading)
    };
    let readings: Vec<(String, Option<Reading>)> = readable.into_par_iter().map(read_one).collect();

    let mut extractors: BTreeMap<String, Extractor> = BTreeMap::new();
    for (note, reading) in readings {
        let is_pinned = layer.pinned_notes.contains(&note);
        if reading.is_none() && !is_pinned {
            continue;
        }
        let source = match reading.as_ref().map(|reading| reading.declaration.form) {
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
        let Some(reading) = reading.filter(|reading| !reading.scopes.is_empty()) else {
            let opening = layer.pins.header.as_deref().unwrap_or_default();
            let help = format!(
                "open the note with `> **{opening}:** SCOPES`, or set `header` under [retrieval] in kg.toml to the words that it uses"
            );
            extractor.empty_parse(
                Place::file(&note),
                format!("`{note}` has no \"{opening}\" header that names a scope"),
                help,
            );
            layer.unread_notes.insert(note);
            continue;
        };
        extractor.emitted += reading.scopes.len();
        if reading.unterminated {
            let end = layer.pins.header_end.as_deref().unwrap_or_default();
            let reason =
                format!("the header of `{note}` does not end with \"{end}\", so only its first sentence was read");
            let raw = locator
                .sources
                .glance(&note)
                .map(|text| text.line(reading.declaration.place.line).to_owned())
                .unwrap_or_default();
            extractor.unparsed(
                reading.declaration.place.clone(),
                &raw,
                reason,
                "restore those words, or set `header_end` under [retrieval] in kg.toml to the new ones",
            );
        }
        layer.claims.extend(reading.scopes.into_iter().map(|scope| Claim {
            note: note.clone(),
            scope,
            verdict: Verdict::NotCompared,
        }));
        layer.declarations.insert(note, reading.declaration);
    }
    compiled.extractors.extend(extractors.into_values());
    refuse_oversized_globs(layer, compiled);
}

fn pinned(locator: &Locator<'_>, document: &Document, pins: &Retrieval) -> Option<Reading> {
    let header = header::pinned(NoteSource::new(document), pins.header.as_deref()?, pins.header_end.as_deref())?;
    Some(from_header(locator, header, "", Form::PinnedHeader))
}

fn discovered(locator: &Locator<'_>, member: &Member, document: &Document) -> Option<Reading> {
    let (note, base) = (NoteSource::new(document), member.base());
    let declared =
        |place, form, scopes| Some(Reading { declaration: Declaration { place, form }, scopes, unterminated: false });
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

fn from_header(locator: &Locator<'_>, header: Header, base: &str, form: Form) -> Reading {
    let scopes = scope::written(locator, &header.tokens, &[base, ""]);
    Reading { declaration: Declaration { place: header.place, form }, scopes, unterminated: header.unterminated }
}

/// A glob past a limit was not matched, so nothing is known of its note.
fn refuse_oversized_globs(layer: &mut Layer, compiled: &mut Compiled) {
    let mut extractor = Extractor::new("scopes#limits");
    let scopes = layer
        .claims
        .iter()
        .map(|claim| (&claim.note, &claim.scope))
        .chain(layer.routes.iter().map(|route| (&route.note, &route.scope)));
    for (note, scope) in scopes {
        if let Some(error @ (PatternError::TooManyPatterns | PatternError::TooLong)) = &scope.error {
            extractor.seen += 1;
            extractor.unparsed(
                scope.token.place.clone(),
                &scope.token.text,
                format!("a glob in `{}` was not read: {error}", scope.token.place.file),
                "write it as several simpler globs",
            );
            layer.unread_notes.insert(note.clone());
        }
    }
    compiled.extractors.extend((extractor.seen > 0).then_some(extractor));
}
