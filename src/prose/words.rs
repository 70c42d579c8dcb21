//! Every heuristic word list of the retrieval layer, each with the reason that it exists.

use super::word_list::Words;

/// `name.ext` is a file only with a known ending: `window.onload` has the same shape.
pub static EXTENSIONS: Words = Words::new(
    "md|mdc|mdx|markdown|rst|adoc|txt|json|jsonc|json5|jsonl|yaml|yml|toml|xml|ini|cfg|conf|properties|lock|csv|tsv|\
     js|mjs|cjs|jsx|ts|mts|cts|tsx|vue|svelte|astro|html|htm|css|scss|sass|less|py|pyi|ipynb|rs|go|mod|sum|rb|erb|rake|\
     php|java|kt|kts|scala|groovy|gradle|swift|m|mm|c|h|cc|cpp|cxx|hpp|cs|fs|csproj|fsproj|sln|slnx|props|targets|razor|\
     cshtml|xaml|resx|sh|bash|zsh|fish|ps1|psm1|bat|cmd|sql|prisma|graphql|gql|proto|tf|tfvars|hcl|nix|lua|dart|ex|exs|\
     erl|hs|ml|clj|zig|pl|jl|cmake|mk|bzl|rules|plist|svg|png|jpg|jpeg|gif|webp|ico|pdf|wasm|tmpl|tpl|j2|hbs|feature|po|\
     sol|cu|cuh|hh|jsonnet|nu|gd|qml|elm|nim|jinja|jinja2|ejs|njk|sbt|cabal|podspec|gemspec|xcconfig|bicep|rego|wgsl|glsl|hlsl",
);

/// Instruction files in these folders belong to a test, a template or someone else's project.
pub static FOREIGN_FOLDERS: Words = Words::new(
    ".kg|fixture|fixtures|__fixtures__|test-fixtures|test_fixtures|testdata|test-data|test_data|__snapshots__|snapshots|\
     __mocks__|template|templates|_templates|scaffold|scaffolds|boilerplate|skeleton|vendor|vendored|_vendor|\
     third_party|third-party|thirdparty|node_modules|site-packages|examples|example|samples|archive|archived|_archive|retired|attic",
);

/// Tests are kept in these. Below one, each folder in one of the [`TEST_DATA_FOLDERS`] is an input.
pub static TEST_FOLDERS: Words = Words::new("test|tests|__tests__|spec|specs|e2e|evals|testing");
pub static TEST_DATA_FOLDERS: Words =
    Words::new("cases|data|resources|inputs|projects|repos|workspaces|golden|goldens|expected|scenarios|assets|mocks");
/// Among tests, a folder whose name starts with one of these stands in for a user's: `fake_project`.
pub static MADE_UP_FOLDERS: Words = Words::new("mock|fake|dummy|sample|stub|fixture|example");

/// Those whose skills are widely copied, with the name in the header and no address.
pub static SKILL_PUBLISHERS: Words = Words::new(
    "anthropic|vercel|laravel|spatie|supabase|expo|prisma|clickhouse|mintlify|stripe|clerk|callstack|openspec|shadcn|\
     google|microsoft|cloudflare|hashicorp|nvidia|neon|sanity|remotion|posthog",
);

/// The hub of one of these describes the samples, though a hub further down belongs to one of them.
pub const SAMPLE_FOLDERS: [&str; 2] = ["examples", "samples"];

/// Notes that no agent finds by itself are usually kept in a folder of one of these names.
pub static NOTE_FOLDERS: Words = Words::new(
    "rules|.rules|agent-rules|ai-rules|.ai-rules|agent_docs|agent-docs|agent-guides|ai-docs|.ai|instructions|guidelines",
);

/// Folders at the root that may hold one of the [`NOTE_FOLDERS`], as any hidden folder may.
pub const ABOVE_NOTE_FOLDERS: [&str; 4] = ["docs", "doc", "ai", "agents"];

/// A skill below one of these is there to be tested, not installed.
pub const SKILL_TEST_FOLDERS: [&str; 3] = ["test", "tests", "evals"];

/// What a skill keeps in one of these is for a tool, which needs no link to it.
pub static SKILL_TOOL_FOLDERS: Words = Words::new("assets|evals|tests|test|scripts|agents|commands");

