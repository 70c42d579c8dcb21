//! The static picture.

use std::fmt::Write;

use super::cast::Cast;
use super::layout::MARGIN;
use super::{PALETTE, PICTURE_STYLE, banner, draw, lay_out, lettering, summary};
use crate::analysis::Analysis;
use crate::query::statement;

/// Wide enough for the banner's longest text.
const NARROWEST: f64 = 760.0;

pub fn svg(analysis: &Analysis) -> String {
    let cast = Cast::new(analysis, &statement::all(analysis));
    let banner = banner(analysis);
    let layout = lay_out(analysis, &cast, false, if banner.is_some() { 98.0 } else { 54.0 });
    let width = layout.width(false).max(NARROWEST);
    let (key, height) = key(width, layout.height + 14.0);
    let (summary, status) = (summary(analysis), analysis.status().name());

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="picture" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>Retrieval topology: {summary}</title>
<style>
{}@media (prefers-color-scheme: dark) {{
{}}}
</style>
{}
<rect class="ground" x=".5" y=".5" width="{}" height="{}" rx="14"/>
<text class="title" x="{MARGIN}" y="36">Retrieval topology</text><text class="small" x="{}" y="36" text-anchor="end">{summary}</text>
"#,
        resolved_style(false),
        resolved_style(true),
        draw::HATCH,
        width - 1.0,
        height - 1.0,
        width - MARGIN,
    );
    if let Some(banner) = banner {
        let _ = writeln!(
            svg,
            r#"<g class="banner {status}"><rect x="{MARGIN}" y="54" width="{}" height="34" rx="8"/><text x="{}" y="75.5">{banner}</text></g>"#,
            width - 2.0 * MARGIN,
            MARGIN + 14.0
        );
    }
    svg + &draw::scene(&cast, &layout, false) + &key + "</svg>\n"
}

/// The key in as many rows as it needs, and where it ends.
fn key(width: f64, top: f64) -> (String, f64) {
    let mut svg = format!(r#"<path class="rule" d="M{MARGIN} {top}H{}"/>"#, width - MARGIN);
    let (mut x, mut y) = (MARGIN, top + 16.0);
    let entries = draw::key().into_iter().map(|(sample, meaning)| {
        let room = draw::SAMPLE_WIDTH + 6.0 + lettering::width(meaning, 11.0).ceil() + 14.0;
        (sample, meaning, room)
    });
    let entries: Vec<_> = entries.collect();
    let fits_one_row = entries.iter().map(|(.., room)| room).sum::<f64>() <= width - MARGIN;
    for (sample, meaning, room) in entries {
        // The states of a node start the second row, where there is one.
        if !fits_one_row && meaning == "observed" {
            (x, y) = (MARGIN, y + 26.0);
        }
        let _ = writeln!(
            svg,
            r#"<g transform="translate({x} {y})">{sample}<text class="small" x="{}" y="12">{meaning}</text></g>"#,
            draw::SAMPLE_WIDTH + 6.0
        );
        x += room;
    }
    (svg, y + 34.0)
}

/// The picture's style with each colour written out, since many SVG viewers know no CSS variables.
fn resolved_style(dark: bool) -> String {
    let colours = PALETTE.lines().filter_map(|line| {
        let (name, pair) = line.trim().split_once(": light-dark(")?;
        let (on_light, on_dark) = pair.strip_suffix(");")?.split_once(", ")?;
        Some((format!("var({name})"), if dark { on_dark } else { on_light }))
    });
    colours.fold(PICTURE_STYLE.to_owned(), |style, (variable, colour)| style.replace(&variable, colour))
}
