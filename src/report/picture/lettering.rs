//! Text in SVG, which cannot wrap or measure itself.

use crate::report::escaped;

/// The width of `text` in a common sans-serif face, a little on the generous side.
pub fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

fn advance(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | '\'' | ' ' | '|' => 0.29,
        'f' | 'r' | 't' | '/' | '(' | ')' | '[' | ']' => 0.39,
        '-' | '_' | '*' => 0.48,
        'm' | 'w' | 'M' | 'W' | '@' | '…' => 0.9,
        'A'..='Z' => 0.7,
        '\0'..='\u{2e7f}' => 0.6,
        _ => 1.05,
    }
}

/// `text` as markup that is at most `room` wide. The middle is dropped, since names differ at their ends.
pub fn fitted(text: &str, size: f64, room: f64) -> String {
    if width(text, size) <= room + 0.5 {
        return escaped(text);
    }
    let room = room / size - advance('…');
    let take = |letters: &mut dyn Iterator<Item = char>, mut room: f64| -> Vec<char> {
        let fits = |letter: &char| {
            room -= advance(*letter);
            room >= 0.0
        };
        letters.take_while(fits).collect()
    };
    let head: String = take(&mut text.chars(), room * 0.55).into_iter().collect();
    let tail: String = take(&mut text.chars().rev(), room - width(&head, 1.0)).into_iter().rev().collect();
    escaped(&format!("{head}…{tail}"))
}
