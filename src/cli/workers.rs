//! The threads that share the work.

use std::error::Error;

use anyhow::{Result, bail};

/// Each costs address space and time to start: one for each core of a large machine would break a 2 GB cap.
const MOST: usize = 8;

pub fn start() -> Result<()> {
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok()).filter(|count| *count > 0);
    let count = asked.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.min(MOST));
    // This thread would only wait, so it joins in. It is never the only one: another caller's work would not start.
    let started = if count > 1 { pool.use_current_thread() } else { pool }.build_global();
    // An error without a cause means that the program which called kg has a pool already.
    if let Some(cause) = started.as_ref().err().and_then(Error::source) {
        bail!(
            "cannot start a thread: {cause}\n  help: raise the limit on memory or processes, or set RAYON_NUM_THREADS=1"
        );
    }
    Ok(())
}
