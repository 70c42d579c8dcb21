//! Routes and claims, derived apart and then compared.

pub mod agreement;
pub mod claims;
pub mod edges;
pub mod maps;
pub mod notes;
pub mod orphans;
pub mod pointers;
pub mod preset;
pub mod read;
pub mod routes;
pub mod rules;
