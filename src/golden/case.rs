//! Finding the cases of a suite, and what each one expects.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::analysis::{Analysis, registry};
use crate::config::{ConfigError, Located, Reader};
use crate::model::extractor::GraphStatus;
use crate::model::finding::{Band, Finding, Level};
use crate::store;
use crate::syntax::text::Text;

pub const SNAPSHOT: &str = "snapshot.txt";
pub const SETTINGS: &str = "case.toml";
const FILES: &str = "repo";

#[derive(Debug, thiserror::Error)]
pub enum CaseError {
    #[error("cannot read `{path}`: {reason}")]
    Unreadable { path: String, reason: String },
    #[error(transparent)]
    Settings(#[from] ConfigError),
    #[error(
        "`{0}` is not a case: it has no {FILES}/ folder, {SETTINGS} or {SNAPSHOT}\n  \
         help: move its files into `{0}/{FILES}/`, or start its name with `_` to leave it out"
    )]
    NotACase(String),
}

pub struct Case {
    pub name: String,
    /// Where the snapshot is, or would go.
    pub snapshot: PathBuf,
    /// The folder to stage. `None` for a case of the repository that kg runs in.
    pub files: Option<PathBuf>,
    pub expected: Expected,
}

/// `case.toml`.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Expected {
    /// Without it, any status but `broken` passes.
    pub graph_status: Option<GraphStatus>,
    pub all_docs: bool,
    must: Vec<Located<Wanted>>,
    must_not: Vec<Located<Wanted>>,
}

/// Matches the findings that have every field given.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    code: Option<Located<String>>,
    subject: Option<String>,
    file: Option<String>,
    note: Option<String>,
    level: Option<Level>,
}

/// The cases in the subfolders of `suite`, by name; or `suite` itself, if it is one. No symlink leads out of `bound`.
pub fn discover(suite: &Path, bound: &Path) -> Result<Vec<Case>, CaseError> {
    if is_case(suite) {
        return Ok(vec![Case::at(suite, bound)?]);
    }
    let entries = match std::fs::read_dir(suite) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => {
            entries.and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(|error| unreadable(suite, error))?
        }
    };
    let listed = entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '_']));
    let mut folders: Vec<PathBuf> = listed.map(std::fs::DirEntry::path).filter(|path| path.is_dir()).collect();
    folders.sort();
    let case = |folder: &PathBuf| match is_case(folder) {
        true => Case::at(folder, bound),
        false => Err(CaseError::NotACase(folder.display().to_string())),
    };
    folders.iter().map(case).collect()
}

fn is_case(folder: &Path) -> bool {
    folder.join(FILES).is_dir() || folder.join(SETTINGS).is_file() || folder.join(SNAPSHOT).is_file()
}

fn unreadable(path: &Path, reason: impl ToString) -> CaseError {
    CaseError::Unreadable { path: path.display().to_string(), reason: reason.to_string() }
}

impl Case {
    pub fn at(folder: &Path, bound: &Path) -> Result<Self, CaseError> {
        let part = |name: &str| {
            let part = folder.join(name);
            std::path::absolute(&part).and_then(|it| store::inside(bound, it)).map_err(|error| unreadable(&part, error))
        };
        let named =
            folder.file_name().map(Into::into).or_else(|| Some(folder.canonicalize().ok()?.file_name()?.to_owned()));
        Ok(Self {
            name: named.unwrap_or_default().to_string_lossy().into_owned(),
            snapshot: part(SNAPSHOT)?,
            files: Some(part(FILES)?).filter(|files| files.is_dir()),
            expected: part(SETTINGS).and_then(|_| Expected::read(&folder.join(SETTINGS)))?,
        })
    }
}

impl Expected {
    fn read(file: &Path) -> Result<Self, CaseError> {
        let bytes = match store::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes.map_err(|error| unreadable(file, error))?,
        };
        let text = Text::decode(&file.display().to_string(), bytes).map_err(|error| unreadable(file, error))?;
        let reader = Reader::new(&text);
        let expected: Self = reader.parse()?;
        for wanted in expected.must.iter().chain(&expected.must_not) {
            if **wanted == Wanted::default() {
                return Err(reader.error(wanted, "give at least one of code, subject, file, note and level").into());
            }
            // A misspelt code under `must_not` would pass for ever.
            if let Some(code) = &wanted.code {
                registry::CODES.parse(code).map_err(|message| reader.error(code, message))?;
            }
        }
        Ok(expected)
    }

    /// A sentence for each expectation that `analysis` does not meet.
    /// `unforeseen` holds the ids of findings that the kg for which the case was written could not see.
    pub(super) fn unmet(&self, analysis: &Analysis, unforeseen: &HashSet<String>) -> Vec<String> {
        let foreseen = || analysis.findings.iter().filter(|finding| !unforeseen.contains(&finding.id));
        let status = match analysis.status() {
            GraphStatus::Degraded
                if !foreseen().any(|it| it.band == Band::Parser) && self.graph_status == Some(GraphStatus::Healthy) =>
            {
                GraphStatus::Healthy
            }
            status => status,
        };
        let wrong_status = match self.graph_status {
            Some(expected) if expected != status => {
                Some(format!("the graph is {}, and the case expects it to be {}", status.name(), expected.name()))
            }
            None if status == GraphStatus::Broken => {
                Some(format!("the graph is broken; if it should be, say `graph_status = \"broken\"` in {SETTINGS}"))
            }
            _ => None,
        };
        let found = |wanted: &Wanted| analysis.findings.iter().find(|finding| wanted.matches(finding));
        let absent = self.must.iter().filter(|wanted| found(wanted).is_none());
        let absent = absent.map(|wanted| format!("must appear, and does not: {}", wanted.describe()));
        let present = self.must_not.iter().filter_map(|wanted| {
            let finding = foreseen().find(|finding| wanted.matches(finding))?;
            Some(format!("must not appear, and does: {} ({}: {})", wanted.describe(), finding.place, finding.message))
        });
        wrong_status.into_iter().chain(absent).chain(present).collect()
    }
}

impl Wanted {
    /// An excused finding counts only for an entry that asks for `info`.
    fn matches(&self, finding: &Finding) -> bool {
        self.code.as_ref().is_none_or(|code| **code == finding.code.name())
            && self.subject.as_ref().is_none_or(|subject| *subject == finding.subject)
            && self.file.as_deref().is_none_or(|file| file == &*finding.place.file)
            && (self.note.is_none() || self.note == finding.note)
            && self.level.map_or(finding.allowed.is_none(), |level| level == finding.level)
    }

    fn describe(&self) -> String {
        let fields = [
            ("code", self.code.as_ref().map(|code| code.as_str())),
            ("subject", self.subject.as_deref()),
            ("file", self.file.as_deref()),
            ("note", self.note.as_deref()),
            ("level", self.level.map(Level::name)),
        ];
        let given = fields.into_iter().filter_map(|(name, value)| Some(format!("{name} = {:?}", value?)));
        given.collect::<Vec<_>>().join(", ")
    }
}
