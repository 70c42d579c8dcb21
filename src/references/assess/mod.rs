//! The one assessor. Most paths that do not resolve are fine, so evidence is weighed against doubts.
//!
//! No single word decides: each lowers confidence by its weight, and enough evidence outweighs it.
//!
//! | Evidence | Strength |
//! |---|---|
//! | The path is there in another letter case | Decisive, unless it is given as an example |
//! | The path was removed, and the six words on each side of it have not changed since | Outweighs any one doubt below but the first |
//! | The path was removed while the document named it, in words that have changed since | Enough |
//! | It is a link or an attachment | Enough |
//! | It is there with other marks between its words: `src/Shop.Till/db` for `src/Shop/Till/db` | Enough |
//! | A file of that name lies in a folder much like the one named | Enough |
//! | The other entries of its list, column or tree resolve. Outside a hub, a tree needs eight of them | Enough |
//! | It has a source ending, the document's other paths resolve, and two of its folders are real or one holds files like it | Enough |
//! | Its folder is real; that folder holds files like it; it was removed before the document named it | Enough together |
//!
//! | Doubt | Strength |
//! |---|---|
//! | The text says that this very path is gone or need not be there; it stands in a changelog; or a `.gitignore` excludes it | Decisive |
//! | The text tells of the past, or gives it as an example, forbidden, planned, elsewhere or still to be made | Outweighs the snapshot |
//! | The same paragraph, item or row names a real file of that name | Outweighs the snapshot |
//! | It is no link or entry of a tree, and its text is not in English | Outweighs the snapshot |
//! | It lies in a build folder, a command writes it, it stands in sample code, or its skill ships to other repositories | Outweighs the snapshot |
//! | A name with no folder is banned, written or plural; or a skill writes the file, has it written, or asks about it | Decisive |
//! | A skill or prompt gives it after "e.g.", in a quotation or in a sample of output | Decisive |
//! | It is an example of how to name files; or the text says anywhere that this folder need not be there | Decisive |
//! | Outside a hub, most of its tree is not there | Decisive |
//! | It is a note or a folder, and has been added and removed twice before | Decisive |
//! | It is a real path less its `src/` | Voids the snapshot |
//! | The change that removed it wrote the words around it; or they have changed since, and tell of the past | Voids its history |
//! | A name with no folder is listed with others, half of which were never here | Voids its history |
//! | A name with no folder is given as an example, or is to be made; or a file of data is written | Outweighs history too |
//! | A word such as "repo" or "cache" is near | Slight |
//!
//! A made-up name such as `src/foo.ts` has no evidence from the snapshot, and is reported only if history had it.
//! Words within a code span or another path are no cues.

pub(super) mod company;
mod doubts;
mod evidence;
mod past;

use std::collections::HashSet;

pub(super) use company::Company;
pub(super) use evidence::{Standing, Weigher};
pub use past::{consult, displaced, trace};

use super::reference::{Shape, Usage};
use super::unresolved::Unresolved;
use crate::history::Wording;
use crate::instructions::locator::Locator;
use crate::model::path;
use crate::prose::cues::{self, Cue};
use crate::prose::words::DATA_EXTENSIONS;

/// The confidence at which a reference is reported.
const ENOUGH: i32 = 10;
/// The signs in a snapshot overlap, so together they outweigh a hint and never a stated reason.
const MOST_FROM_SNAPSHOT: i32 = 16;
/// Outweighs all evidence but a difference in letter case.
const DECISIVE: i32 = 40;

/// What the snapshot says of a path. What speaks for the path has a negative weight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// The path is there in another letter case.
    LetterCase,
    /// The path is there with other marks between its words: `Shop.Till/` for `Shop/Till/`.
    Punctuation,
    /// A link or an attachment can only be meant as a path.
    Explicit,
    /// A file of its name lies in a folder much like the one that it names.
    Moved,
    /// The paths listed or drawn with it resolve.
    Listed,
    /// It has a source file's ending and a folder that fits, and the document's other paths resolve.
    SourcePath,
    /// Something is said to live in `./folder`.
    Located,
    /// It starts in a real folder.
    Rooted,
    /// Two of its folders are real, or it lies in the skill that names it.
    Deep,
    /// Its folder holds files like it.
    Alike,
    /// A command runs it.
    Run,
    /// A command's argument, an entry of a tree or a plain word outside a hub is often made up.
    Incidental,
    /// The paths in a skill or prompt are often what it writes.
    InProcedure,
    /// A folder near the top is often where things are to go, once there are any.
    Vacant,
    /// A program is as likely to write it as a person is.
    Data,
    /// An agent's or editor's settings or working files, which each user may have or not.
    Setting,
    /// The document's paths mostly miss, so it was written for another tree.
    Foreign,
    /// No file of its kind is in the folder that its document speaks for.
    OtherLanguage,
    /// Most of its tree is not there, so the tree teaches a way to lay things out.
    Convention,
    /// It is a real path with some folders left out.
    Abbreviated,
    /// It may be a page of a site or of the forge: `/guide/`, `../issues`.
    Page,
    /// It is a plain word such as "Node.js".
    Product,
    /// Its name stands for any name.
    Placeholder,
}