/// Whatever lies in one of these is addressed to an agent.
pub static AGENT_FOLDERS: Words = Words::new(".claude|.agents|.agent|.ai|.codex|.cursor|.gemini");

/// Folders whose files exist to be named by an instruction file, so that an unnamed one is lost.
pub static SUPPORT_FOLDERS: Words =
    Words::new("rules|.rules|agent-rules|ai-rules|agent_docs|agent-docs|references|guidelines");

/// Files that sit among notes and are about the folder, not notes themselves.
pub static INDEX_NAMES: Words =
    Words::new("readme|index|_index|license|licence|notice|changelog|contributing|template|_template");

/// Beside a skill, a file of such a name is for people and catalogues.
pub static FOR_PEOPLE: Words = Words::new(
    "card|about|authors|credits|attribution*|acknowledg*|provenance|upstream|sources|changes|history|roadmap|todo|plan|privacy",
);

/// Anywhere in a skill, a file of such a name tells how the skill itself is tested.
pub static ABOUT_A_SKILL: Words = Words::new("eval|evals|manual-verif*|manual-test*");

/// Documents that record the past, where a dead link is history.
pub static HISTORY_NAMES: Words =
    Words::new("changelog*|changes|history|release notes|release-notes|release_notes|archive*|handoff*");

/// A guide or a skill that is called so speaks of old releases as much as new ones.
pub static OF_RELEASES: Words = Words::new("upgrade*|upgrading|migrate|migrating|lessons|changelog*|release-notes");

/// Each document in one of these, but for its index, was true on its own day.
pub static RECORD_FOLDERS: Words = Words::new(
    "implemented|done|completed|sessions|retrospectives|postmortems|incidents|adr|adrs|historical|plans|analysis|research|investigations|audits",
);

/// Documents in a folder of such a name have been put aside.
pub static SHELVED: Words = Words::new("legacy|old|deprecated|obsolete|backup|backups");

/// An agent keeps its notes in a document of such a name, and starts a new one if there is none.
pub static WORKING_NOTES: Words = Words::new(
    "todo|todos|todolist|tasks|plan|task_plan|notes|learnings|lessons|progress|findings|scratch|scratchpad|handoff",
);

/// A file whose name ends in one of these is each person's own, whether or not a `.gitignore` says so.
pub static PERSONAL: Words = Words::new("local|personal|private");

/// Words around a path that neither narrow it nor add a topic: "anything under `css/`".
pub static FILLER: Words = Words::new(
    "a|all|also|an|and|any|anything|anywhere|are|at|before|below|change|changes|changing|code|dir|directories|directory|\
     e.g|edit|editing|edits|either|etc|every|everything|file|files|folder|folders|for|i.e|if|in|inside|it|matching|\
     modify|modifying|of|on|or|path|paths|plus|read|reading|root|the|to|touch|touches|touching|under|when|whenever|\
     with|within|work|working|you|you're",
);

/// After one of these, a scope is subtracted.
pub static EXCEPTION: Words = Words::new(
    "except|excepting|excluding|excludes|excl|not|never|other than|outside|minus|außer|sauf|excepto|exceto|кроме|除了|除外|不含",
);

/// A table or heading that says its notes arrive by path, without anyone asking.
pub static PROMISE: Words = Words::new(
    "auto*|when loaded|loaded when|loads when|loads on|scoped|path-scoped|glob*|applyto|paths:|activat*|attach*|自动|自動|자동",
);

/// A table of scopes and notes that is about something other than routing.
pub static NOT_A_MAP: Words =
    Words::new("overlap*|shared scope|conflict*|example*|syntax|migrat*|renam*|superseded|anti-pattern*");

/// A column or table that says when to read a note, even if none of its rows is a path.
pub static ROUTING: Words = Words::new(
    "touch*|when|trigger*|edit*|working on|area|task*|scope*|path*|pattern*|glob*|appl*|concern*|topic*|domain|load*",
);

/// A column that describes a note. Paths in it are asides, not the note's scope.
pub static DESCRIPTION: Words = Words::new(
    "description|purpose|summary|content*|covers|about|notes|details|why|what it*|key files|reference*|source*|enforce*|\
     status|owner*|template*|说明|描述|内容|説明|설명",
);

/// The verbs, objects and conjunctions of "Load this when…", the header that gives a note's scope.
pub static HEADER_VERBS: Words = Words::new("load|read|apply|consult|open|use|follow");
pub static HEADER_OBJECTS: Words =
    Words::new("this|these|it|me|the|file|note|rule|rules|doc|document|guide|only|first");
