//! A guard with both of its derivations: who names it, and what runs it.

use crate::config::guards::Cover;
use crate::model::finding::{Finding, Level, Owner};
use crate::model::place::Place;
use crate::tasks::filter::Filter;
use crate::tasks::step::Failure;
use crate::tasks::unit::Unit;

/// One call on the way to a guard.
#[derive(Debug, Clone)]
pub struct Hop {
    pub to: Unit,
    pub place: Place,
    pub failure: Failure,
    pub conditional: bool,
}

/// One way from something that fires to a guard.
#[derive(Debug, Clone)]
pub struct Route {
    pub hops: Vec<Hop>,
    pub filters: Vec<Filter>,
    pub on_change: bool,
}

impl Route {
    pub fn failure(&self) -> Failure {
        self.hops.iter().map(|hop| hop.failure).max().unwrap_or(Failure::Blocks)
    }
}

#[derive(Debug, Clone)]
pub enum RunStatus {
    /// The strongest route comes first.
    Invoked(Vec<Route>),
    NotInvoked,
    Unknown {
        reason: String,
        hops: Vec<Hop>,
    },
    /// There is no such script, task or check. `help` says what to do.
    Undefined {
        help: String,
    },
}

#[derive(Debug)]
pub struct Guard {
    /// As its first claim, or kg.toml, spells it.
    pub name: String,
    pub unit: Option<Unit>,
    /// For a named check, the line of its file that defines it.
    pub definition: Option<Place>,
    pub claims: Vec<Place>,
    /// The line of kg.toml that makes its findings errors.
    pub pin: Option<Place>,
    /// The regex constants by which it selects paths itself.
    pub own_filters: Vec<Filter>,
    pub covers: Vec<Cover>,
    /// A pinned filter of its own could not be read.
    pub filter_unread: bool,
    pub status: RunStatus,
    /// A workflow or hook has a computed command, and kg found no way for it to be this guard.
    pub past_computed: bool,
}

/// Whether a change to a path gets to a guard, and the filter that decides.
#[derive(Clone, Copy)]
pub enum Passage<'a> {
    Open,
    Unclear(Option<&'a Filter>),
    Stopped(&'a Filter),
}

impl<'a> Passage<'a> {
    fn through(filters: &'a [Filter], path: &str) -> Self {
        filters.iter().fold(Self::Open, |so_far, filter| {
            so_far.then(match filter.admits(path) {
                Some(true) => Self::Open,
                Some(false) => Self::Stopped(filter),
                None => Self::Unclear(Some(filter)),
            })
        })
    }

    fn then(self, next: Self) -> Self {
        if next.rank() > self.rank() { next } else { self }
    }

    fn rank(self) -> u8 {
        match self {
            Self::Open => 0,
            Self::Unclear(_) => 1,
            Self::Stopped(_) => 2,
        }
    }
}

impl Guard {
    pub fn new(name: String, unit: Option<Unit>, status: RunStatus) -> Self {
        Self {
            name,
            unit,
            definition: None,
            claims: Vec::new(),
            pin: None,
            own_filters: Vec::new(),
            covers: Vec::new(),
            filter_unread: false,
            status,
            past_computed: false,
        }
    }

    /// The routes that a change takes. A nightly run makes up for no filter, and counts only alone.
    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        let routes = if let RunStatus::Invoked(routes) = &self.status { routes.as_slice() } else { &[] };
        let any_on_change = routes.iter().any(|route| route.on_change);
        routes.iter().filter(move |route| route.on_change == any_on_change)
    }

    pub fn filters(&self) -> impl Iterator<Item = &Filter> {
        self.own_filters.iter().chain(self.routes().flat_map(|route| &route.filters))
    }

    /// How `path` fares, and the route that serves it best.
    pub fn passage(&self, path: &str) -> (Passage<'_>, Option<&Route>) {
        let unclear_if = |doubt: bool| if doubt { Passage::Unclear(None) } else { Passage::Open };
        let each = self.routes().map(|route| {
            let conditional = route.hops.iter().any(|hop| hop.conditional);
            (Passage::through(&route.filters, path).then(unclear_if(conditional)), Some(route))
        });
        let (outer, route) = each.min_by_key(|(passage, _)| passage.rank()).unwrap_or((Passage::Open, None));
        (Passage::through(&self.own_filters, path).then(unclear_if(self.filter_unread)).then(outer), route)
    }

    /// One finding for each file that names the guard, or one in kg.toml if none does.
    pub fn report(&self, finding: impl Fn(Place) -> Finding) -> Vec<Finding> {
        let by_file = self.claims.chunk_by(|a, b| a.file == b.file);
        let unclaimed = self.pin.as_slice().chunks(1).filter(|_| self.claims.is_empty());
        let findings = by_file.chain(unclaimed).filter_map(<[Place]>::split_first).map(|(first, others)| {
            let mut finding = others
                .iter()
                .fold(finding(first.clone()), |finding, place| finding.related(place.clone(), "named here too"));
            if let Some(pin) = &self.pin {
                finding = Finding { owner: Owner::Owned, ..finding.level(Level::Error) };
                if pin != first {
                    finding = finding.related(pin.clone(), "pinned here");
                }
            }
            finding.caused_by(self.name.clone())
        });
        findings.collect()
    }
}

#[derive(Default)]
pub struct Guards {
    /// Each guard, with the key of its node.
    pub keyed: Vec<(String, Guard)>,
}

impl Guards {
    pub fn iter(&self) -> impl Iterator<Item = &Guard> {
        self.keyed.iter().map(|(_, guard)| guard)
    }

    /// The places at which `undefined_check` reports a claimed guard, so that no other rule need.
    pub fn missing_at(&self) -> impl Iterator<Item = &Place> {
        self.iter().filter(|guard| matches!(guard.status, RunStatus::Undefined { .. })).flat_map(|guard| &guard.claims)
    }
}