impl Evidence {
    fn phrase(self) -> &'static str {
        match self {
            Self::LetterCase => "it is there in another letter case",
            Self::Punctuation => "it is there with other marks between its words",
            Self::Explicit => "it can only be meant as a path",
            Self::Moved => "a file of its name is in a like folder",
            Self::Listed => "the paths listed with it resolve",
            Self::SourcePath => "the document's other paths resolve",
            Self::Located => "something is said to live there",
            Self::Rooted => "it starts in a real folder",
            Self::Deep => "more of its folders are real",
            Self::Alike => "its folder holds files like it",
            Self::Run => "a command runs it",
            Self::Incidental => "it is only an argument, an entry of a tree or a plain word",
            Self::InProcedure => "a skill or prompt often names what it writes",
            Self::Vacant => "it may be a place for files that are yet to come",
            Self::Data => "a program may write it",
            Self::Setting => "it is a setting that each user may have or not",
            Self::Foreign => "the document's paths mostly miss",
            Self::OtherLanguage => "no file here has its ending",
            Self::Convention => "its tree may only teach a convention",
            Self::Abbreviated => "it may be short for a real path",
            Self::Page => "it may be a page of a site",
            Self::Product => "it may be the name of a product",
            Self::Placeholder => "it looks like a placeholder",
        }
    }

    fn weight(self) -> i32 {
        match self {
            Self::LetterCase => DECISIVE,
            Self::Explicit | Self::Punctuation => 12,
            Self::Moved | Self::Listed | Self::SourcePath | Self::Located => 10,
            Self::Deep | Self::Alike => 7,
            Self::Run => 4,
            Self::Rooted => 3,
            Self::InProcedure | Self::Vacant => -7,
            Self::Data | Self::Setting | Self::Incidental | Self::OtherLanguage | Self::Product => -11,
            Self::Foreign | Self::Convention | Self::Abbreviated | Self::Page | Self::Placeholder => -DECISIVE,
        }
    }
}

/// A reason why a path may rightly be missing, even one that was once there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    Said(Cue),
    /// A `.gitignore` excludes it.
    Ignored,
    /// It lies in a folder such as `dist`.
    Built,
    /// A command writes it, or another sentence says that it is made.
    Written,
    /// A command writes a name with no folder; or a step of its skill or prompt puts it there, or asks whether it is there.
    Installed,
    /// It is written, and holds data.
    AtRunTime,
    /// The text bans a name with no folder, or the making of a path. That stays good advice when the file goes.
    Banned,
    /// A name with no folder stands for all the files that are called so.
    Kind,
    /// A skill or prompt gives it after "e.g." or in a quotation, or a text shows with it how to name files. The advice holds without it.
    Illustration,
    /// A command names it in a folder that kg does not know.
    InUnknownFolder,
    /// It stands in sample code. That counts twice where the code is called an example.
    Sample,
    /// A name with no folder, which is given as an example or is to be made, could be any file's.
    AnyFile,
    /// Its sentence may give any of these reasons, in a language that kg does not read.
    NotEnglish,
    /// Its sentence also names a real file of that name, so it is that file's place somewhere else.
    Accompanied,
    /// Its document may speak of another repository, as a shipped skill does.
    OtherRepository,
}

