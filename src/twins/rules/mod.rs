pub mod invented_path;
pub mod twin_diverged;
