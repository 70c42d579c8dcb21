//! Compiles typed records into the graph.

use crate::config::Config;
use crate::config::records::Records;
use crate::model::Compiled;
use crate::sources::Sources;

pub(super) fn compile(_sources: &Sources, _config: &Config, _records: &Records, _compiled: &mut Compiled) {}
