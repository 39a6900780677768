//! Which positions of a line to search, and what the searches mean together.

use lucena_chess::{Game, Move, Position, WideMove};

use crate::{
    Assessment, Judgement, MoveReview, Opening,
    effort::SearchBudget,
    explain::{self, Evidence, Expected, Lapse},
    replay::Replay,
    searcher::{SearchResult, Searcher},
};

/// A short search understates many errors, so a loss of this size is searched again.
const SUSPECT_LOSS: f64 = 4.0;
/// A sacrifice is praised only if it keeps these winning chances.
const SOUND_SACRIFICE: f64 = 45.0;
/// How far along its lines an error is checked, and further while captures go on.
const CHECKED_PLIES: usize = 4;
/// An error is searched once more if the ends of its lines show less than this part of its loss.
const BORNE_OUT: f64 = 0.65;

/// The searches before and after a move.
type Pair<'a> = [&'a SearchResult; 2];

/// What a review has just found. It searches the positions from the last to the first, and then
/// judges the moves in their order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// How the game stands after this many plies. A harder search may still change it.
    Searched(usize, Assessment),
    /// The verdict on the next move.
    Judged(&'a MoveReview),
}

/// How the line stands at ply `start`, and the verdict on each move from there. `watch` is told the
/// share of the work done, and each step. Returns `None` if it is cancelled.
pub fn judge_line(
    searcher: &mut Searcher,
    replay: &Replay,
    start: usize,
    mut watch: impl FnMut(f64, Step<'_>),
) -> Option<(Assessment, Vec<MoveReview>)> {
    // Each position is searched, and then each move is explained.
    let steps = 2 * (replay.moves.len() - start) + 1;
    let mut done = 0;
    let canceller = searcher.canceller.clone();
    let mut finish_step = |step: Step<'_>| {
        done += 1;
        watch(f64::from(done) / steps as f64, step);
        (!canceller.is_cancelled()).then_some(())
    };

    let mut results = Vec::new();
    // Going backwards, each search already knows how the game went on.
    for ply in (start..replay.positions.len()).rev() {
        let result = search_at(searcher, replay, ply, SearchBudget::Normal);
        finish_step(Step::Searched(ply, result.assessment))?;
        results.push(result);
    }
    results.reverse();
    confirm_errors(searcher, replay, start, &mut results);

    let mut moves = Vec::new();
    for (ply, pair) in (start..).zip(results.windows(2)) {
        (!canceller.is_cancelled()).then_some(())?;
        let pair = [&pair[0], &pair[1]];
        let mut review = compare(&replay.positions[ply], replay.moves[ply], pair);
        add_remark(searcher, &replay.game_at(ply), replay.last_move(ply), &mut review, pair);
        finish_step(Step::Judged(&review))?;
        moves.push(review);
    }
    Some((results[0].assessment, moves))
}

/// The verdict on a move that someone asks about. A good move is told what it does, and every move
/// but the best gets a reason.
pub fn judge_asked(searcher: &mut Searcher, game: &Game, mv: Move, pair: Pair<'_>) -> MoveReview {
    let mut review = compare(game.position(), Some(mv), pair);
    add_remark(searcher, game, None, &mut review, pair);
    let moves = [&[mv], &pair[1].line[..]].concat();
    let evidence = evidence(searcher, game, None, &moves, pair);
    if review.reason.is_none() && review.best != Some(mv) {
        review.reason = Some(explain::reason(&evidence, review.judgement, review.book, searcher));
    }
    if review.praise.is_none() && !review.judgement.is_error() {
        let line = if review.best == Some(mv) { evidence.best } else { evidence.worse };
        review.praise = explain::purpose(game, line, searcher);
    }
    review
}

fn search_at(
    searcher: &mut Searcher,
    replay: &Replay,
    ply: usize,
    budget: SearchBudget,
) -> SearchResult {
    let game = replay.game_at(ply);
    // Players who play on have not claimed the draw.
    match game.ending().filter(|_| ply == replay.moves.len()) {
        Some(ending) => SearchResult::ended(ending),
        None => searcher.search(&game, budget),
    }
}

/// Searches again, and harder, before and after each suspect move. That changes the verdicts on the
/// moves next to it, so they may become suspect in turn. `results` begin at ply `start`.
fn confirm_errors(
    searcher: &mut Searcher,
    replay: &Replay,
    start: usize,
    results: &mut [SearchResult],
) {
    let mut is_checked = vec![false; results.len() - 1];
    let is_suspect = |results: &[SearchResult], place: usize| {
        let ply = start + place;
        let review = compare(
            &replay.positions[ply],
            replay.moves[ply],
            [&results[place], &results[place + 1]],
        );
        review.judgement.is_error() || review.loss() >= SUSPECT_LOSS
    };
    while !searcher.canceller.is_cancelled()
        && let Some(place) =
            (0..is_checked.len()).rfind(|&place| !is_checked[place] && is_suspect(results, place))
        && let Some(mv) = replay.moves[start + place]
    {
        is_checked[place] = true;
        for place in [place + 1, place] {
            if results[place].budget == SearchBudget::Normal {
                results[place] =
                    search_at(searcher, replay, start + place, SearchBudget::Confirmation);
            }
        }
        let game = replay.game_at(start + place);
        if let Some(again) = recheck(searcher, &game, mv, [&results[place], &results[place + 1]]) {
            results[place..=place + 1].clone_from_slice(&again);
        }
    }
}

