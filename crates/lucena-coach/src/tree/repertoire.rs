//! The lines that a player means to play, and where each game left them.

use indexmap::IndexMap;
use lucena_chess::{Color, Move, Position};
use lucena_pgn::{Line, Record, notation::numbered};

use crate::{
    Filter, Player,
    history::GameSummary,
    model::{Departure, Mover},
};

/// A player's prepared lines for one side or both, with transpositions merged.
#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    /// By the side that it is for, and the position's hash.
    positions: IndexMap<(Color, u64), RepertoirePosition>,
}

#[derive(Clone, Debug)]
pub struct RepertoirePosition {
    pub position: Position,
    pub is_chess960: bool,
    /// The first way to it: from where, and by which moves.
    pub start: Position,
    pub line: Vec<Move>,
    /// It has none at the end of a line.
    pub moves: Vec<Move>,
}

impl RepertoirePosition {
    /// Such as `3. Bb5 or 3. Bc4`.
    pub fn choices(&self) -> String {
        let names: Vec<_> = self.moves.iter().map(|&mv| numbered(&self.position, &[mv])).collect();
        names.join(" or ")
    }
}

impl Repertoire {
    /// From games with variations, such as the chapters of a study.
    ///
    /// Each is for the side that its `Orientation` tag names, or that `player` has in it, or else
    /// for `side`. Failing those, it is for the side that has fewer choices in it, or in all the
    /// chapters together, since a repertoire has one answer to each of the opponent's many moves.
    pub fn new(chapters: &[Record], player: Option<&Player>, side: Option<Color>) -> Self {
        let of_all = Self::for_side(chapters, Color::White).side_with_fewer_choices();
        let mut repertoire = Self::default();
        for chapter in chapters {
            let alone = || Self::for_side(std::slice::from_ref(chapter), Color::White);
            let side = (chapter.tag("Orientation").and_then(|tag| Filter::read_color(tag).ok()))
                .or_else(|| player?.side_in(chapter))
                .or(side)
                .or_else(|| alone().side_with_fewer_choices())
                .or(of_all)
                .unwrap_or_else(|| last_mover(chapter));
            repertoire.add_chapter(chapter, side);
        }
        repertoire
    }

    fn for_side(chapters: &[Record], side: Color) -> Self {
        let mut repertoire = Self::default();
        for chapter in chapters {
            repertoire.add_chapter(chapter, side);
        }
        repertoire
    }

    fn side_with_fewer_choices(&self) -> Option<Color> {
        let [white, black] = Color::ALL.map(|side| {
            let turns = self.positions.values().filter(|place| place.position.turn() == side);
            turns.map(|place| place.moves.len().saturating_sub(1)).sum::<usize>()
        });
        (white != black).then_some(if white < black { Color::White } else { Color::Black })
    }

    fn add_chapter(&mut self, chapter: &Record, side: Color) {
        let root = RepertoirePosition {
            position: *chapter.start(),
            is_chess960: chapter.is_chess960(),
            start: *chapter.start(),
            line: Vec::new(),
            moves: Vec::new(),
        };
        self.add_line(chapter.main_line(), root, side);
    }

    fn add_line(&mut self, line: &Line, mut place: RepertoirePosition, side: Color) {
        for ply in &line.plies {
            let Some(mv) = ply.mv else { break };
            let known = self
                .positions
                .entry((side, place.position.hash()))
                .or_insert_with(|| place.clone());
            if !known.moves.contains(&mv) {
                known.moves.push(mv);
            }
            // A variation that starts with `?` or `??` is a warning, and no choice of the player's.
            let is_warning = |variation: &&Line| {
                let glyphs = variation.plies.iter().take(1).flat_map(|ply| &ply.glyphs);
                place.position.turn() == side && glyphs.copied().any(|glyph| matches!(glyph, 2 | 4))
            };
            for variation in ply.variations.iter().filter(|variation| !is_warning(variation)) {
                self.add_line(variation, place.clone(), side);
            }
            place.position = place.position.play(mv);
            place.line.push(mv);
        }
        self.positions.entry((side, place.position.hash())).or_insert(place);
    }

    pub(crate) fn at(&self, side: Color, position: &Position) -> Option<&RepertoirePosition> {
        self.positions.get(&(side, position.hash()))
    }

    /// The positions in which the player has a move to remember.
    pub(crate) fn own_turns(&self) -> impl Iterator<Item = &RepertoirePosition> {
        let positions = self.positions.iter();
        positions
            .filter(|((side, _), place)| place.position.turn() == *side && !place.moves.is_empty())
            .map(|(_, place)| place)
    }

    /// The ply of a game's last position in the repertoire, and that position. So a game that comes
    /// back by another order of moves has not left.
    pub(crate) fn last_position(&self, game: &GameSummary) -> Option<(usize, &RepertoirePosition)> {
        let known = |(ply, position)| Some((ply, self.at(game.side, &position)?));
        game.positions().enumerate().filter_map(known).last()
    }

    /// Where the player left it, if it was they who did.
    pub(crate) fn forgotten_in(&self, game: &GameSummary) -> Option<&RepertoirePosition> {
        let (ply, place) = self.last_position(game)?;
        (leaver(game, ply, place) == Some(Mover::Player)).then_some(place)
    }
}

fn last_mover(chapter: &Record) -> Color {
    let first = chapter.start().turn();
    if chapter.main_line().plies.len() % 2 == 1 { first } else { !first }
}

fn leaver(game: &GameSummary, ply: usize, place: &RepertoirePosition) -> Option<Mover> {
    let has_left = ply < game.moves.len() && !place.moves.is_empty();
    has_left.then_some(if place.position.turn() == game.side {
        Mover::Player
    } else {
        Mover::Opponent
    })
}

/// For a game whose last position in the repertoire is `place`, after `ply` half-moves.
pub fn departure(
    game: &GameSummary,
    ply: usize,
    place: &RepertoirePosition,
    position: &Position,
) -> Departure {
    let played = game.moves.get(ply).copied().flatten();
    let name = numbered(position, played.as_slice());
    let by = leaver(game, ply, place);
    let text = match by {
        Some(Mover::Player) => {
            format!("{} left it with {name}, where it has {}.", game.name, place.choices())
        }
        Some(Mover::Opponent) => {
            format!("The opponent left it with {name}, where it has {}.", place.choices())
        }
        None if played.is_none() => "The game ended within it.".into(),
        None => format!("Both followed it to the end of the line, before {name}."),
    };
    Departure {
        game: game.title.clone(),
        game_id: game.id.to_string(),
        by,
        r#move: played.map(|mv| position.san(mv).to_string()),
        text,
    }
}
