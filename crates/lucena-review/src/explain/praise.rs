//! What a good move achieves, and what the opponent threatens.

use lucena_chess::{Bitboard, Game, Kind, Position, WideMove};

use super::{
    board::{PlacedPiece, exchange, pieces_on, value, winnable},
    branch::Branch,
    comparison::{Comparison, Evidence, Expected},
    explanation::{Explanation, USUAL_PLIES},
    motifs::mates,
    oracle::Oracle,
    outcome::LineOutcome,
    rank,
    reason::Praise,
    variation::Variation,
    words,
};
use crate::Opening;

/// What the best move achieves, if it is the only one: `evidence` compares it with the next best.
pub fn only_move(evidence: &Evidence<'_>, oracle: &mut dyn Oracle) -> Praise {
    let comparison = Comparison::new(evidence, oracle);
    let chosen = rank::choose(&comparison, oracle);
    let explanation = Explanation::new(&comparison, chosen, oracle);
    Praise {
        text: words::praise::only_move(&explanation),
        line: comparison.best.line.first(explanation.shown_plies(&comparison.best)).into(),
        facts: explanation.facts(),
    }
}

/// What a good move achieves, if it gives up a piece or the exchange and is not simply a trade.
pub fn sacrifice(game: &Game, expected: Expected<'_>, oracle: &mut dyn Oracle) -> Option<Praise> {
    let position = game.position();
    let mv = *expected.moves.first()?;
    let piece = PlacedPiece::on(position, mv.from());
    if mv.is_castle() || piece.kind == Kind::Pawn || exchange(position, mv) > -2 {
        return None;
    }
    let branch = branch_of(game, expected, oracle);
    let outcome = LineOutcome::forced(&branch, None, oracle).or_else(|| {
        let threat = mates::threat(&branch, branch.line.stop_near(4));
        Some(LineOutcome::attack(&branch, threat.or_else(|| mates::king_hunt(&branch))?))
    });
    let text = words::praise::sacrifice(&branch, piece, outcome.as_ref())?;
    let end = outcome.as_ref().map_or(USUAL_PLIES, |outcome| outcome.end);
    let facts = outcome.map(|outcome| outcome.facts).unwrap_or_default();
    Some(Praise { text, line: branch.line.first(branch.line.stop_near(end)).into(), facts })
}

/// For a move of a named gambit that leaves a pawn to be taken: it says so.
pub fn gambit(game: &Game, expected: Expected<'_>, opening: Opening) -> Option<Praise> {
    let line = Variation::new(game, expected.moves);
    let after = line.positions.get(1)?;
    let was_on_offer = game.position().pass().map_or(Bitboard::EMPTY, |passed| winnable(&passed));
    let offered = pieces_on(after, winnable(after) - was_on_offer).next();
    let offered = offered.filter(|_| opening.is_a_gambit() && line.victim(0).is_none())?;
    let text = format!("{} is the {}, and offers {offered}.", line.san(0), opening.short_name());
    Some(Praise { text, line: line.first(line.stop_near(USUAL_PLIES)).into(), facts: Vec::new() })
}

/// The mate or the material that a line wins by force, beyond what `last_move` has just taken.
pub fn point(
    game: &Game,
    expected: Expected<'_>,
    last_move: WideMove,
    oracle: &mut dyn Oracle,
) -> Option<Praise> {
    let branch = branch_of(game, expected, oracle);
    let just_lost =
        last_move.captured.kind().filter(|_| last_move.mv.is_capture()).map_or(0, value);
    let outcome = LineOutcome::mate(&branch, Some(last_move)).or_else(|| {
        let mates = expected.assessment.mate_by(branch.winner).is_some();
        let gain = branch.material_gain(0, 2 + just_lost).filter(|_| !mates)?;
        Some(LineOutcome::material(&branch, gain, Some(last_move), oracle))
    })?;
    let text = words::praise::point(&outcome);
    Some(Praise { text, line: branch.line.first(outcome.end).into(), facts: outcome.facts })
}

/// The mate or the material that the side to move gets from its line: "mate in 1: 4. Qxf7#".
pub fn threat(
    position: &Position,
    expected: Expected<'_>,
    oracle: &mut dyn Oracle,
) -> Option<String> {
    let branch = branch_of(&Game::new(*position), expected, oracle);
    Some(words::praise::threat(&threatened(&branch, oracle)?))
}

/// A threat is a mate, or material that is won soon.
pub(super) fn threatened<'a>(
    branch: &'a Branch,
    oracle: &mut dyn Oracle,
) -> Option<LineOutcome<'a>> {
    LineOutcome::mate(branch, None).or_else(|| {
        let gain = branch.material_gain(0, 1).filter(|gain| gain.to <= 7)?;
        Some(LineOutcome::material(branch, gain, None, oracle))
    })
}

pub(super) fn branch_of(game: &Game, expected: Expected<'_>, oracle: &mut dyn Oracle) -> Branch {
    Branch::new(Variation::new(game, expected.moves), expected.assessment, 0, oracle)
}