pub static HEADER_CONDITIONS: Words = Words::new("when|whenever|before|if");
/// The same header as a label: "Applies to: …".
pub static HEADER_LABELS: Words = Words::new(
    "applies to|applies when|scope|paths|files|when to load|when to read|trigger|triggers|gilt für|geltungsbereich|\
     se aplica a|aplica-se a|s'applique à|применяется к|适用范围|适用于|適用範囲|対象|적용 대상|적용 범위",
);

/// What follows one of these in a scope is a cross-reference, not a part of the scope.
pub static CROSS_REFERENCE: Words = Words::new("see|cf|compare|siehe|voir|ver|см|参见|参照|참고");

/// Right before a path, these tell the reader to open it, so it is meant to be there.
pub static OPENING: Words = Words::new("see|read|reading|consult|follow");

/// Right before a path, these say that something lives there.
pub static LOCATING: Words = Words::new("in|under|inside");

/// Words between a path and what is said of it, as in "removed the old `a` and `b` files".
pub static DETERMINERS: Words = Words::new(
    "a|an|the|its|our|old|and|or|both|file|files|folder|folders|directory|directories|module|script|separate",
);
pub static AUXILIARIES: Words =
    Words::new("is|are|was|were|has|have|had|been|got|now|since|also|all|already|later|which|that|itself|it");

/// Right after a path or as the label of its list, these say that it is not there.
pub static GONE: Words = Words::new(
    "removed|deleted|retired|gone|dropped|renamed|moved|merged into|replaced by|superseded|no longer|never existed|\
     does not exist|do not exist|doesn't exist|don't exist|must not exist|not exist|\
     已删除|已移除|已废弃|不存在|削除|廃止|삭제|удал*|entfernt|gelöscht|supprim*|eliminad*|removid*",
);

/// So does the header of its column, if it is one of these.
pub static OLD_COLUMNS: Words =
    Words::new("old|old name|old path|old location|before|deprecated|legacy|previous|former|was");

/// Right before a path, these say the same.
pub static GONE_BEFORE: Words =
    Words::new("no|removed|deleted|retired|dropped|former|formerly|replaces|replaced|supersedes");

/// The text tells of how things were.
pub static PAST: Words = Words::new(
    "there is no|there's no|there are no|has no|have no|no longer|not exist*|n't exist*|not-exist|deleted|removed|retire*|\
     deprecated|obsolete|former*|previously|prior to #*|originally|was once|were once|once had|used to|renamed|moved|now live*|lived|merged|became|rid of|replaced|supersed*|absent|\
     gone|dropped|historic*|legacy|fallback|until|pr #*|❌|\
     删除|不存在|废弃|已移除|替代|取代|削除|廃止|삭제|удал*|entfernt|gelöscht|supprim*|elimin*|removid*|extraíd*|antigo*|antiga*|antigu*|ancien*|ehemal*",
);

/// Close to a path, these say that it is forbidden or past. Further off they are about something else.
pub static DENIED: Words = Words::new(
    "no|not|n't|don't|never|without|avoid|forbid*|delete|remove|previous|old|was|were|replace*|instead of|\
     rather than|missing|wrong|bad|stale|\
     nicht|kein*|nie|nunca|não|pas|jamais|не|нет|запрещ*|стар*|禁止|不要|금지",
);

pub static NEGATING: Words = Words::new("no|not|n't|never|without");

/// Under such a heading, no path is said to exist today.
pub static SUSPENDING_HEADINGS: Words = Words::new(
    "example*|sample*|template*|naming|planned|future|todo|not yet|what's missing|roadmap|propos*|backlog|output*|generated|artifact*|history|\
     migration notes|anti-pattern*|don't*|forbidden|optional|recommended|suggested|例|예시",
);

/// Under such a heading, each entry was true on its own day.
pub static LOG_HEADINGS: Words = Words::new(
    "changelog|change log|recent changes|recent updates|release notes|active technologies|变更记录|更新日志|変更履歴",
);

/// So is all that stands under a heading which opens with one of these.
pub static LEAVING: Words = Words::new("migration from|migrating from|upgrading from|upgrade from");

/// A line with one of these records a number as it was on some day.
pub static AS_OF: Words = Words::new("as of|dated|at the time of");

