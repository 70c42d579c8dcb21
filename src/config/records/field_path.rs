//! Field paths such as `steps[].references[]`.

use crate::config::{ConfigError, Located, Reader};
use crate::model::limits;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Key(String),
    /// `[]`
    EachItem,
    /// `*`
    EachKey,
    /// `**`: each key, at any depth.
    EveryKey,
}

/// With no steps, it leads to the value that it starts from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FieldPath {
    pub written: String,
    pub steps: Vec<Step>,
}

impl FieldPath {
    pub(super) fn read<T>(reader: &Reader<'_>, written: &str, at: &Located<T>) -> Result<Self, ConfigError> {
        Self::parse(written).map_err(|why| reader.error(at, format!("`{written}` is not a usable field path: {why}")))
    }

    fn parse(written: &str) -> Result<Self, &'static str> {
        let mut steps = Vec::new();
        for part in written.split('.') {
            let name = part.trim_end_matches("[]");
            let lists = (part.len() - name.len()) / 2;
            match name {
                "" if lists > 0 => {}
                "" => return Err("a name is missing, as in `steps[].references[]`"),
                "*" => steps.push(Step::EachKey),
                "**" if steps.contains(&Step::EveryKey) => return Err("`**` may appear once"),
                "**" => steps.push(Step::EveryKey),
                _ if name.contains(['[', ']']) => {
                    return Err("`[]` stands for each item of a list, and takes no index");
                }
                _ if name.contains(['{', '}']) => return Err("write the field's name without braces"),
                _ => steps.push(Step::Key(name.to_owned())),
            }
            steps.extend(std::iter::repeat_n(Step::EachItem, lists));
        }
        if steps.len() > limits::NESTING {
            return Err("it is deeper than any file that kg reads");
        }
        Ok(Self { written: written.to_owned(), steps })
    }

    /// Whether it gives `{$key}` a value.
    pub(super) fn has_wildcard(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::EachKey | Step::EveryKey))
    }
}
