//! The `[retrieval]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ConfigError, Reader};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct RetrievalTable {}

#[derive(Debug, Default)]
pub struct Retrieval {}

impl RetrievalTable {
    pub fn validate(self, _reader: &Reader<'_>) -> Result<Retrieval, ConfigError> {
        Ok(Retrieval {})
    }
}