/// The path is known not to be there yet, or not always.
pub static PLANNED: Words = Words::new(
    "todo|tbd|planned|coming soon|not yet|once added|future|wip|when present|if present|if it exists|if they exist|if exists|if one exists|if any",
);

/// Right after a path, less any [`AUXILIARIES`], these say that it need not be there.
pub static OPTIONAL: Words = Words::new("if one|if any|if used|temporary|ephemeral");
/// They do so too, where one of the [`CONDITIONS`] stands before it or introduces its list.
pub static PRESENT: Words = Words::new("exist|exists|present|missing|absent");
/// After "if" or "when", less any [`PRONOUNS`], these say so wherever in the rest of its sentence they stand.
pub static THERE: Words = Words::new("exist|exists|present|available");
pub static PRONOUNS: Words = Words::new("they|they're|it's|these|those|this|one");
pub static CONDITIONS: Words = Words::new("if|whether|unless");

/// Right before a path, these call it an example.
pub static FOR_EXAMPLE: Words = Words::new("e.g|for example|for instance|such as|例|예시|예:|например|z.b");

/// The text gives the path as an illustration.
pub static EXAMPLE: Words = Words::new(
    "e.g|eg|example*|for instance|such as|imagine|hypothetical|placeholder*|naming|becomes|maps to|illustrat*|✓|✗|\
     z.b|beispiel*|ej|ejemplo*|exempl*|例|예시|예:|наприм*",
);

/// Before a plain fence, these say that it holds what a program prints.
pub static SAMPLE_OUTPUT: Words = Words::new("output|prints|printed|will see|should see|you'll see|error message");

/// Close to a path, these say that it is yet to be made, is made by a tool, or may not be there.
pub static MADE: Words = Words::new(
    "create|creates|created|creating|generate*|regenerat*|generating|write|writes|writing|written|save|saves|saved|saving|\
     output*|produce|produces|produced|producing|emit|emits|emitted|built|would|\
     propos*|optional*|at runtime|at run time|persisted|persists|exists|gitignore*|git-ignore*|ignored|untracked|uncommitted|copy|copies|copied|scaffold*|extract|extracts|extracted|\
     保存|输出|创建|生成|新增|新建|作成|생성|созда*|erstell*|cré*|crea|crear|cread*",
);

/// These say so only right before the path.
pub static MAKING: Words = Words::new("add|adds|adding|new|like|named|called|say|as|into");

/// In a path's description, which is otherwise about what the file does, only these say so.
pub static AFTERTHOUGHTS: Words = Words::new(
    "generated|autogenerated|gitignored|git-ignored|untracked|not committed|build output|created|optional|new|separately",
);

/// The text places the path in another repository, or on the reader's machine.
pub static ELSEWHERE: Words = Words::new(
    "upstream|downstream|external|consumer*|user-supplied|user-provided|user's|users'|their|target project|target repo*|other repo*|another repo*|\
     separate repo*|sibling repo*|that repo*|your project|your repo*|your app*|container|submodule|github.com|\
     private repo*|that monorepo|private monorepo|internal monorepo|parent repo*|enterprise-only|closed-source|outside git|not in git|outside the repo*|仓库",
);

/// Words that may point to any of the above, and as often mean nothing: "the cache", "this repo".
pub static HINTS: Words = Words::new(
    "repo|repos|repository|repositories|sibling|your|branch|like|say|sample|template*|convention*|named|format|new|add|\
     adds|adding|builds|will|could|plan|yet|later|eventually|if|unless|local|locally|runtime|cache*|temp|temporar*|install*|split|\
     move|put|place|root",
);

/// Files that are known by a name with no ending.
pub const BARE_FILE_NAMES: [&str; 8] =
    ["Dockerfile", "Containerfile", "Makefile", "Justfile", "justfile", "Gemfile", "Rakefile", "Procfile"];

/// Fences of commands, and fences that may hold commands or drawings. Any other holds sample code.
pub const SHELL_LANGUAGES: [&str; 12] =
    ["sh", "bash", "zsh", "fish", "shell", "console", "shell-session", "terminal", "powershell", "pwsh", "cmd", "bat"];
pub const PLAIN_LANGUAGES: [&str; 6] = ["", "text", "txt", "plain", "plaintext", "tree"];

