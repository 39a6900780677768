//! What a good move does, for someone who asks. There is no loss to account for here, so each
//! statement is checked on the board and against the move's own line.

use lucena_chess::{Bitboard, Game, Kind, Move, Position, Square, attacks};

use super::{
    board::{PlacedPiece, attacked_from, is_safe, mobility, non_pawns, pieces_on, winnable},
    branch::Branch,
    comparison::Expected,
    explanation::USUAL_PLIES,
    fact::Fact,
    motifs::{features, key_move, king_attack},
    oracle::Oracle,
    outcome::{LineOutcome, Payoff},
    praise::{branch_of, threatened},
    rank::clarity_of_quiet,
    reason::Praise,
    variation::Variation,
    words,
};

/// A quiet purpose that no motif covers.
pub enum Aim {
    /// The opponent threatened to start a mate or win material with this move.
    MeetsThreat(Move),
    /// The opponent would have liked to play this move, and now cannot.
    Stops(Move),
    KeepsOut {
        piece: PlacedPiece,
        square: Square,
    },
    /// It gives the king a square off its first rank.
    Luft,
    Frees(PlacedPiece),
    Supports(PlacedPiece),
    /// The line takes the same piece on to this square.
    HeadsFor(Square),
    /// A rook goes to a file with no pawn of its own.
    HalfOpenFile(u8),
    Activates(PlacedPiece),
}

pub fn purpose(game: &Game, expected: Expected<'_>, oracle: &mut dyn Oracle) -> Option<Praise> {
    let branch = branch_of(game, expected, oracle);
    let line = &branch.line;
    let is_worth_telling = |outcome: &LineOutcome<'_>| match outcome.payoff {
        Payoff::Material(_) => outcome.quiet_moves() <= 1 && outcome.distance() <= 4,
        Payoff::Draw(_) => outcome.end <= 8,
        _ => true,
    };
    if let Some(outcome) = LineOutcome::forced(&branch, None, oracle).filter(is_worth_telling) {
        let text = words::praise::point(&outcome);
        return Some(Praise { text, line: line.first(outcome.end).into(), facts: outcome.facts });
    }

    let defence = against_the_opponent(&branch, oracle);
    let mut facts = first_move_facts(&branch, oracle);
    facts.truncate(2 - usize::from(defence.is_some()));
    let missing = 2 - facts.len();
    let aims: Vec<Aim> = defence.into_iter().chain(quiet_aims(line)).take(missing).collect();
    let text = words::praise::purpose(line, &aims, &facts)?;
    Some(Praise { text, line: line.first(line.stop_near(USUAL_PLIES)).into(), facts })
}

/// What the detectors of quiet moves find in the move itself, with the clearest first.
fn first_move_facts(branch: &Branch, oracle: &mut dyn Oracle) -> Vec<Fact> {
    let no_move = branch.line.branch(0, &[]);
    let tested = features::changes(branch, &no_move)
        .into_iter()
        .chain(king_attack::attacks(branch, &no_move));
    let mut facts = key_move::purposes(branch, oracle);
    facts.extend(tested.map(|(fact, _)| fact));
    facts.retain(|fact| fact.ply == 0);
    facts.sort_by(|a, b| clarity_of_quiet(&b.pattern).total_cmp(&clarity_of_quiet(&a.pattern)));
    facts.dedup_by_key(|fact| fact.motif());
    facts
}

/// What the opponent would do after a pass, if the move rules that out.
fn against_the_opponent(branch: &Branch, oracle: &mut dyn Oracle) -> Option<Aim> {
    let line = &branch.line;
    let passed = Game::new(line.positions[0].pass()?);
    let answer = oracle.best_line(&passed)?;
    let wish = *answer.moves.first()?;
    let theirs = branch_of(
        &passed,
        Expected { moves: &answer.moves, assessment: answer.assessment },
        oracle,
    );
    let is_met = theirs.lead() + branch.lead() >= 80 && line.moves.get(1) != Some(&wish);
    if is_met && threatened(&theirs, oracle).is_some_and(|threat| threat.distance() <= 4) {
        return Some(Aim::MeetsThreat(wish));
    }
    let after = &line.positions[1];
    let is_stopped = is_safe(passed.position(), wish) && !is_safe(after, wish);
    (is_stopped && wish.is_quiet() && line.moves[0].is_quiet() && !after.in_check())
        .then_some(Aim::Stops(wish))
}