/// Checks an error from the ends of its two lines, where a search sees further. If they do not bear
/// it out, returns new searches before and after the move, which know what was found there.
pub fn recheck(
    searcher: &mut Searcher,
    game: &Game,
    mv: Move,
    [before, after]: Pair<'_>,
) -> Option<[SearchResult; 2]> {
    let review = compare(game.position(), Some(mv), [before, after]);
    review.judgement.is_error().then_some(())?;
    let mover = game.position().turn();
    let mut next = game.clone();
    next.play(mv);
    let worse = assess_end(searcher, &next, after);
    let best = assess_end(searcher, game, before);
    let is_milder = Judgement::of(mover, best, worse) < review.judgement;
    let is_borne_out = best.chances(mover) - worse.chances(mover) >= BORNE_OUT * review.loss();
    (is_milder && !is_borne_out).then_some(())?;

    let mut again = |game: &Game, known: &SearchResult| {
        let is_final = known.line.is_empty() || known.budget == SearchBudget::Recheck;
        if is_final { known.clone() } else { searcher.search(game, SearchBudget::Recheck) }
    };
    let after = again(&next, after);
    Some([again(game, before), after])
}

/// How the position stands some way along the result's line. A mate needs no check.
fn assess_end(searcher: &mut Searcher, game: &Game, result: &SearchResult) -> Assessment {
    let is_checked = |&(ply, mv): &(usize, &Move)| ply < CHECKED_PLIES || !mv.is_quiet();
    let mut end = game.clone();
    result.line.iter().enumerate().take_while(is_checked).for_each(|(_, &mv)| end.play(mv));
    if matches!(result.assessment, Assessment::Mate { .. }) || end.ending().is_some() {
        return result.assessment;
    }
    searcher.search(&end, SearchBudget::Normal).assessment
}

/// `moves` is the move played and the line after it.
fn evidence<'a>(
    searcher: &Searcher,
    game: &'a Game,
    last_move: Option<WideMove>,
    moves: &'a [Move],
    [before, after]: Pair<'a>,
) -> Evidence<'a> {
    let is_exact =
        [before, after].iter().all(|result| searcher.is_exact(game.position(), result.assessment));
    let worse = Expected { moves, assessment: after.assessment };
    Evidence { game, last_move, worse, best: before.expected(), is_exact }
}

/// Adds the reason or the praise, if the move earns either. Some of them change the verdict.
fn add_remark(
    searcher: &mut Searcher,
    game: &Game,
    last_move: Option<WideMove>,
    review: &mut MoveReview,
    pair: Pair<'_>,
) {
    let (Some(played), Some(best)) = (review.played, review.best) else { return };
    let moves = [&[played], &pair[1].line[..]].concat();
    let evidence = evidence(searcher, game, last_move, &moves, pair);
    let chances = review.before.chances(game.position().turn());
    if review.judgement.is_error() {
        review.reason = Some(explain::reason(&evidence, review.judgement, review.book, searcher));
    } else if let Some(gambit) =
        review.book.and_then(|book| explain::gambit(game, evidence.worse, book))
    {
        review.praise = Some(gambit);
    } else if played != best {
        let Some(lapse) = Lapse::of(&evidence) else { return };
        // A side that is lost anyway may give things away, but one that is winning may not.
        let judgement = if chances > 50.0 { Judgement::Inaccuracy } else { Judgement::Sound };
        review.reason = lapse.reason(&evidence, judgement, searcher);
        if review.reason.is_some() {
            review.judgement = judgement;
        }
    } else if let Some(next_best) = far_worse_alternative(searcher, game, review, last_move) {
        let evidence = Evidence { worse: next_best.expected(), ..evidence };
        review.judgement = Judgement::OnlyMove;
        review.praise = Some(explain::only_move(&evidence, searcher));
    } else if chances >= SOUND_SACRIFICE {
        review.praise = explain::sacrifice(game, evidence.best, searcher);
    }
}

/// The next best move's line, if that is a blunder and the best is not obvious.
fn far_worse_alternative(
    searcher: &mut Searcher,
    game: &Game,
    review: &MoveReview,
    last_move: Option<WideMove>,
) -> Option<SearchResult> {
    let position = game.position();
    let best = review.best?;
    let mut others = position.legal_moves();
    others.retain(|other| other != best);
    if others.is_empty() || explain::is_obvious(position, best, last_move) {
        return None;
    }
    let mut far_worse = |budget| {
        let result = searcher.search_among(game, budget, Some(others.clone()));
        let judgement = Judgement::of(position.turn(), review.before, result.assessment);
        (judgement == Judgement::Blunder).then_some(result)
    };
    far_worse(SearchBudget::Quick).and_then(|_| far_worse(SearchBudget::Normal))
}

/// The verdict on a move by the scores alone, with no reason yet.
fn compare(position: &Position, played: Option<Move>, [before, after]: Pair<'_>) -> MoveReview {
    let best = before.line.first().copied();
    let book = played.and_then(|mv| Opening::at(&position.play(mv)));
    let judgement = match Judgement::of(position.turn(), before.assessment, after.assessment) {
        _ if played.is_none() || played == best => Judgement::Sound,
        // People play these openings on purpose, so only a real mistake is marked.
        Judgement::Inaccuracy if book.is_some() => Judgement::Sound,
        judgement => judgement,
    };
    MoveReview {
        position: *position,
        played,
        best,
        before: before.assessment,
        after: after.assessment,
        judgement,
        reason: None,
        praise: None,
        book,
        variations: Vec::new(),
    }
}