/// The file after one of these is run, so it must be there.
pub const INTERPRETERS: [&str; 16] = [
    "python", "python3", "node", "tsx", "ts-node", "bun", "deno", "run", "bash", "sh", "zsh", "source", "ruby", "perl",
    "php", "pwsh",
];

/// Commands whose paths need not be there, or whose last path need not; and flags whose value need not.
pub const WRITING_COMMANDS: [&str; 6] = ["mkdir", "touch", "rm", "tee", "echo", "test"];
pub const COPYING_COMMANDS: [&str; 5] = ["cp", "mv", "ln", "rsync", "git"];
pub const OUTPUT_FLAGS: [&str; 6] = ["-o", "-O", "--out", "--dest", "--report", "--log"];

/// After these come packages, which may be named like files: `npm i chart.js`.
pub const PACKAGE_VERBS: [&str; 4] = ["i", "install", "add", "uninstall"];

/// A folder that holds one of these is a package of its own.
pub const PACKAGE_FILES: [&str; 5] = ["package.json", "Cargo.toml", "pyproject.toml", "go.mod", "pom.xml"];

/// Tools fix these names, so a project of any kind may have such a file.
pub static USUAL_FILES: Words = Words::new(
    "docker-compose.yml|docker-compose.yaml|compose.yml|compose.yaml|dockerfile|makefile|package.json|pyproject.toml|\
     requirements.txt|cargo.toml|go.mod|pom.xml|gemfile|.env|.gitkeep|mod.rs|lib.rs|main.rs|__init__.py|index.ts|index.js|main.go",
);

/// Ways to write a name, which a linter's settings spell out too.
pub static CASINGS: Words = Words::new(
    "camelcase|pascalcase|snake_case|kebab-case|constant_case|upper_case|upper_snake_case|upper_snake|screaming_snake_case|screaming_snake",
);

/// The text tells how to name things.
pub static NAMING: Words = Words::new("naming|be named|name should|names should|matching the name");

/// Names that stand for any name.
pub static PLACEHOLDERS: Words = Words::new(
    "foo|bar|foobar|baz|qux|acme|xxx|xx|xyz|yyy|nnn|nnnn|nn|yyyy|x|y|n|my|your|some|something|example|sample|name|filename|\
     placeholder|todo|tbd|url|link|new|other|another|specific",
);

/// Glued to `my` or `your`, these stand for any name too: `mytool.go`, but not `mysql.go`.
pub static KINDS_OF_THING: Words = Words::new(
    "app|class|cmd|command|component|feature|file|lib|module|package|pkg|plugin|project|provider|script|service|test|tool",
);

/// A file or folder that is called just so shows how to lay out any such thing: `feature.test.ts`.
pub static ANY_THING: Words = Words::new("module|feature|component|provider|file|path");

/// What a build or a tool makes, or people keep to themselves, whether or not a `.gitignore` says so.
pub static BUILD_OUTPUTS: Words = Words::new(
    "dist|build|bin|out|output|outputs|target|obj|coverage|node_modules|vendor|tmp|temp|cache|logs|log|artifacts|generated|\
     gen|__pycache__|venv|.venv|.next|.cache|.git|reports|results|worktrees|private|scratch|trash",
);

/// What these hold comes and goes: the [`BUILD_OUTPUTS`] in which nobody keeps source, and the notes that a release uses up.
pub static DISPOSABLE_FOLDERS: Words = Words::new(
    "dist|target|obj|coverage|node_modules|tmp|scratch|trash|.changeset|.changes|changes|changelog.d|newsfragments|unreleased",
);

/// File names so common that the same name elsewhere says nothing about where a file went.
pub static COMMON_STEMS: Words = Words::new(
    "index|mod|main|lib|readme|skill|agents|claude|config|settings|package|types|utils|constants|__init__|app|test|tests|\
     page|route|layout|schema|models|client|server|api|setup|cargo|tsconfig|manifest|changelog|hooks|plugin|mcp",
);

/// A hub that says this of AGENTS.md files tells its reader to look for them.
pub static NESTED: Words =
    Words::new("nearest|nested|closest|subdirector*|sub-director*|subfolder*|each|every|per-*|own|local|scoped|files");

/// Files that a program is as likely to write as a person is.
pub static DATA_EXTENSIONS: Words = Words::new("json|jsonl|csv|tsv|txt|lock|png|jpg|jpeg|gif|svg|pdf|wasm");

