//! The fixes that can be made together. One that overlaps another waits until the files have been judged again.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::edits::Edits;
use super::{Change, Choice, Refusal, is_broken};
use crate::analysis::Analysis;
use crate::instructions::generated::Generated;
use crate::model::finding::Finding;
use crate::model::fix::{Applicability, Edit, Fix};
use crate::model::path;

#[derive(Default)]
pub struct Round {
    pub mended: Vec<Finding>,
    pub refused: Vec<Refusal>,
    pub changes: BTreeMap<String, Change>,
}

/// Tells a fix from others, though edits around it move it and renumber its finding.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Attempt(&'static str, Arc<str>, String, Option<String>);

impl Attempt {
    pub fn of(finding: &Finding) -> Self {
        let message = finding.fix.as_ref().map(|fix| fix.message.clone());
        Self(finding.code.name(), finding.place.file.clone(), finding.subject.clone(), message)
    }
}

struct Chooser<'a> {
    analysis: &'a Analysis,
    choice: &'a Choice<'a>,
    generated: HashMap<String, Option<Generated>>,
    edited: BTreeMap<String, Edits>,
    /// Files that are made or moved, by their new paths.
    placed: BTreeMap<String, Change>,
    vacated: HashSet<String>,
}

impl Round {
    /// Safe fixes come first and alone, since what they mend can make an unsafe one needless.
    pub fn choose(analysis: &Analysis, choice: &Choice<'_>, failed: &HashSet<Attempt>) -> Self {
        let (generated, edited, placed, vacated) = Default::default();
        let mut chooser = Chooser { analysis, choice, generated, edited, placed, vacated };
        let mut round = Self::default();
        for sureness in [Applicability::Safe, Applicability::Unsafe] {
            let is_open = round.mended.is_empty() && sureness <= choice.least_sure;
            for (finding, fix) in choice.wanted(analysis).filter(|(_, fix)| is_open && fix.applicability == sureness) {
                let taken = match failed.contains(&Attempt::of(finding)) {
                    true => Err("its fix was tried, and does not mend it".to_owned()),
                    false => chooser.take(&fix),
                };
                match taken {
                    Ok(true) => round.mended.push(finding.clone()),
                    Ok(false) => {}
                    Err(reason) => round.refused.push(Refusal { finding: finding.clone(), reason }),
                }
            }
        }
        let edited = chooser.edited.into_iter().filter(|(_, edits)| !edits.is_empty()).map(|(file, edits)| {
            (file.clone(), Change { after: edits.applied(), before: Some((file, edits.into_original())) })
        });
        Self { changes: edited.chain(chooser.placed).collect(), ..round }
    }

    /// The new contents, and none for a path that is left.
    pub fn files(&self) -> BTreeMap<String, Option<Arc<[u8]>>> {
        let left = self.changes.values().filter_map(|change| Some((change.before.as_ref()?.0.clone(), None)));
        left.chain(self.changes.iter().map(|(file, change)| (file.clone(), Some(change.after[..].into())))).collect()
    }

    /// The fixes that are on offer as often as before, or all of them if the repository can no longer be judged.
    pub fn failures(&self, before: &Analysis, after: Option<&Analysis>) -> Vec<Attempt> {
        let attempts = self.mended.iter().map(Attempt::of);
        let Some(after) = after.filter(|after| is_broken(before) || !is_broken(after)) else {
            return attempts.collect();
        };
        let mut fewer: HashMap<Attempt, isize> = HashMap::new();
        for (analysis, weight) in [(before, 1), (after, -1)] {
            for finding in analysis.findings.iter().filter(|finding| finding.fix.is_some()) {
                *fewer.entry(Attempt::of(finding)).or_default() += weight;
            }
        }
        attempts.filter(|attempt| fewer.get(attempt).is_some_and(|fewer| *fewer <= 0)).collect()
    }
}

impl Chooser<'_> {
    /// Takes all of `fix`, or none of it and says `false` if it meets one that is taken. An error is a refusal.
    fn take(&mut self, fix: &Fix) -> Result<bool, String> {
        fix.edits.iter().try_for_each(|edit| self.admit(edit))?;
        let mut placed = Vec::new();
        for new in &fix.creates {
            self.admit_new(&new.file, None)?;
            placed.push((new.file.clone(), Change { before: None, after: new.content.clone().into_bytes() }));
        }
        for moved in &fix.moves {
            let bytes = self.read(&moved.from)?;
            self.refuse_generated(&moved.from, 1)?;
            self.admit_new(&moved.to, Some(&moved.from))?;
            placed.push((moved.to.clone(), Change { before: Some((moved.from.clone(), bytes.clone())), after: bytes }));
        }
        let is_busy =
            |file: &str| self.vacated.contains(file) || self.edited.get(file).is_some_and(|it| !it.is_empty());
        let meets = |edit: &Edit| {
            self.vacated.contains(&edit.file) || self.edited.get(&edit.file).is_none_or(|it| it.meets(edit))
        };
        if fix.edits.iter().any(meets)
            || fix.moves.iter().any(|moved| is_busy(&moved.from))
            || placed.iter().any(|(file, _)| self.placed.contains_key(file))
        {
            return Ok(false);
        }
        if Edits::overlap(&fix.edits) || fix.moves.iter().any(|it| fix.edits.iter().any(|edit| edit.file == it.from)) {
            return Err("its edits overlap".to_owned());
        }
        for edit in &fix.edits {
            self.edited.entry(edit.file.clone()).and_modify(|edits| edits.add(edit));
        }
        self.vacated.extend(fix.moves.iter().map(|moved| moved.from.clone()));
        self.placed.extend(placed);
        Ok(true)
    }

    fn admit(&mut self, edit: &Edit) -> Result<(), String> {
        if !self.edited.contains_key(&edit.file) {
            self.edited.insert(edit.file.clone(), Edits::to(self.read(&edit.file)?));
        }
        let line = self.edited.get(&edit.file).and_then(|edits| edits.line_of(edit));
        self.refuse_generated(&edit.file, line.ok_or_else(|| format!("its edit does not fit `{}`", edit.file))?)
    }

    fn admit_new(&self, file: &str, from: Option<&str>) -> Result<(), String> {
        let tree = self.analysis.sources.tree();
        if path::join("", file).is_none_or(|normal| normal != file || file.is_empty()) {
            return Err(format!("`{file}` lies outside the repository"));
        }
        if let Some(taken) = path::ancestors(file).find(|it| tree.has_file(it)).or(tree.has(file).then_some(file)) {
            return Err(format!("`{taken}` is in the way"));
        }
        self.choice.disk.map_or(Ok(()), |disk| disk.admit_new(file, from))
    }

    fn read(&self, file: &str) -> Result<Vec<u8>, String> {
        let snapshot = &self.analysis.sources.snapshot;
        if snapshot.tree().portal_over(file).is_some() {
            return Err(format!("`{file}` is a symlink, or lies behind one"));
        }
        self.choice.disk.map_or(Ok(()), |disk| disk.admit(file))?;
        snapshot.read(file).map_err(|error| format!("`{file}` cannot be changed: {error}"))
    }

    fn refuse_generated(&mut self, file: &str, line: u32) -> Result<(), String> {
        let sources = &self.analysis.sources;
        let generated = self.generated.entry(file.to_owned()).or_insert_with(|| Generated::read(sources, file));
        generated.as_ref().and_then(|it| it.origin(sources, line)).map_or(Ok(()), |origin| Err(origin.advice(file)))
    }
}
