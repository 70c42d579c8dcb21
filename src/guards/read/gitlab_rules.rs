//! When GitLab runs a job: `rules`, `only` and `except`, and `workflow:rules`.

use crate::syntax::data::Value;
use crate::syntax::text::Text;
use crate::tasks::filter::{Filter, Syntax};

/// A value, and the file that holds it.
pub type Held<'a> = (&'a Text, &'a Value);

/// Each job is judged once for each way to start a pipeline, so past this many they count as one.
const PIPELINES: usize = 8;
/// Earlier rules that are carried on to each later one.
const EXCLUSIONS: usize = 32;

/// One way in which a job or a pipeline comes to run.
#[derive(Default)]
pub struct Way<'a> {
    pub filters: Vec<Filter>,
    pub is_manual: bool,
    /// The rule's own setting, which overrides the job's.
    pub allow_failure: Option<&'a Value>,
}

/// The first rule that matches decides, so what an earlier one takes never comes to a later one.
pub fn ways<'a>(rules: &[Held<'a>], when_of_job: Option<&str>) -> Vec<Way<'a>> {
    let (mut ways, mut taken) = (Vec::new(), Vec::<Filter>::new());
    for &(text, rule) in rules.iter().filter(|(_, rule)| !rule.fields().is_empty()) {
        let when = rule.get("when").and_then(Value::text).or(when_of_job);
        let own = changes((text, rule));
        if when != Some("never") {
            let filters = taken.iter().chain(&own).cloned().collect();
            ways.push(Way { filters, is_manual: when == Some("manual"), allow_failure: rule.get("allow_failure") });
        }
        let is_conditional = rule.get("if").is_some() || rule.get("exists").is_some();
        let is_weaker = matches!(when, Some("never" | "manual")) || rule.get("allow_failure").is_some();
        match own {
            None if !is_conditional => break,
            Some(filter) if is_weaker && taken.len() < EXCLUSIONS => {
                taken.push(Filter { on_condition: is_conditional, ..filter.excluding().indirect() });
            }
            _ => {}
        }
    }
    ways
}

/// The ways that `workflow:rules` leaves for a pipeline to start.
pub fn pipelines<'a>(rules: &[Held<'a>]) -> Vec<Way<'a>> {
    let ways = ways(rules, None);
    match rules.first() {
        None => vec![Way::default()],
        Some(_) if ways.iter().any(|way| way.filters.is_empty()) => vec![Way::default()],
        Some((text, rule)) if ways.len() > PIPELINES || ways.is_empty() => {
            vec![Way { filters: vec![Filter::opaque("workflow", text.place(rule.range.clone()))], ..Way::default() }]
        }
        Some(_) => ways,
    }
}

pub fn way_without_rules<'a>(only: Option<Held<'a>>, except: Option<Held<'a>>, when: Option<&str>) -> Vec<Way<'a>> {
    let filters = only
        .and_then(changes)
        .into_iter()
        .chain(except.and_then(changes).map(|it| it.excluding().indirect()))
        .collect();
    let way = Way { filters, is_manual: when == Some("manual"), allow_failure: None };
    (when != Some("never")).then_some(way).into_iter().collect()
}

fn changes((text, holder): Held<'_>) -> Option<Filter> {
    Filter::at(text, holder.get("changes")?, "paths", glob).or_else(|| Filter::at(text, holder, "changes", glob))
}

/// As Ruby's `fnmatch` reads it: only a whole `**/` crosses folders, so `src/**` is `src/*`.
fn glob(written: &str) -> Syntax {
    if written.contains('$') {
        return Syntax::Opaque;
    }
    let segment = |segment: &str| match segment {
        "**/" => segment.to_owned(),
        _ => segment.replace("**", "*"),
    };
    Syntax::Globs(vec![written.split_inclusive('/').map(segment).collect()])
}
