//! The coding agents whose loaders kg knows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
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
    CopilotCli,
    Opencode,
    Roo,
    Kilo,
    Amp,
    Zed,
    Qwen,
    Junie,
    Augment,
    Goose,
    Warp,
}

impl Agent {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        <Self as clap::ValueEnum>::value_variants().iter().copied()
    }

    /// As `--agent` and `kg.toml` spell it.
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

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
            Self::CopilotCli => "Copilot CLI",
            Self::Opencode => "OpenCode",
            Self::Roo => "Roo Code",
            Self::Kilo => "Kilo Code",
            Self::Amp => "Amp",
            Self::Zed => "Zed",
            Self::Qwen => "Qwen Code",
            Self::Junie => "Junie",
            Self::Augment => "Augment",
            Self::Goose => "Goose",
            Self::Warp => "Warp",
        }
    }
}