/// The keys under which one agent or another keeps a rule's scope.
pub const SCOPE_KEYS: [&str; 4] = ["paths", "globs", "applyTo", "fileMatchPattern"];

/// Files of these kinds are often alike from one package to the next.
pub static SETTINGS_EXTENSIONS: Words =
    Words::new("json|jsonc|toml|yaml|yml|ini|cfg|xml|lock|txt|gradle|kts|csproj|mod");

/// A file that moves to a path with one of these words has been put aside, and the text does not mean it there.
pub static ASIDE: Words = Words::new(
    "bak|backup|backups|orig|old|copy|archive|archives|archived|attic|trash|graveyard|legacy|deprecated|retired|obsolete|\
     disabled|unused|tmp|temp|scratch|vendor|vendored|external|fixture|fixtures|testdata|snapshots|mocks|\
     test|tests|example|examples|sample|samples|template|templates|dist|generated",
);

/// A line with one of these is about a move, so the path in it may be meant as the old one.
pub static MOVING: Words = Words::new("move|moves|moved|moving|mv|renam*|migrat*|relocat*|deprecated|changelog");

/// Before "is in `x`", these name what the code is about: "the container logic", "legacy imports".
pub static TOPICS: Words = Words::new(
    "legacy|fallback|historic*|upstream|downstream|external|consumer*|their|container|submodule|naming|placeholder*|\
     creat*|production|producer*|emitter*|write|writes|writing|save|saving|copy|scaffold*|extract*|propos*|optional*|todo|future|missing|stale|bad|\
     delete|remove|replace*|cache*|template*|format|install*|runtime|local|branch|repo|repository",
);
/// After one of the [`TOPICS`], these make it a place.
pub static PLACES: Words = Words::new("repo*|project*|image|checkout|version*|location*|path*");

/// Just before a command or a name, these tell the reader not to use it.
pub static FORBIDDING: Words = Words::new(
    "no|not|n't|never|avoid|forbid*|banned|prohibit*|instead of|rather than|stop using|禁止|不要|금지|nicht|nunca",
);
/// At the start of a line, these forbid all that it goes on to list.
pub static BANNING: Words = Words::new(
    "never use|never import|never call|never create|do not use|don't use|do not import|do not create|don't create|avoid|\
     not allowed|forbidden|banned",
);
/// As the label of a sample, these say that it is what not to write.
pub static WRONG: Words = Words::new("bad|wrong|incorrect|don't|do not|never|avoid|forbidden|anti-pattern*|❌|✗");

/// At the start of a comment, these say so of the lines below it. "Never block" may head the right way.
pub static WRONG_SAMPLE: Words = Words::new("bad|wrong|incorrect|❌|✗");

/// A line with one of these tells how a rule came about, which stays true when the code moves on.
pub static ANECDOTE: Words =
    Words::new("was added|were added|was fixed|was introduced|fixed in|bit us|regressed|never hit|incident|postmortem");

/// The text offers several things, of which a repository may have only some.
pub static CHOICE: Words = Words::new(
    "equivalent|whichever|typically|usually|if available|if defined|where available|\
     each package|every package|touched package*|affected package*|relevant package*",
);

/// A code span that starts with one of these is a command, and no path with a space in it.
pub static COMMON_COMMANDS: Words = Words::new(
    "python|python3|node|tsx|bun|deno|bash|sh|source|ruby|php|pwsh|cat|cd|ls|rm|cp|mv|mkdir|git|npm|npx|pnpm|yarn|uv|\
     pytest|cargo|go|make|just|docker|dotnet|grep|rg",
);

/// These fetch the program that follows them, so no manifest need have it.
pub static FETCHING_RUNNERS: Words = Words::new("npx|bunx|uvx|pipx|dlx");

/// The heading or the words before a list say that it is a part of the whole.
pub static SELECTION: Words = Words::new(
    "key|main|major|notable|some|several|a few|selected|selection|subset|partial|example*|e.g|such as|including|includes|include|\
     common|commonly|frequently|most|important|essential|primary|core|top|highlight*|recommended|useful|relevant|related|\
     popular|featured|recent|latest|non-exhaustive|not exhaustive|not a complete|not all|incomplete|among|others|start with|\
     full list|complete list in|published|public|active|accepted|主要|常用|部分|主な|주요",
);
