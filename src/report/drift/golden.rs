//! The result of a golden suite: as `cargo test` prints one, as JSON and as JUnit XML.

use owo_colors::OwoColorize;
use schemars::JsonSchema;
use serde::Serialize;

use crate::golden::{CaseResult, Status};
use crate::model::counted;
use crate::report::json::SCHEMA_VERSION;
use crate::report::{escaped, printable};

/// What `kg verify --format json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SuiteReport<'a> {
    pub schema_version: u32,
    pub ok: bool,
    pub cases: &'a [CaseResult],
    pub filtered_out: usize,
}

impl<'a> SuiteReport<'a> {
    pub fn new(cases: &'a [CaseResult], filtered_out: usize) -> Self {
        Self { schema_version: SCHEMA_VERSION, ok: !cases.iter().any(CaseResult::failed), cases, filtered_out }
    }

    pub fn render(&self) -> String {
        let mut text = format!("running {}\n", counted(self.cases.len(), "case"));
        for case in self.cases {
            let verdict = match case.status {
                Status::Passed => "ok".green().to_string(),
                Status::Blessed => "blessed".cyan().to_string(),
                _ => "FAILED".red().to_string(),
            };
            text += &format!("case {} ... {verdict}\n", printable(&case.name));
        }
        for case in self.cases.iter().filter(|case| !case.upgrade.is_empty()) {
            text += &format!("\n---- {}: seen by a newer kg ----\n", printable(&case.name));
            text.extend(case.upgrade.iter().map(|line| printable(line) + "\n"));
            text += "help: an older kg made the snapshot, so these fail nothing; `kg verify --golden --bless` records them\n";
        }
        for case in self.failures() {
            text += &format!("\n---- {} ----\n", printable(&case.name));
            text.extend(details(case).map(|line| match line.chars().next() {
                Some('+') => format!("{}\n", line.green()),
                Some('-') => format!("{}\n", line.red()),
                _ => line + "\n",
            }));
        }
        let count = |status| self.cases.iter().filter(|case| case.status == status).count();
        let verdict = if self.ok { "ok".green().to_string() } else { "FAILED".red().to_string() };
        format!(
            "{text}\ngolden result: {verdict}. {} passed; {} failed; {} blessed; {} filtered out\n",
            count(Status::Passed),
            self.failures().count(),
            count(Status::Blessed),
            self.filtered_out
        )
    }

    pub fn junit(&self) -> String {
        let counts = format!("tests=\"{}\" failures=\"{}\" errors=\"0\"", self.cases.len(), self.failures().count());
        let cases = self.cases.iter().map(|case| {
            let open = format!("    <testcase classname=\"kg.golden\" name=\"{}\"", escaped(&case.name));
            match case.problems.first() {
                None => format!("{open}/>\n"),
                Some(problem) => format!(
                    "{open}>\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
                    escaped(problem.lines().next().unwrap_or_default()),
                    details(case).map(|line| escaped(&line) + "\n").collect::<String>()
                ),
            }
        });
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  \
             <testsuite name=\"kg golden\" {counts}>\n{}  </testsuite>\n</testsuites>\n",
            cases.collect::<String>()
        )
    }

    fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.failed())
    }
}

fn details(case: &CaseResult) -> impl Iterator<Item = String> {
    case.problems.iter().chain(&case.diff).flat_map(|text| text.lines()).map(printable)
}
