//! One document of the layer, and why it is there.

use std::sync::{Arc, OnceLock};

use super::provenance::Provenance;
use crate::agents::dialect::Dialect;
use crate::syntax::markdown::Document;

/// Why a document is in the layer. Where it has several reasons, the first here stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Hub,
    /// A document that a hub imports, or a secondary index that holds a map.
    Index,
    Note,
    Skill,
    Prompt,
    /// Pinned as something that must be reachable.
    Artifact,
    /// An ordinary document that a map routes to.
    Routed,
}

/// How much a document has to do with this project.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    OnThisProject,
    /// A skill or a prompt that names hardly any of the code.
    General,
    /// It is also long or bears a licence or an author, and never names the project. Such a text teaches a craft, and is most often a copy.
    Textbook,
}

/// One place where an agent looks for a document. Symlinks give a document several.
#[derive(Debug, Clone)]
pub struct Install {
    pub at: String,
    pub dialect: Dialect,
    pub base: String,
}

#[derive(Debug)]
pub struct Member {
    pub role: Role,
    /// `None` if it could not be read, or is not Markdown.
    pub document: Option<Arc<Document>>,
    pub installs: Vec<Install>,
    pub provenance: Provenance,
    /// Decided when it is first asked for.
    pub bearing: OnceLock<Bearing>,
}

impl Member {
    /// The folder that the document speaks for.
    pub fn base(&self) -> &str {
        self.installs.iter().map(|install| install.base.as_str()).min_by_key(|base| base.len()).unwrap_or("")
    }

    /// Whether it is the project's own advice to an agent, about this repository.
    pub fn is_instruction(&self) -> bool {
        self.role <= Role::Prompt && self.provenance == Provenance::Own
    }

    /// Whether it instructs an agent that works here, whoever wrote it.
    pub fn is_installed(&self) -> bool {
        match self.role {
            Role::Skill => self.installs.iter().any(|install| install.dialect == Dialect::Skill { shipped: false }),
            role => role <= Role::Prompt,
        }
    }
}
