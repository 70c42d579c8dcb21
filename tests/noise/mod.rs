//! What a maintainer would not act on, and living with what is left.

mod chance;
mod hints;
mod intent;
mod living;
mod provenance;

const HUB: (&str, &str) = ("CLAUDE.md", "Use tabs.\n");

fn skill(header: &str, body: &str) -> String {
    format!("---\nname: glaze\ndescription: Glazes buns.\n{header}---\n{body}")
}
