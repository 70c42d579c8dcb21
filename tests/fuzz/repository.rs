#![no_main]

libfuzzer_sys::fuzz_target!(|archive: &[u8]| kg::fuzzing::check(archive));
