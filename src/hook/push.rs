//! Judging the commits of a push against what the remote already has.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use super::judged::Judged;
use crate::analysis::{Analysis, Options};
use crate::drift::Drift;
use crate::drift::baseline::{Allowance, Baseline};
use crate::drift::reference::{CommitAnalysis, Reference, ReferenceError};
use crate::git::{Repository, Snapshot};
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Finding, Level};

/// A branch that merged many others meets the remote at as many commits. Each costs one analysis.
const MOST_BASES: usize = 4;
/// How far back to look for a whole graph, when the remote's is broken.
const MOST_STEPS_BACK: usize = 20;

/// How many bases are kept for the refs that follow.
const MOST_KEPT: usize = 8;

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
    pub fn fails(&self, fail_on: Level) -> bool {
        match &self.trouble {
            Trouble::Drift(new) => new.findings.iter().any(|finding| finding.level <= fail_on),
            Trouble::LayerRemoved => true,
            Trouble::Unjudged { new, .. } => *new,
        }
    }
}

struct Push<'a> {
    repository: &'a Arc<Repository>,
    options: Options,
    /// For the tip of each new ref that brings something, where it meets the remote.
    forks: HashMap<String, Vec<String>>,
    /// The name and tip of the remote's default branch.
    default_branch: Option<(String, String)>,
    latest: Option<Judged>,
    /// By commit.
    baselines: VecDeque<(String, Rc<Baseline>)>,
}

/// A nudge for each ref that brings something new. A finding is told once, however many refs bring it.
pub fn judge(
    repository: &Arc<Repository>,
    remote: &str,
    updates: &[Update],
    options: &Options,
) -> Result<Vec<Nudge>, ReferenceError> {
    // A tag may name a blob or a tree, and this clone may lack what the remote has.
    let commit = |id: &str| repository.commit_id(id).ok();
    let replaced: Vec<Option<String>> = updates.iter().map(|update| commit(update.remote.as_ref()?)).collect();
    let pushed = updates.iter().zip(&replaced).filter(|(update, _)| !is_zero(&update.local));
    let pushed: Vec<_> =
        pushed.filter_map(|(update, replaced)| Some((update, commit(&update.local)?, replaced))).collect();
    let new_tips: Vec<&str> =
        pushed.iter().filter(|(.., replaced)| replaced.is_none()).map(|(_, tip, _)| tip.as_str()).collect();
    let on_remote: Vec<String> = replaced.iter().flatten().cloned().collect();
    let mut push = Push {
        repository,
        options: Options { cache: Some(Arc::default()), ..options.clone() },
        forks: repository.forks_from(remote, &new_tips, &on_remote)?,
        default_branch: if on_remote.is_empty() { None } else { repository.default_branch(remote) },
        latest: None,
        baselines: VecDeque::new(),
    };
    let (mut compared, mut told, mut nudges) = (HashSet::new(), BTreeSet::new(), Vec::new());
    let mut excused = BTreeSet::new();
    for (update, tip, replaced) in pushed {
        let Some(bases) = push.bases(update, &tip, replaced.as_deref()) else { continue };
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
    fn bases(&self, update: &Update, tip: &str, replaced: Option<&str>) -> Option<Vec<String>> {
        let Some(replaced) = replaced else {
            return Some(self.forks.get(tip)?.iter().take(MOST_BASES).cloned().collect());
        };
        if replaced == tip {
            return None;
        }
        // What a rebase or a merge brought in from the default branch is not this push's doing.
        let default = self.default_branch.as_ref().filter(|(name, _)| name != update.name());
        let brought = default.and_then(|(_, default)| self.repository.merge_base(tip, default));
        let brought = brought.filter(|fork| self.repository.merge_base(fork, replaced).as_ref() != Some(fork));
        Some(std::iter::once(replaced.to_owned()).chain(brought).collect())
    }

    /// Only what is new against every one of `bases` counts.
    fn trouble(&mut self, tip: &str, bases: &[String]) -> Result<Option<Trouble>, ReferenceError> {
        let is_told = |tip: &Snapshot| self.latest.as_ref().is_some_and(|latest| latest.tells_all_of(tip, bases));
        let Some(verdict) = CommitAnalysis::unless_known(self.repository, tip, &self.options.since(bases), is_told)?
        else {
            return Ok(None);
        };
        let of_base = |base: &String| CommitAnalysis::on(self.repository, base, &self.options);
        let of_bases = || bases.iter().map(of_base).collect::<Result<Vec<_>, _>>();
        Ok(match verdict {
            CommitAnalysis::Judged(now) => {
                let news = self.news(&now, bases)?;
                self.latest = Some(Judged::new(now, bases));
                Some(Trouble::Drift(news))
            }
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

    fn news(&mut self, now: &Analysis, bases: &[String]) -> Result<News, ReferenceError> {
        let Some((first, others)) = bases.split_first() else {
            // The remote has none of this history, so a committed baseline is all that can say what is old.
            let recorded = Reference::tracked(&now.sources.snapshot).ok();
            let Some(mut recorded) = recorded.filter(|it| it.baseline.all_docs == self.options.all_docs) else {
                return Ok(News::since(&Baseline::of_nothing(), now));
            };
            recorded.upgrade(self.repository, &self.options, now);
            return Ok(News::since(&recorded.baseline, now));
        };
        let mut new = News::since(&*self.baseline(first, now)?, now);
        for base in others {
            if !new.is_empty() {
                let also = News::since(&*self.baseline(base, now)?, now);
                new.excuses.retain(|excuse| also.excuses.contains(excuse));
                let also: HashSet<&str> = also.findings.iter().map(|finding| finding.id.as_str()).collect();
                new.findings.retain(|finding| also.contains(finding.id.as_str()));
            }
        }
        Ok(new)
    }

    fn baseline(&mut self, base: &str, now: &Analysis) -> Result<Rc<Baseline>, ReferenceError> {
        if let Some((_, kept)) = self.baselines.iter().find(|(commit, _)| commit == base) {
            return Ok(kept.clone());
        }
        let Reference { baseline, caveat, .. } = Reference::commit(self.repository, base, &self.options, Some(now))?;
        // With a caveat, it depends on the tip as well.
        if caveat.is_some() {
            return self.with_what_it_hid(baseline, base, now).map(Rc::new);
        }
        let baseline = Rc::new(baseline);
        self.baselines.push_front((base.to_owned(), baseline.clone()));
        self.baselines.truncate(MOST_KEPT);
        Ok(baseline)
    }

    /// A broken graph hides findings, so a push that mends one is compared with the last whole graph as well.
    fn with_what_it_hid(&self, mut baseline: Baseline, base: &str, now: &Analysis) -> Result<Baseline, ReferenceError> {
        let at = |commit| Reference::commit(self.repository, commit, &self.options, Some(now)).map(|it| it.baseline);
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
