//! The `[records]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ConfigError, Reader};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct RecordsTable {}

#[derive(Debug, Default)]
pub struct Records {}

impl RecordsTable {
    pub fn validate(self, _reader: &Reader<'_>) -> Result<Records, ConfigError> {
        Ok(Records {})
    }
}
