//! King and pawn against king, solved backwards from promotion: the KPK bitbase.

use std::sync::LazyLock;

use lucena_chess::{Bitboard, Color, Square, attacks};

/// The squares of the defending king that lose, with the attacker and with the defender to move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Lost {
    attacker_moving: Bitboard,
    defender_moving: Bitboard,
}

/// By the square of the attacking king.
type Slice = [Lost; 64];

const NONE_LOST: Slice =
    [Lost { attacker_moving: Bitboard::EMPTY, defender_moving: Bitboard::EMPTY }; 64];

/// By the pawn's file, a to d, and its rank. Solving takes a fraction of a millisecond.
static SOLVED: LazyLock<[[Slice; 7]; 4]> =
    LazyLock::new(|| std::array::from_fn(|file| solve_file(file as u8)));

/// Whether a pawn that goes up the board wins.
pub fn wins(pawn: Square, attacker: Square, defender: Square, attacker_moves: bool) -> bool {
    let [pawn, attacker, defender] = [pawn, attacker, defender]
        .map(|square| if pawn.file() < 4 { square } else { square.mirrored() });
    let lost = SOLVED[usize::from(pawn.file())][usize::from(pawn.rank())][attacker.index()];
    if attacker_moves { lost.attacker_moving } else { lost.defender_moving }.has(defender)
}

fn solve_file(file: u8) -> [Slice; 7] {
    let mut ranks = [NONE_LOST; 7];
    for rank in (1..7).rev() {
        let pawn = Square::new(file, rank);
        let (here, ahead) = ranks.split_at_mut(usize::from(rank) + 1);
        let slice = &mut here[usize::from(rank)];
        loop {
            let before = *slice;
            for king in !Bitboard::of(pawn) {
                slice[king.index()] = lost(pawn, king, slice, ahead);
            }
            if *slice == before {
                break;
            }
        }
    }
    ranks
}

/// What follows from the losses known so far, with the pawn `here` and on the ranks `ahead`.
fn lost(pawn: Square, king: Square, here: &Slice, ahead: &[Slice]) -> Lost {
    let reach = attacks::king(king);
    let front = Square::new(pawn.file(), pawn.rank() + 1);
    let legal = !(reach | Bitboard::of(king) | Bitboard::of(pawn));
    let checked = attacks::pawn(Color::White, pawn);

    let mut pushing = match ahead.first() {
        _ if king == front => Bitboard::EMPTY,
        Some(next) => next[king.index()].defender_moving,
        // Where a queen would stalemate, a rook wins.
        None if reach.has(front) => legal,
        None => !attacks::king(front),
    };
    if pawn.rank() == 1 && king != front {
        pushing |= ahead[1][king.index()].defender_moving;
    }
    let walking =
        reach.into_iter().fold(Bitboard::EMPTY, |all, to| all | here[to.index()].defender_moving);
    let attacker_moving = ((pushing - Bitboard::of(front)) | walking) & (legal - checked);

    // The pawn's own square counts as safe if the king does not guard it.
    let safe = !(reach | Bitboard::of(king) | checked);
    let defender_moving = legal & (neighbours(safe) - neighbours(safe - attacker_moving));
    Lost { attacker_moving, defender_moving }
}

/// The squares that are a king's step from any of these.
fn neighbours(squares: Bitboard) -> Bitboard {
    let beside = squares.east() | squares.west();
    beside | (beside | squares).forward(Color::White) | (beside | squares).forward(Color::Black)
}
