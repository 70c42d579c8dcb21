pub mod unlisted_entry;
