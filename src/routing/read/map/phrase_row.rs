//! A row that is one phrase, with the note before or after its scopes: an item of a list, or a line.

use super::{Row, Target};
use crate::prose::pieces::{Mark, Piece};
use crate::prose::segments::{self, Narrowing, Token};
use crate::prose::token::TokenKind;
use crate::syntax::markdown::Document;

pub fn read(document: &Document, pieces: &[Piece<'_>], mut targets: Vec<Target>) -> Option<Row> {
    // Beside a known note, `README.md` is a scope.
    if targets.iter().any(|target| target.is_note) {
        targets.retain(|target| target.is_note);
    }
    let first = targets.first_mut()?;
    first.secondary = false;
    let is_target = |piece: &Piece<'_>| {
        let begun = &targets[..targets.partition_point(|target| target.range.start <= piece.range.start)];
        !piece.text.is_empty() && begun.last().is_some_and(|target| target.range.contains(&piece.range.start))
    };
    let read = |clause: &[Piece<'_>]| {
        let mut tokens = Vec::new();
        segments::read(document, clause, false, &mut tokens);
        tokens
    };
    let sides: Vec<&[Piece<'_>]> = pieces
        .split(|piece| is_target(piece) || matches!(piece.mark, Mark::Dash | Mark::FullStop))
        .map(unbracketed)
        .collect();
    let asides = sides.iter().flat_map(|side| side.split(|piece| matches!(piece.mark, Mark::Open | Mark::Close)));
    let is_plain = |tokens: &Vec<Token>| {
        tokens.iter().any(Token::looks_like_path) && tokens.iter().all(|token| token.narrowing != Narrowing::Prose)
    };
    // The scope is the first clause made of paths; failing that, the whole item is a topic.
    let clauses: Vec<Vec<Token>> = sides.iter().copied().chain(asides).map(read).collect();
    let names_endings = |tokens: &&Vec<Token>| {
        tokens.iter().any(Token::looks_like_ending) && tokens.iter().all(|token| token.narrowing != Narrowing::Prose)
    };
    let clause = clauses.iter().find(|tokens| is_plain(tokens)).or_else(|| clauses.iter().find(names_endings)).cloned();
    let scopes = clause.unwrap_or_else(|| {
        let mut topic: Vec<Token> = sides.iter().flat_map(|side| read(side)).collect();
        // In "when you change `a/`, please read NOTE", the last clause only leads to the note.
        let ends_in_note = pieces.iter().rfind(|piece| piece.mark != Mark::FullStop).is_some_and(is_target)
            && pieces.iter().all(|piece| piece.mark != Mark::Dash);
        topic.pop_if(|last| {
            ends_in_note
                && last.kind == TokenKind::Prose
                && sides.iter().flat_map(|side| side.iter()).any(segments::is_path)
        });
        topic.into_iter().map(|token| Token { narrowing: Narrowing::Prose, ..token }).collect()
    });
    Some(Row::new(scopes.first()?.place.clone(), scopes, targets))
}

/// "[api](api.md) (`api/**`)" has nothing but its scope in the parentheses.
fn unbracketed<'a, 'b>(side: &'a [Piece<'b>]) -> &'a [Piece<'b>] {
    match side {
        [open, inner @ .., close]
            if open.mark == Mark::Open
                && close.mark == Mark::Close
                && inner.iter().all(|piece| piece.mark != Mark::Open) =>
        {
            inner
        }
        _ => side,
    }
}
