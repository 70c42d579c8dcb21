//! The word lists that tell a map from what looks like one, and a dead scope from a harmless one.

use crate::prose::word_list::Words;

/// Under such a heading, a path beside a note says what was once done to them.
pub static PAST_HEADINGS: Words = Words::new(
    "changelog*|change log|history|release notes|recent changes|recent updates|what's new|revisions|unreleased|\
     変更履歴|更新履歴|更新日志|变更记录|更新记录|변경 이력|historial|historique|änderungsprotokoll|история изменений",
);

/// An entry of a changelog opens with one of these.
pub static PAST_VERBS: Words = Words::new(
    "added|moved|removed|renamed|updated|changed|fixed|created|deleted|merged|migrated|extracted|refactored|dropped|rewrote",
);

/// A table whose first column is one of these is a log.
pub static LOG_COLUMNS: Words = Words::new("date|version|release|step|datum|fecha|日付|日期|날짜");

/// A step of a how-to opens with one of these. A map's row names a place, or says "when".
pub static STEP_VERBS: Words = Words::new(
    "create|add|copy|run|register|write|move|rename|delete|implement|update|put|define|export|generate|make|wire|edit|open",
);

/// A heading over steps.
pub static HOW_TO_HEADINGS: Words =
    Words::new("how to|how-to|howto|adding|creating|add a|create a|steps|step-by-step|recipe*|tutorial|walkthrough");

/// A heading or column that introduces the parts of a program, which may cite a rule without being its scope.
pub static LAYOUT: Words = Words::new("module*|architecture|structure|layout|component*|responsibilit*");

/// Right before a note's name, these cite it.
pub static CITING: Words = Words::new("see|cf|per|follows|documented|described|details|siehe|voir|ver|см");

/// The labels under which a section about one note gives that note's scope.
pub static SCOPE_LABELS: Words = Words::new(
    "applies to|applied to|apply to|applyto|applies|scope|scoped to|path|paths|glob|globs|pattern|patterns|file pattern|\
     file patterns|filematchpattern|files|trigger|triggers|triggers on|auto attached|auto attaches to|auto applied to|\
     auto applies to|适用范围|适用于|適用範囲|適用対象|対象|적용 대상|적용 범위",
);

/// A fence in one of these holds a tree or plain lines. One in Markdown or YAML holds an example.
pub static TREE_LANGUAGES: Words = Words::new("text|txt|plain|plaintext|tree|bash|sh|shell|console");

/// A fence in one of these that is no tree shows how to write a map, or runs commands on the notes.
pub static EXAMPLE_LANGUAGES: Words = Words::new("md|markdown|bash|sh|shell|console|powershell");

/// The last word of a folder that a tool writes, as in `graph-out`.
pub static OUTPUT_ENDINGS: Words = Words::new("out|output|outputs|cache|tmp|reports|results|artifacts");

/// Folders that many projects have, and that a rule lists in case this one gets them.
pub static USUAL_FOLDERS: Words = Words::new(
    "src|lib|libs|app|apps|packages|shared|common|core|contracts|test|tests|__tests__|spec|e2e|scripts|docs|utils|types|\
     components|pages|hooks|styles|config|internal|pkg|cmd",
);

/// Files that lie in a folder for git's sake, and that no rule is about.
pub static HOUSEKEEPING: Words = Words::new(".gitignore|.gitkeep|.keep|.gitattributes|.ds_store");
