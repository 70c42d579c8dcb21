//! The coding agents whose loaders kg knows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Agent {
    Claude,
    Codex,
    Cursor,
    Copilot,
    Gemini,
    Windsurf,
    Kiro,
    Cline,
    Continue,
}

impl Agent {
    /// The product's name, for messages.
    pub fn title(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Cursor => "Cursor",
            Self::Copilot => "Copilot",
            Self::Gemini => "Gemini CLI",
            Self::Windsurf => "Windsurf",
            Self::Kiro => "Kiro",
            Self::Cline => "Cline",
            Self::Continue => "Continue",
        }
    }
}
