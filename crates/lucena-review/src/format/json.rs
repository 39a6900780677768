//! A review for programs. Fields may be added, but none is ever removed or renamed.

use lucena_chess::{CastlingStyle, Color, Ending, Game, Move, Position};
use lucena_engine::{Line, Report};
use serde_json::{Map, Value, json};

use crate::{
    Assessment, BadGame, Cause, Fact, MoveReview, Opening, Praise, Reason, Record, Review, Tactic,
    notation,
};

pub fn game(number: u64, game: Result<&Review, &BadGame>) -> Value {
    let review = match game {
        Ok(review) => review,
        Err(bad) => {
            return json!({ "number": number, "tags": tags(&bad.tags), "error": bad.to_string() });
        }
    };
    let record = &super::annotate::without_our_notes(&review.record);
    let style = style(record.is_chess960());
    let moves = review.moves.iter().zip(&record.main_line().plies).map(|(mv, ply)| {
        let mut value = reviewed_move(mv, style);
        let afterwords = ply.variations.iter().flat_map(|variation| &variation.afterword);
        value["comments"] = ply.comments.iter().chain(afterwords).cloned().collect();
        value["clock"] = json!(ply.clock().map(|left| left.as_secs_f64()));
        value
    });
    let [white, black] = Color::ALL.map(|side| review.accuracy(side).map(tenths));
    let mut value = heading(number, record);
    value["eval"] = assessment(review.start);
    value["comments"] = json!(record.main_line().foreword);
    value["accuracy"] = json!({ "white": white, "black": black });
    value["turning_points"] = json!(review.turning_points());
    value["moves"] = moves.collect();
    value
}

/// What is known of a game without a review.
pub fn heading(number: u64, record: &Record) -> Value {
    json!({
        "number": number,
        "tags": tags(record.tags()),
        "result": record.result(),
        "chess960": record.is_chess960(),
        "opening": Opening::of(record),
        "warnings": record.warnings(),
        "fen": record.start().fen().to_string(),
    })
}

pub fn style(is_chess960: bool) -> CastlingStyle {
    if is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
}

/// What a search has made of a game's last position.
pub fn analysis(game: &Game, report: &Report<'_>) -> Value {
    let position = game.position();
    let ending = |it: Ending| {
        let result = it.winner().map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()]);
        json!({ "text": it.to_string(), "result": result })
    };
    json!({
        "fen": position.fen().to_string(),
        "lines": report.lines.iter().map(|it| analysed_line(position, it)).collect::<Value>(),
        "nodes": report.nodes,
        "ending": game.ending().map(ending),
    })
}

/// One of a search's lines.
pub fn analysed_line(position: &Position, found: &Line) -> Value {
    json!({
        "depth": found.depth(),
        "eval": assessment(Assessment::new(found.value(), position.turn())),
        "moves": line(position, found.moves(), CastlingStyle::Standard),
    })
}

pub fn tags(tags: &[(String, String)]) -> Map<String, Value> {
    tags.iter().map(|(name, value)| (name.clone(), json!(value))).collect()
}

/// White's lead or mate, and White's chances.
pub fn assessment(assessment: Assessment) -> Value {
    let chances = tenths(assessment.chances(Color::White));
    match assessment {
        Assessment::Centipawns(lead) => json!({ "cp": lead, "chances": chances }),
        Assessment::Mate { winner, moves } => {
            json!({ "mate": if winner == Color::White { i64::from(moves) } else { -i64::from(moves) }, "chances": chances })
        }
    }
}

/// A move with its verdict.
pub fn reviewed_move(review: &MoveReview, style: CastlingStyle) -> Value {
    let position = &review.position;
    let mut value = one_move(position, review.played, style);
    value["eval"] = assessment(review.after);
    value["loss"] = json!(tenths(review.loss()));
    value["judgement"] = json!(review.judgement.to_string().replace(' ', "_"));
    value["missed_win"] = json!(review.misses_win());
    value["best"] = json!(review.best.map(|best| one_move(position, Some(best), style)));
    value["reason"] = json!(review.reason.as_ref().map(|it| reason(position, it, style)));
    value["praise"] = json!(review.praise.as_ref().map(|it| praise(position, it, style)));
    value
}

/// Each move with the position after it.
pub fn line(start: &Position, moves: &[Move], style: CastlingStyle) -> Value {
    notation::steps(start, moves)
        .map(|(position, mv)| one_move(&position, Some(mv), style))
        .collect()
}

fn one_move(position: &Position, mv: Option<Move>, style: CastlingStyle) -> Value {
    json!({
        "uci": mv.map_or("0000".into(), |mv| mv.uci(style).to_string()),
        "san": notation::san(position, mv),
        "fen": notation::after(position, mv).fen().to_string(),
    })
}

fn reason(position: &Position, reason: &Reason, style: CastlingStyle) -> Value {
    let cause = match reason.cause {
        Cause::AllowsMate => "allows_mate",
        Cause::MissesMate => "misses_mate",
        Cause::Stalemate => "stalemate",
        Cause::LosesMaterial => "loses_material",
        Cause::MissesMaterial => "misses_material",
        Cause::Position => "position",
        Cause::Unknown => "unknown",
        Cause::AllowsDraw => "allows_draw",
        Cause::MissesDraw => "misses_draw",
        Cause::Attack => "attack",
        Cause::Ending => "ending",
    };
    let tactic = reason.tactic.map(|tactic| match tactic {
        Tactic::Hanging => "hanging",
        Tactic::Fork => "fork",
        Tactic::Pin => "pin",
        Tactic::Skewer => "skewer",
        Tactic::DiscoveredAttack => "discovered_attack",
        Tactic::TrappedPiece => "trapped_piece",
        Tactic::BackRankMate => "back_rank_mate",
    });
    json!({
        "text": reason.text,
        "cause": cause,
        "tactic": tactic,
        "ignores_threat": reason.ignores_threat,
        "line": line(position, &reason.line, style),
        "better": line(position, &reason.better, style),
        "motifs": motifs(&reason.facts),
        "facts": facts(&reason.facts, style),
    })
}

pub fn praise(position: &Position, praise: &Praise, style: CastlingStyle) -> Value {
    json!({
        "text": praise.text,
        "line": line(position, &praise.line, style),
        "motifs": motifs(&praise.facts),
        "facts": facts(&praise.facts, style),
    })
}

fn motifs(facts: &[Fact]) -> Value {
    Fact::motifs(facts).iter().map(ToString::to_string).collect()
}

fn facts(facts: &[Fact], style: CastlingStyle) -> Value {
    let fact = |fact: &Fact| {
        let moves = fact.moves().iter().map(|mv| mv.uci(style).to_string());
        let arrows = fact.arrows().into_iter().map(|(from, to)| format!("{from}{to}"));
        json!({
            "motif": fact.motif().to_string(),
            "moves": moves.collect::<Value>(),
            "ply": fact.ply(),
            "arrows": arrows.collect::<Value>(),
        })
    };
    facts.iter().map(fact).collect()
}

pub fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}
