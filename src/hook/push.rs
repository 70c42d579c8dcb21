//! Judging the commits of a push against what the remote already has.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use crate::analysis::{Analysis, Options};
use crate::drift::Drift;
use crate::drift::baseline::{Allowance, Baseline};
use crate::drift::reference::{CommitAnalysis, Reference, ReferenceError};
use crate::git::Repository;
use crate::git::revisions::Shared;
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Finding, Level};

/// A branch that merged many others meets the remote at as many commits. Each costs one analysis.
const MOST_BASES: usize = 4;
/// How far back to look for a whole graph, when the remote's is broken.
const MOST_STEPS_BACK: usize = 20;

/// One ref of a push.
#[derive(Debug)]
pub struct Update {
    pub local: String,
    pub remote_ref: String,
    /// What the remote's ref points at; `None` for a new ref.
    pub remote: Option<String>,
}

impl Update {
    /// Reads `<local ref> <local id> <remote ref> <remote id>`. The local ref may hold spaces.
    pub fn parse(line: &str) -> Option<Self> {
        let mut fields = line.trim_end().rsplitn(4, ' ');
        let (remote, remote_ref, local, _) = (fields.next()?, fields.next()?, fields.next()?, fields.next()?);
        let is_id = |id: &str| !id.is_empty() && id.bytes().all(|digit| digit.is_ascii_hexdigit());
        (is_id(local) && is_id(remote)).then(|| Self {
            local: local.to_owned(),
            remote_ref: remote_ref.to_owned(),
            remote: (!is_zero(remote)).then(|| remote.to_owned()),
        })
    }

    fn name(&self) -> &str {
        let short = ["refs/heads/", "refs/tags/"].iter().find_map(|prefix| self.remote_ref.strip_prefix(prefix));
        short.unwrap_or(&self.remote_ref)
    }
}

fn is_zero(id: &str) -> bool {
    id.bytes().all(|digit| digit == b'0')
}

/// What there is to say about one ref.
#[derive(Debug)]
pub struct Nudge {
    pub name: String,
    pub tip: String,
    pub base: Option<String>,
    pub trouble: Trouble,
}

#[derive(Debug)]
pub enum Trouble {
    Drift(News),
    LayerRemoved,
    /// The pushed `kg.toml` cannot be read. It is `new` unless the remote's cannot be either.
    Unjudged {
        reason: String,
        new: bool,
    },
}

/// What a push adds.
#[derive(Debug)]
pub struct News {
    pub findings: Vec<Finding>,
    pub excuses: BTreeSet<Excuse>,
}

/// A way in which a push makes kg quieter. It is told, and never blocks.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    Allowed(Allowance),
    Lowered(String),
    Excluded(String),
}

impl News {
    fn since(before: &Baseline, now: &Analysis) -> Self {
        let Drift { new, allowed, lowered, excluded, .. } = Drift::between(before, now, false);
        let lowered = lowered.into_iter().map(|setting| Excuse::Lowered(setting.code));
        let excuses = allowed.into_iter().map(Excuse::Allowed).chain(lowered);
        Self { findings: new, excuses: excuses.chain(excluded.into_iter().map(Excuse::Excluded)).collect() }
    }

    fn is_empty(&self) -> bool {
        self.findings.is_empty() && self.excuses.is_empty()
    }
}

impl Nudge {
    pub fn fails(&self) -> bool {
        match &self.trouble {
            Trouble::Drift(new) => new.findings.iter().any(|finding| finding.level == Level::Error),
            Trouble::LayerRemoved => true,
            Trouble::Unjudged { new, .. } => *new,
        }
    }
}

struct Push<'a> {
    repository: &'a Arc<Repository>,
    remote: &'a str,
    options: Options,
    /// The remote's side of every ref, where this clone has it.
    on_remote: Vec<String>,
}

/// A nudge for each ref that brings something new. A finding is told once, however many refs bring it.
pub fn judge(
    repository: &Arc<Repository>,
    remote: &str,
    updates: &[Update],
    options: &Options,
) -> Result<Vec<Nudge>, ReferenceError> {
    let push = Push {
        repository,
        remote,
        options: Options { cache: Some(Arc::default()), ..options.clone() },
        on_remote: updates.iter().filter_map(|update| repository.commit_id(update.remote.as_ref()?).ok()).collect(),
    };
    let (mut compared, mut told, mut nudges) = (HashSet::new(), BTreeSet::new(), Vec::new());
    let mut excused = BTreeSet::new();
    for update in updates.iter().filter(|update| !is_zero(&update.local)) {
        // A tag may name a blob or a tree.
        let Ok(tip) = repository.commit_id(&update.local) else { continue };
        let Some(bases) = push.bases(update, &tip)? else { continue };
        if !compared.insert((tip.clone(), bases.clone())) {
            continue;
        }
        let Some(mut trouble) = push.trouble(&tip, &bases)? else { continue };
        if let Trouble::Drift(new) = &mut trouble {
            new.findings.retain(|finding| told.insert((finding.id.clone(), finding.level)));
            new.excuses.retain(|excuse| excused.insert(excuse.clone()));
            if new.is_empty() {
                continue;
            }
        }
        nudges.push(Nudge { name: update.name().to_owned(), tip, base: bases.into_iter().next(), trouble });
    }
    Ok(nudges)
}