fn quiet_aims(line: &Variation) -> Vec<Aim> {
    let mv = line.moves[0];
    if !mv.is_quiet() || mv.is_castle() {
        return Vec::new();
    }
    let [before, after] = [&line.positions[0], &line.positions[1]];
    let aims = if line.mover(0).kind == Kind::Pawn {
        vec![
            keeps_out(before, after, mv),
            frees(before, after),
            luft(before, mv),
            supports(before, after, mv),
        ]
    } else {
        vec![
            heads_for(line),
            half_open_file(after, mv),
            supports(before, after, mv),
            frees(before, after),
            activates(line),
        ]
    };
    aims.into_iter().flatten().collect()
}

/// A pawn takes a square in its own half away from a knight or a bishop.
fn keeps_out(before: &Position, after: &Position, mv: Move) -> Option<Aim> {
    let passed = before.pass()?;
    let is_kept_out = |&reply: &Move| {
        matches!(PlacedPiece::on(&passed, reply.from()).kind, Kind::Knight | Kind::Bishop)
            && attacked_from(after, mv.to()).has(reply.to())
            && reply.is_quiet()
            && is_safe(&passed, reply)
            && !is_safe(after, reply)
    };
    let reply = passed.legal_moves().into_iter().find(is_kept_out)?;
    Some(Aim::KeepsOut { piece: PlacedPiece::on(&passed, reply.from()), square: reply.to() })
}

fn frees(before: &Position, after: &Position) -> Option<Aim> {
    let board = before.board();
    let unmoved =
        board.by_kind(Kind::Bishop) & board.by_color(before.turn()) & after.board().occupied();
    let is_freed = |bishop: &PlacedPiece| {
        mobility(after, bishop.square) >= mobility(before, bishop.square) + 2
    };
    pieces_on(before, unmoved).find(is_freed).map(Aim::Frees)
}

fn luft(before: &Position, mv: Move) -> Option<Aim> {
    let us = before.turn();
    let king = before.king(us);
    let exits = attacks::king(king) & Bitboard::rank(1).relative_to(us);
    let is_walled_in = (exits - before.board().pieces(us, Kind::Pawn)).is_empty();
    let has_castled = king.relative_to(us).rank() == 0 && !matches!(king.file(), 3 | 4);
    (has_castled && is_walled_in && exits.has(mv.from())).then_some(Aim::Luft)
}

/// It adds a guard to something that is attacked.
fn supports(before: &Position, after: &Position, mv: Move) -> Option<Aim> {
    let board = after.board();
    let newly = attacked_from(after, mv.to()) - attacked_from(before, mv.from());
    let own = (newly & board.by_color(before.turn())) - board.by_kind(Kind::King) - winnable(after);
    let is_attacked =
        |piece: &PlacedPiece| (board.attackers(piece.square) & board.by_color(after.turn())).any();
    pieces_on(after, own).find(is_attacked).map(Aim::Supports)
}

fn heads_for(line: &Variation) -> Option<Aim> {
    let mv = line.moves[0];
    let ply = (2..line.len().min(7)).step_by(2).find(|&ply| line.moves[ply].from() == mv.to())?;
    let next = line.moves[ply];
    let is_chased = line.positions[ply].pass().is_none_or(|passed| winnable(&passed).has(mv.to()));
    (next.is_quiet() && next.to() != mv.from() && !is_chased).then_some(Aim::HeadsFor(next.to()))
}

fn half_open_file(after: &Position, mv: Move) -> Option<Aim> {
    let file = mv.to().file();
    let own_pawns = after.board().pieces(!after.turn(), Kind::Pawn) & Bitboard::file(file);
    let is_a_rook = after.board().piece_on(mv.to()).is(Kind::Rook);
    (is_a_rook && mv.from().file() != file && own_pawns.is_empty())
        .then_some(Aim::HalfOpenFile(file))
}

fn activates(line: &Variation) -> Option<Aim> {
    let mv = line.moves[0];
    let gained =
        mobility(&line.positions[1], mv.to()) >= mobility(&line.positions[0], mv.from()) + 3;
    (gained && non_pawns(&line.positions[0]).has(mv.from())).then(|| Aim::Activates(line.mover(0)))
}
