//! The `[guards]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ConfigError, Reader};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct GuardsTable {}

#[derive(Debug, Default)]
pub struct Guards {}

impl GuardsTable {
    pub fn validate(self, _reader: &Reader<'_>) -> Result<Guards, ConfigError> {
        Ok(Guards {})
    }
}