impl Push<'_> {
    /// The commits that `tip` is compared with. `None` if the push brings the remote nothing.
    fn bases(&self, update: &Update, tip: &str) -> Result<Option<Vec<String>>, ReferenceError> {
        let Some(replaced) = update.remote.as_ref().and_then(|id| self.repository.commit_id(id).ok()) else {
            return Ok(match self.repository.shared_with(tip, self.remote, &self.on_remote)? {
                Shared::Everything => None,
                Shared::UpTo(bases) => Some(bases.into_iter().take(MOST_BASES).collect()),
            });
        };
        // What a rebase or a merge brought in from the default branch is not this push's doing.
        let default = self.repository.default_branch(self.remote).filter(|(name, _)| name != update.name());
        let brought = default.and_then(|(_, default)| self.repository.merge_base(tip, &default));
        let brought = brought.filter(|fork| self.repository.merge_base(fork, &replaced).as_ref() != Some(fork));
        Ok((replaced != tip).then(|| std::iter::once(replaced).chain(brought).collect()))
    }

    /// Only what is new against every one of `bases` counts.
    fn trouble(&self, tip: &str, bases: &[String]) -> Result<Option<Trouble>, ReferenceError> {
        let verdict = |commit: &str| CommitAnalysis::on(self.repository, commit, &self.options);
        let of_bases = || bases.iter().map(|base| verdict(base)).collect::<Result<Vec<_>, _>>();
        Ok(match CommitAnalysis::on(self.repository, tip, &self.options.since(bases))? {
            CommitAnalysis::Judged(now) => Some(Trouble::Drift(self.news(&now, bases)?)),
            CommitAnalysis::NothingToCheck => {
                let had_layer =
                    !bases.is_empty() && !of_bases()?.iter().any(|it| matches!(it, CommitAnalysis::NothingToCheck));
                had_layer.then_some(Trouble::LayerRemoved)
            }
            CommitAnalysis::Unjudged(error) => {
                let new = !of_bases()?.iter().any(|it| matches!(it, CommitAnalysis::Unjudged(_)));
                Some(Trouble::Unjudged { reason: error.to_string(), new })
            }
        })
    }

    fn news(&self, now: &Analysis, bases: &[String]) -> Result<News, ReferenceError> {
        let Some((first, others)) = bases.split_first() else {
            // The remote has none of this history, so a committed baseline is all that can say what is old.
            let recorded = Reference::tracked(&now.sources.snapshot).ok().map(|recorded| recorded.baseline);
            let recorded = recorded.filter(|recorded| recorded.all_docs == self.options.all_docs);
            return Ok(News::since(&recorded.unwrap_or_else(Baseline::of_nothing), now));
        };
        let mut new = News::since(&self.baseline(first, now)?, now);
        for base in others {
            if !new.is_empty() {
                let also = News::since(&self.baseline(base, now)?, now);
                new.excuses.retain(|excuse| also.excuses.contains(excuse));
                let also: HashSet<&str> = also.findings.iter().map(|finding| finding.id.as_str()).collect();
                new.findings.retain(|finding| also.contains(finding.id.as_str()));
            }
        }
        Ok(new)
    }

    /// A broken graph hides findings, so a push that mends one is compared with the last whole graph as well.
    fn baseline(&self, base: &str, now: &Analysis) -> Result<Baseline, ReferenceError> {
        let at = |commit| Reference::commit(self.repository, commit, &self.options, Some(now)).map(|it| it.baseline);
        let mut baseline = at(base)?;
        if baseline.is_broken() && now.status() != GraphStatus::Broken {
            let earlier = self.repository.first_parent_log(base, Some(MOST_STEPS_BACK + 1))?;
            let mut earlier = earlier.iter().rev().skip(1).filter_map(|commit| at(&commit.id).ok());
            if let Some(whole) = earlier.find(|earlier| !earlier.is_broken()) {
                let seen = std::mem::replace(&mut baseline, whole).findings;
                let known: HashSet<String> = baseline.findings.iter().map(|finding| finding.id.clone()).collect();
                baseline.findings.extend(seen.into_iter().filter(|finding| !known.contains(&finding.id)));
            }
        }
        Ok(baseline)
    }
}