impl Doubt {
    fn phrase(self) -> &'static str {
        match self {
            Self::Said(cue) => cue.phrase(),
            Self::Ignored => "it is gitignored",
            Self::Built => "a build may make it",
            Self::Written => "a command or a sentence makes it",
            Self::Installed => "the steps around it do not count on its being there",
            Self::AtRunTime => "a program may write it at run time",
            Self::Banned => "the text bans any such file",
            Self::Kind => "it names a kind of file",
            Self::Illustration => "it only illustrates advice",
            Self::InUnknownFolder => "its command runs in a folder that kg does not know",
            Self::Sample => "it is in sample code",
            Self::AnyFile => "it could be any file's name",
            Self::NotEnglish => "its text is not in English, so kg cannot read its reasons",
            Self::Accompanied => "the text gives the file's real place too",
            Self::OtherRepository => "its document may speak of another repository",
        }
    }

    fn weight(self) -> i32 {
        match self {
            Self::Said(Cue::Gone | Cue::Optional | Cue::Logged)
            | Self::Ignored
            | Self::Banned
            | Self::Kind
            | Self::Installed
            | Self::Illustration => DECISIVE,
            Self::Said(Cue::Former | Cue::Past) | Self::AtRunTime => 10,
            Self::Said(Cue::Hint) => 3,
            // A forbidden or negated path is denied too, an instance is an example too, and one of two paths is as much a path.
            Self::Said(Cue::Forbidden | Cue::Negated | Cue::Instance | Cue::Choice) => 0,
            Self::AnyFile => 5,
            Self::Sample => 15,
            Self::Said(_)
            | Self::Built
            | Self::Written
            | Self::InUnknownFolder
            | Self::NotEnglish
            | Self::Accompanied
            | Self::OtherRepository => 8,
        }
    }
}

impl Unresolved {
    /// Whether the snapshot alone gives reason enough to report it.
    pub fn is_broken(&self, locator: &Locator<'_>) -> bool {
        self.has_evidence() && self.snapshot_weight() - self.doubt_weight(locator, false) >= ENOUGH
    }

    /// Whether the snapshot and history together do.
    pub fn is_reported(&self, locator: &Locator<'_>) -> bool {
        let weight = self.snapshot_weight() + self.history_weight();
        weight >= ENOUGH
            && weight - self.doubt_weight(locator, self.is_untouched()) >= ENOUGH
            && !self.comes_and_goes()
            && (!self.is_told_as_past(locator) || self.is_broken(locator))
            && (!self.was_untracked_on_purpose(locator) || self.is_broken(locator))
    }

    /// Whether its loss since an earlier run is worth telling.
    pub fn is_a_loss(&self, locator: &Locator<'_>) -> bool {
        // A lone name resolves by the words around it. If no file has gone, it is those words that have changed.
        let is_still_there = || {
            self.past().is_none()
                && self.namesake.is_none()
                && !self.reference.form.is_link()
                && !self.reference.has_folders()
                && locator.tree().named(self.reference.bare_path()).next().is_some()
        };
        !self.is_excused(locator)
            && !self.reference.is_a_route()
            && !is_still_there()
            && !self.comes_and_goes()
            && !self.was_untracked_on_purpose(locator)
            && !self.resolved_by_chance()
            && self.may_mean(&self.missing)
    }

    /// The change that removed the path wrote its words, and they do not say to open it; or they have changed since, and tell of the past.
    fn is_told_as_past(&self, locator: &Locator<'_>) -> bool {
        self.past().is_some_and(|past| match past.wording {
            Wording::Untouched => false,
            Wording::OfTheLoss => !self.is_to_be_opened(),
            Wording::Later => self.doubts(locator).contains(&Doubt::Said(Cue::Past)),
        })
    }

    /// The text tells of a file that each change brings and each release takes away. A link is there to be followed.
    fn comes_and_goes(&self) -> bool {
        !self.reference.form.is_link() && self.past().is_some_and(|past| past.comes_and_goes)
    }

    fn is_to_be_opened(&self) -> bool {
        self.document.as_ref().is_some_and(|it| cues::opens(it, &self.reference.markup))
    }

    /// The file that it meant has left git, and is now ignored.
    fn was_untracked_on_purpose(&self, locator: &Locator<'_>) -> bool {
        self.past()
            .is_some_and(|past| !self.candidates.contains(&past.path) && doubts::is_ignored_path(locator, &past.path))
    }

    /// Whether the text knows that it is gone, or does not need it. Its loss since an earlier run is then no news.
    fn is_excused(&self, locator: &Locator<'_>) -> bool {
        let has = |doubt| self.doubts(locator).contains(&doubt);
        let says = |cue| has(Doubt::Said(cue));
        // Ignoring a path is one way to lose it, unless each machine keeps or makes its own.
        let is_kept_locally = has(Doubt::Ignored)
            && (is_data(self)
                || says(Cue::Made)
                || (self.reference.shape == Shape::File && !self.reference.has_folders() && !self.is_to_be_opened()));
        self.doubts(locator).iter().any(|it| it.weight() == DECISIVE && *it != Doubt::Ignored)
            || (is_kept_locally && !self.reference.form.is_link())
            || (says(Cue::Former) && !self.is_untouched())
            || self.is_told_as_past(locator)
            || (has(Doubt::AnyFile) && (says(Cue::Example) || self.standing == Standing::Procedure))
    }

