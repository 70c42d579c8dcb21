//! Applies a source's edge rules to one record.

use std::ops::Range;

use super::bindings::{self, Bindings};
use super::file::RecordFile;
use super::locate::Record;
use super::{FileRecords, Refusal, Statement, Why, fields, prose};
use crate::config::records::{At, Class, EdgeGroup, EdgeRule, FieldPath, Filter, Locator, Records, Source, VALUE};
use crate::model::graph::{Edge, MENTIONS};
use crate::model::one_line;
use crate::model::place::Place;
use crate::syntax::data::Value;

pub struct Reader<'a> {
    pub file: &'a RecordFile,
    pub source: &'a Source,
    pub records: &'a Records,
    pub record: &'a Record<'a>,
    pub bindings: &'a Bindings<'a>,
    pub key: &'a str,
    /// Every id of the record: one heading may hold several.
    pub own_keys: &'a [String],
    pub place: &'a Place,
}

/// A value that stands where an edge is stated.
struct Candidate<'a> {
    bindings: Bindings<'a>,
    range: Range<usize>,
    /// The target as its author wrote it, where that is one piece of text.
    written: Option<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn read(&self, reading: &mut FileRecords) {
        for group in &self.source.edges {
            match &group.at {
                At::Fields(path) if path.steps.is_empty() => {
                    let (bindings, range) = (self.bindings.clone(), self.record.opening.clone());
                    self.try_in_order(group, &Candidate { bindings, range, written: None }, reading);
                }
                At::Fields(path) => self.fields(group, path, reading),
                At::Text => self.text(group, reading),
                At::Links => self.links(group, reading),
            }
        }
    }

    fn fields(&self, group: &'a EdgeGroup, path: &FieldPath, reading: &mut FileRecords) {
        for reached in self.bindings.value.into_iter().flat_map(|value| fields::follow(value, path)) {
            if reading.budget.is_spent() {
                return;
            }
            let value = reached.value;
            let is_left_out = fields::is_blank(value) || value.items().is_empty();
            // Under a wildcard the key may be all that the rule needs.
            let key_suffices = !reached.key.is_empty()
                && group.rules.iter().any(|rule| rule.needs().all(|name| name.starts_with('$') && name != VALUE));
            if is_left_out && !reached.is_item && !key_suffices {
                continue;
            }
            let candidate = Candidate {
                bindings: Bindings::within(self.bindings).with_value(value, reached.key),
                range: if key_suffices { reached.opening } else { value.range.clone() },
                written: value.text().map(str::trim).filter(|_| !key_suffices),
            };
            if reached.stopped_short || (fields::is_list(value) && !key_suffices) {
                reading.refuse(self.refusal(group, &candidate, Why::IsList));
            } else {
                self.try_in_order(group, &candidate, reading);
            }
        }
    }

    fn text(&self, group: &'a EdgeGroup, reading: &mut FileRecords) {
        let passages = self.record.passages(self.file);
        for (rule, passage) in group.rules.iter().flat_map(|rule| passages.iter().map(move |passage| (rule, passage))) {
            let Filter::Value(regex) = &rule.filter else { continue };
            let mut searched_to = 0;
            for found in regex.captures_iter(passage.text).filter(|found| !found.get_match().as_str().trim().is_empty())
            {
                if reading.budget.is_spent() {
                    return;
                }
                let whole = found.get_match();
                let candidate = Candidate {
                    bindings: Bindings::within(self.bindings).with(VALUE, whole.as_str()).with_captures(regex, &found),
                    range: passage.locate(&self.file.text, whole.range(), &mut searched_to),
                    written: Some(whole.as_str()),
                };
                if let Err(lacking) = self.state(group, rule, &candidate.bindings, &candidate, reading) {
                    let refusal = self.refusal(group, &candidate, Why::Lacks(lacking.to_owned()));
                    reading.refuse(Refusal { class: rule.class, ..refusal });
                }
            }
        }
    }

    fn links(&self, group: &'a EdgeGroup, reading: &mut FileRecords) {
        for link in self.record.body.iter().flat_map(|body| self.file.prose.links(body)) {
            if let Some(path) = prose::linked_path(&self.file.text.path, &link.text) {
                let bindings = Bindings::within(self.bindings).with(VALUE, &path);
                self.try_in_order(
                    group,
                    &Candidate { bindings, range: link.range.clone(), written: Some(&link.text) },
                    reading,
                );
            }
        }
    }

    /// The first rule that can take the value does. If none can, the value is reported.
    fn try_in_order<'c>(&self, group: &'c EdgeGroup, candidate: &Candidate<'c>, reading: &mut FileRecords) {
        if reading.budget.is_spent() {
            return;
        }
        let mut nearly = None;
        for rule in &group.rules {
            let Some(bindings) = filtered(&rule.filter, &candidate.bindings) else { continue };
            match self.state(group, rule, &bindings, candidate, reading) {
                Ok(()) => return,
                Err(lacking) if could_have(&bindings, lacking) => nearly = nearly.or(Some(lacking)),
                Err(_) => {}
            }
        }
        let why = nearly.map_or(Why::NoRule, |lacking| Why::Lacks(lacking.to_owned()));
        reading.refuse(self.refusal(group, candidate, why));
    }

    /// Adds the rule's statements, or none and returns the variable that has no text.
    fn state<'c>(
        &self,
        group: &EdgeGroup,
        rule: &'c EdgeRule,
        bindings: &Bindings<'c>,
        candidate: &Candidate<'_>,
        reading: &mut FileRecords,
    ) -> Result<(), &'c str> {
        let place = self.file.text.place(bindings.range_of(&rule.target).unwrap_or(candidate.range.clone()));
        let Some(variants) = bindings.split(&rule.split) else {
            reading.unparsed.push(bindings::too_many_pieces(place));
            return Ok(());
        };
        // Variants differ only in pieces that are never empty, so if one lacks something the first does.
        for variant in &variants {
            let filled = variant.key(&rule.target)?;
            let relation = rule.relation.as_ref().map_or(Ok(MENTIONS.to_owned()), |relation| variant.key(relation))?;
            if let Some(lacking) = rule.required.iter().find(|name| !variant.has(name)) {
                return Err(lacking);
            }
            let written = candidate.written.map_or_else(|| filled.clone(), one_line);
            let Some(target) = self.records.rewritten(filled) else { continue };
            // A record's text holds its own id, which is no citation.
            if group.at == At::Text && self.own_keys.contains(&target) {
                continue;
            }
            let edge = Edge {
                field: self.field(group),
                written: Some(written),
                surface: Some(self.source.surface.clone()),
                kept: bindings.comparable(&rule.keep),
                ..Edge::new(self.key, relation, target, place.clone())
            };
            if !reading.budget.spend_on_edge(&edge) {
                break;
            }
            reading.statements.push(Statement { edge, class: rule.class, record: self.place.clone() });
        }
        Ok(())
    }

    fn refusal(&self, group: &EdgeGroup, candidate: &Candidate<'_>, why: Why) -> Refusal {
        let is_owned = group.rules.iter().any(|rule| rule.class == Class::Owned)
            || (matches!(group.at, At::Fields(_)) && group.rules.iter().all(|rule| rule.class != Class::Prose));
        Refusal {
            record: self.key.to_owned(),
            field: self.field(group).unwrap_or_default(),
            place: self.file.text.place(candidate.range.clone()),
            class: if is_owned { Class::Owned } else { Class::Prose },
            value: candidate.bindings.summary(),
            why,
        }
    }

    /// The field that states the edge; for a record that is itself the edge, the list that holds it.
    fn field(&self, group: &EdgeGroup) -> Option<String> {
        let written = match (&group.at, &self.source.locator) {
            (At::Fields(path), Locator::At(records)) if path.steps.is_empty() => &records.written,
            (at, _) => at.written(),
        };
        Some(written.trim_end_matches("[]").to_owned()).filter(|field| !field.is_empty())
    }
}

/// `bindings` with the filter's captures, if the filter passes.
fn filtered<'c>(filter: &'c Filter, bindings: &Bindings<'c>) -> Option<Bindings<'c>> {
    let pass = |passed: Bindings<'c>, name: &str, regex: &'c regex::Regex| match bindings.source_text(name) {
        Some(text) => Some(passed.with_captures(regex, &regex.captures(text)?)),
        None => regex.is_match(bindings.text(name)?).then_some(passed),
    };
    match filter {
        Filter::Any => Some(bindings.clone()),
        Filter::Value(regex) => pass(bindings.clone(), VALUE, regex),
        Filter::Fields(fields) => {
            fields.iter().try_fold(bindings.clone(), |passed, (name, regex)| pass(passed, name, regex))
        }
    }
}

/// Whether the value has the shape that a rule wants, and only lacks this part of it.
fn could_have(bindings: &Bindings<'_>, lacking: &str) -> bool {
    let is_text = |value: &Value| value.text().is_some();
    bindings.value.is_none_or(|value| fields::is_blank(value) || is_text(value) == (lacking == VALUE))
}
