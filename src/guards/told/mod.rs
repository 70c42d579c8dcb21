//! The tasks that an instruction file tells its reader to run. They claim nothing, but must exist.
//!
//! `read` finds them, `doubt` reads the words around them, and `weigh` decides from the snapshot alone. What
//! stays in doubt is settled by an `earlier` run, or by the `past`.

mod doubt;
mod earlier;
mod past;
mod read;
mod reported;
mod weigh;

use std::sync::Arc;

use rayon::prelude::*;

use earlier::ResolvedTask;
use read::Order;
pub use read::is_literal;
pub use reported::Reported;

use super::rules::undefined_check;
use crate::model::finding::{BrokenBy, Finding};
use crate::model::fix::{Applicability, Fix};
use crate::syntax::markdown::Document;
use crate::tasks::catalog::Catalog;
use crate::tasks::lookup::Absence;

#[derive(Debug, Default)]
pub struct Told {
    resolved: Vec<ResolvedTask>,
    pub missing: Vec<Missing>,
}

/// A task that the command's own task file does not define.
#[derive(Debug, Clone)]
pub struct Missing {
    pub order: Order,
    pub cause: Cause,
    /// The task file that the command would use.
    pub nearest: Option<String>,
    /// The other task files that define it.
    pub elsewhere: Vec<String>,
    pub successor: Option<Successor>,
    /// The snapshot alone shows it to be a fault.
    pub is_reported: bool,
    pub is_said_gone: bool,
    /// Only history shows it to be a fault.
    pub rests_on_history: bool,
    pub removed_by: Option<BrokenBy>,
    is_open: bool,
    is_placed: bool,
}

/// What is not there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Task,
    TaskFile,
    Package,
}

/// The task that is meant.
#[derive(Debug, Clone)]
pub enum Successor {
    Respelt(String),
    Renamed(String),
}

impl Cause {
    fn of(absence: &Absence<'_>) -> Self {
        match absence.nearest {
            _ if absence.lacks_package => Self::Package,
            Some(_) => Self::Task,
            None => Self::TaskFile,
        }
    }
}

impl Told {
    pub fn derive(catalog: &Catalog<'_>, documents: &[Arc<Document>]) -> Self {
        let each: Vec<Self> = documents.par_iter().map(|document| weigh::document(catalog, document)).collect();
        let mut all = Self::default();
        for told in each {
            all.resolved.extend(told.resolved);
            all.missing.extend(told.missing);
        }
        all
    }
}

impl Missing {
    pub fn finding(&self) -> Finding {
        undefined_check::of_task(self)
    }

    pub fn fix(&self) -> Option<Fix> {
        let (name, message) = match self.successor.as_ref()? {
            Successor::Respelt(name) => (name, format!("the task is spelt `{name}`")),
            Successor::Renamed(name) => (name, format!("the task is now called `{name}`")),
        };
        Some(Fix::new(Applicability::Unsafe, message).replacing(self.order.name_place.as_ref()?, name))
    }
}