    /// What speaks for a finding, and what against, in words.
    pub fn reasons(&self, locator: &Locator<'_>) -> [Vec<String>; 2] {
        let signs = |is_for: bool| {
            self.evidence.iter().filter(move |it| (it.weight() > 0) == is_for).map(|it| it.phrase().to_owned())
        };
        let doubts = self.doubts(locator).iter().filter(|it| it.weight() > 0).map(|it| it.phrase().to_owned());
        [
            signs(true).chain(self.past().map(|past| format!("it was {}", past.sentence()))).collect(),
            signs(false).chain(doubts).chain(self.comes_and_goes().then(|| "it comes and goes".to_owned())).collect(),
        ]
    }

    pub(super) fn has_evidence(&self) -> bool {
        self.snapshot_weight() >= ENOUGH
    }

    fn snapshot_weight(&self) -> i32 {
        let most = if self.differs_in_case { DECISIVE } else { MOST_FROM_SNAPSHOT };
        self.evidence.iter().map(|it| it.weight()).sum::<i32>().clamp(0, most)
    }

    /// Words that stood beside the path while it was there do not tell of its removal.
    fn doubt_weight(&self, locator: &Locator<'_>, is_untouched: bool) -> i32 {
        let is_void = |doubt: &&Doubt| {
            is_untouched && matches!(doubt, Doubt::Said(Cue::Former | Cue::Denied | Cue::Hint) | Doubt::NotEnglish)
        };
        // An example that differs from a real file in its letter case alone does so by chance.
        let is_chance =
            |doubt: &Doubt| self.differs_in_case && matches!(doubt, Doubt::Said(Cue::Example | Cue::Quoted));
        let weight = |doubt: &Doubt| if is_chance(doubt) { DECISIVE } else { doubt.weight() };
        self.doubts(locator).iter().filter(|it| !is_void(it)).map(weight).sum()
    }

    pub(super) fn doubts(&self, locator: &Locator<'_>) -> &[Doubt] {
        self.doubts.get_or_init(|| doubts::of(locator, self))
    }
}

/// What one sentence or command says is made is made wherever the document names it.
pub(super) fn share_doubts(locator: &Locator<'_>, unresolved: &mut [Unresolved]) {
    share_installs(locator, unresolved);
    let suspects: HashSet<&str> =
        unresolved.iter().filter(|it| it.has_evidence() || is_data(it)).map(|it| it.missing.as_str()).collect();
    let is_made =
        |it: &&Unresolved| it.doubts(locator).iter().any(|it| matches!(it, Doubt::Written | Doubt::Said(Cue::Made)));
    let named = unresolved.iter().filter(|it| suspects.contains(it.missing.as_str()));
    let made: HashSet<String> = named.filter(is_made).map(|it| it.missing.clone()).collect();
    for other in unresolved.iter_mut().filter(|it| made.contains(&it.missing) && !it.reference.form.is_link()) {
        let shared = [(!is_made(&&*other)).then_some(Doubt::Written), is_data(other).then_some(Doubt::AtRunTime)];
        other.doubts.get_mut().into_iter().for_each(|doubts| doubts.extend(shared.into_iter().flatten()));
    }
}

/// A procedure that writes a file into a real folder, or asks whether it is there, goes on to speak of it as if it were.
/// So does any text, of a folder that it has said need not be there.
fn share_installs(locator: &Locator<'_>, unresolved: &mut [Unresolved]) {
    // Of a script, "writes" tells what it does.
    let is_a_record = |it: &Unresolved| path::is_markdown(&it.missing) || is_data(it);
    let is_installed = |it: &&Unresolved| {
        let is_written =
            || it.reference.usage == Usage::Written && locator.tree().has_folder(path::parent(&it.missing));
        let says = |cue| it.doubts(locator).contains(&Doubt::Said(cue));
        let is_said_to_be =
            || if it.reference.has_folders() { says(Cue::Optional) } else { is_a_record(it) && says(Cue::Made) };
        match it.reference.shape {
            Shape::File => it.standing == Standing::Procedure && (is_written() || is_said_to_be()),
            Shape::Folder => says(Cue::Optional),
            Shape::Name => false,
        }
    };
    let installed: HashSet<String> = unresolved.iter().filter(is_installed).map(|it| it.missing.clone()).collect();
    for other in unresolved.iter_mut().filter(|it| installed.contains(&it.missing) && !it.reference.form.is_link()) {
        other.doubts(locator);
        other.doubts.get_mut().into_iter().for_each(|doubts| doubts.push(Doubt::Installed));
    }
}

fn is_data(unresolved: &Unresolved) -> bool {
    path::extension(&unresolved.missing).is_some_and(|ending| DATA_EXTENSIONS.has(ending))
}
