//! A module imports only from its own row of docs/architecture.md, and the rows below.

use std::path::Path;

#[test]
fn imports_run_downwards() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows: Vec<&str> =
        manual.lines().filter(|line| line.starts_with("| `")).filter_map(|line| line.split('|').nth(1)).collect();
    let row_of = |module: &str| rows.iter().position(|row| row.contains(&format!("`{module}`")));
    let (mut pending, mut imports, mut upwards) = (vec![root.join("src")], 0, Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let file = path.strip_prefix(root.join("src")).unwrap().to_string_lossy().into_owned();
        let Some(own) = row_of(file.split(['/', '\\', '.']).next().unwrap()) else { continue };
        let source = std::fs::read_to_string(&path).unwrap();
        for import in source.split("crate::").skip(1) {
            let module =
                import.trim_start_matches('{').split(|letter: char| !letter.is_ascii_lowercase()).next().unwrap();
            imports += 1;
            upwards.extend(row_of(module).is_none_or(|row| row < own).then(|| format!("{file} imports {module}")));
        }
        upwards.extend((source.contains("git2::") && !file.starts_with("git")).then(|| format!("{file} imports git2")));
    }
    assert!(imports > 100);
    assert_eq!(upwards, Vec::<String>::new());
}
