//! Which files make up the layer, and what the paths written in them mean.

pub mod installs;
pub mod inventory;
pub mod layer;
pub mod loading;
pub mod locator;
pub mod manifest;
pub mod scope;
pub mod silencers;
