//! The weights of the classical evaluation: (middlegame, endgame), in hundredths of a pawn.
//!
//! `lucena-lab tune` rewrites the numbers and keeps the names and comments.

super::trace::weights! {
    /// A pawn, a knight, a bishop, a rook and a queen.
    MATERIAL: Material, Bonus = [
        (  68, 132), ( 311, 435), ( 353, 472), ( 427, 777), ( 858,1431),
    ];
    /// A pawn on the a- or h-file, which guards one square rather than two.
    ROOK_PAWN: Material, Penalty = [(-11, 0)];

    /// A knight, for each pawn that its side has fewer than five.
    KNIGHT_PER_PAWN_GONE: Imbalance, Penalty = [(-6, -5)];
    /// A rook, for each pawn that its side has fewer than five.
    ROOK_PER_PAWN_GONE: Imbalance, Bonus = [(0, 5)];
    /// Having no pawn to promote.
    NO_PAWNS: Imbalance, Penalty = [(-38, 0)];
    /// Bishops on both colours.
    BISHOP_PAIR: Imbalance, Bonus = [(27, 56)];

    /// A pawn with another of its side ahead of it.
    DOUBLED_PAWN: PawnStructure, Penalty = [(-11, -17)];
    /// A pawn with none of its side on the files beside it.
    ISOLATED_PAWN: PawnStructure, Penalty = [(0, -5)];
    /// A pawn that its neighbours have passed and that cannot safely follow.
    BACKWARD_PAWN: PawnStructure, Penalty = [(-2, -2)];
    /// An isolated or backward pawn on a half-open file.
    EXPOSED_WEAK_PAWN: PawnStructure, Penalty = [(-11, -11)];
    /// A pawn defended by a pawn. By rank, from the second.
    DEFENDED_PAWN: PawnStructure, Bonus = [
        (   0,   0), (  12,  14), (   8,  14), (  18,  19), (  36,  52), (  89,  94),
    ];
    /// Two pawns side by side. By rank, from the second.
    PAWN_PHALANX: PawnStructure, Bonus = [
        (   4,   1), (   7,   9), (  15,  21), (  29,  67), (  76, 136), (  21,  39),
    ];

    /// How far a pawn has come, which counts for more as the game goes on. By rank, from the second.
    PAWN_ADVANCE: Space, Either = [
        (  -7,  -7), (  -8, -17), (  -1, -17), (   8,  -9), (  14,  12), (  46, 131),
    ];
    /// A square that pawns attack.
    PAWN_CONTROL: Space, Bonus = [(1, 3)];
    /// A pawn's square, beyond what the other terms say: a row for each rank, from the edge inwards.
    PAWN_SQUARE: Space, Either = [
        (   3,  -3), (   3,  -9), (  -4,   3), (  -3,   6),
        (  -1,  -1), (   0,  -6), (  -3,   1), (   1,   2),
        (  -1,   6), (  -8,   5), (   2,  -5), (   7, -10),
        (   2,   9), (  -8,   4), (  -5,   0), (  12, -14),
        (  -8,   1), (  -8,   2), (   0,  -3), (  17,   0),
        (   4,  -7), ( -15,   4), (   0,   7), (  16,   9),
    ];

    /// A passed pawn. By rank, from the second.
    PASSED_PAWN: PassedPawns, Bonus = [
        (  10,  19), (  11,  20), (   5,  58), (  28,  98), (  52, 149), (  49, 140),
    ];
    /// Each file between it and the edge.
    PASSER_FROM_EDGE: PassedPawns, Penalty = [(-6, -6)];
    /// Each step beyond three that its own king is from the square ahead. By rank, from the second.
    PASSER_FROM_OUR_KING: PassedPawns, Either = [
        (  -4,  -3), (   0, -10), (   9, -24), (   0, -26), (  -4, -32), (  10, -43),
    ];
    /// The same for the enemy king.
    PASSER_FROM_THEIR_KING: PassedPawns, Either = [
        (  -7,  -1), ( -13,   4), ( -10,  14), (  -8,  26), (  -4,  44), (   2,  53),
    ];
    /// A pawn or piece stands on the square ahead. By rank, from the second.
    PASSER_BLOCKED: PassedPawns, Penalty = [
        (   0,  -2), (   0,  -2), (  -3, -12), (  -3, -15), (  -7, -29), ( -37, -41),
    ];
    /// The enemy neither holds nor attacks the square ahead. By rank, from the second.
    PASSER_SAFE_STEP: PassedPawns, Bonus = [
        (   4,   0), (   6,   0), (   4,   0), (   3,   8), (  16,  34), (  13,  66),
    ];
    /// Nor any square up to the last rank. By rank, from the second.
    PASSER_CLEAR_PATH: PassedPawns, Either = [
        ( -25,  21), ( -31,  23), ( -37,  27), ( -36,  40), ( -22,  79), (  13,  66),
    ];
    /// The enemy has no pieces, and its king is outside the square of the pawn.
    PASSER_OUTRUNS_KING: PassedPawns, Bonus = [(0, 129)];

    /// A knight on the sixteen central squares.
    KNIGHT_IN_CENTRE: Placement, Bonus = [(25, 20)];
    /// A bishop in a corner.
    BISHOP_IN_CORNER: Placement, Penalty = [(-12, -12)];
    /// A queen in a corner.
    QUEEN_IN_CORNER: Placement, Penalty = [(-11, -18)];
    /// A knight on a forward square that a pawn defends and no pawn can attack.
    KNIGHT_OUTPOST: Placement, Bonus = [(21, 11)];
    /// A bishop on such a square.
    BISHOP_OUTPOST: Placement, Bonus = [(23, 14)];
    /// A knight or bishop with a pawn just ahead.
    MINOR_BEHIND_PAWN: Placement, Bonus = [(4, 15)];
    /// A pawn on the colour of its side's bishop.
    PAWN_ON_BISHOP_COLOUR: Placement, Penalty = [(-3, -3)];
    /// The same, when an enemy pawn holds it there.
    FIXED_PAWN_ON_BISHOP_COLOUR: Placement, Penalty = [(-3, -5)];
    /// A knight's square, beyond what the other terms say: a row for each rank, from the edge inwards.
    KNIGHT_SQUARE: Placement, Either = [
        ( -14, -13), (  -9, -10), ( -13,  -2), (  -3,   2),
        (  -1,   0), (   5,   1), (   4,  -7), (   7,   1),
        (   2,   2), (  14,   0), ( -16, -13), (  -9,  -1),
        (  15,   6), (  18,   9), (   0,   1), (  -1,   8),
        (  21,   9), (  22,  15), (   3,   1), (  10,  13),
        (  -1,  -3), (  15,   3), (   3,  -4), (  13,  -4),
        (  -2,  -2), (   0,   4), (  16,   6), (  13,  16),
        ( -76, -35), (  -9,  -4), ( -21,  -2), (  -6,   1),
    ];
    /// A bishop's square, likewise.
    BISHOP_SQUARE: Placement, Either = [
        (  23,  -5), (  -6,  -6), ( -12,  -8), (  -9,  -2),
        (  14, -11), (   8, -16), (   7,  -7), (  -2,  -1),
        (   5,  -7), (  17,  -3), (   5,   8), (   8,   8),
        (   8, -11), (   0,   2), (   8,  10), (   8,  12),
        (  -7,  -3), (   9,   4), (   7,   6), (   8,  16),
        (   2,  -3), (   7,   1), (   9,  11), (  12,   4),
        ( -18,  -4), ( -16,   4), (  -6,   4), ( -10,   4),
        ( -24,   3), ( -19,  -3), ( -21,  -2), ( -17,  -3),
    ];
    /// A rook's square, likewise.
    ROOK_SQUARE: Placement, Either = [
        ( -15, -21), ( -12, -14), (  -8, -18), (   1, -25),
        ( -32, -10), ( -11, -15), (  -9, -16), (  -2, -16),
        ( -13, -12), (  -1, -10), (  -9,  -5), (  -1, -12),
        ( -12,  -2), (  -1,   3), (  -3,   3), (   2,   0),
        (  -6,   6), (   7,   7), (  10,   9), (  16,   5),
        (   0,   9), (  14,   6), (  12,   8), (  21,   6),
        (   1,  10), (  -1,  16), (  14,  13), (  11,  12),
        (   7,  15), (  10,  18), (   4,  16), (   5,  16),
    ];
    /// A queen's square, likewise.
    QUEEN_SQUARE: Placement, Either = [
        (   4,  -3), (  -6, -15), (  -1, -21), (   5, -22),
        (  -1,  -4), (   3, -14), (  11, -25), (   7,  -4),
        (   5,  -8), (  10,  -4), (   4,  10), (   4,  11),
        (   6,  -1), (   8,  11), (   4,  15), (  -4,  24),
        (   4,   0), (   2,  12), (  -1,   7), (  -5,  21),
        (  -2,  -1), (   0,   1), (  -4,   8), (  -1,   9),
        (  -2,  -2), ( -18,   2), (  -6,  -1), ( -14,   1),
        (  -5,   1), (  -2,  -3), (  -5,  -5), (  -1,  -1),
    ];

    /// By the number of useful squares that a knight attacks.
    KNIGHT_MOBILITY: Mobility, Either = [
        ( -47, -40), ( -27, -70), ( -13, -19), (  -6,   7), (   4,  19),
        (   8,  31), (  14,  34), (  20,  38), (  24,  35),
    ];
    /// The same for a bishop.
    BISHOP_MOBILITY: Mobility, Either = [
        ( -62, -58), ( -41, -59), ( -19, -32), (  -9, -12), (  -1,   1), (   5,  11), (   7,  19),
        (  10,  23), (  12,  26), (  14,  29), (  15,  32), (  21,  26), (  25,  28), (  25,  20),
    ];
    /// The same for a rook.
    ROOK_MOBILITY: Mobility, Either = [
        ( -79, -52), ( -37, -85), ( -14, -44), (  -5, -20), (  -2,  -4),
        (   0,   7), (  -1,  17), (   3,  21), (   6,  24), (  10,  30),
        (  11,  35), (  12,  41), (  14,  44), (  12,  45), (  27,  33),
    ];
    /// The same for a queen.
    QUEEN_MOBILITY: Mobility, Either = [
        (  -9,  -2), ( -34,  -4), ( -47, -25), ( -29, -53), ( -21, -53), ( -13, -40), (  -8, -31),
        (  -6, -18), (  -4,  -6), (  -2,   3), (  -1,  13), (   0,  18), (   1,  24), (   2,  25),
        (   2,  29), (   3,  30), (   2,  30), (   2,  30), (   3,  27), (   6,  23), (   9,  16),
        (  20,   0), (  26,  -4), (  22,  -7), (  12,  -2), (   7,  -6), (   3,  -1), (   1,  -1),
    ];

    /// A rook on a file with no pawns.
    ROOK_ON_OPEN_FILE: OpenFiles, Bonus = [(32, 3)];
    /// A rook on a file with only enemy pawns.
    ROOK_ON_HALF_OPEN_FILE: OpenFiles, Bonus = [(15, 4)];

    /// A piece attacked by a pawn.
    PAWN_ATTACKS_PIECE: Threats, Bonus = [(55, 37)];
    /// A knight or bishop attacked by one.
    MINOR_ATTACKS_MINOR: Threats, Bonus = [(21, 27)];
    /// A rook or queen attacked by a knight or bishop.
    MINOR_ATTACKS_MAJOR: Threats, Bonus = [(44, 15)];
    /// A queen attacked by a rook.
    ROOK_ATTACKS_QUEEN: Threats, Bonus = [(55, 27)];
    /// A poorly defended pawn or piece attacked by the king.
    KING_ATTACKS_WEAK_PIECE: Threats, Bonus = [(5, 9)];
    /// A poorly defended pawn under attack.
    WEAK_PAWN_ATTACKED: Threats, Bonus = [(1, 14)];
    /// A poorly defended piece under attack.
    WEAK_PIECE_ATTACKED: Threats, Bonus = [(7, 26)];
    /// An undefended pawn or piece under attack.
    HANGING_PIECE: Threats, Bonus = [(11, 11)];
    /// A square that the enemy attacks but cannot safely use.
    CONTESTED_SQUARE: Threats, Bonus = [(2, 0)];
    /// A piece that a safe pawn move would attack.
    PAWN_PUSH_THREAT: Threats, Bonus = [(13, 11)];

    /// Our nearest pawn on a file at the king: seven ranks (the first for none) for each file
    /// from the edge inwards.
    PAWN_SHIELD: KingSafety, Either = [
        (  -8, -16), (  29, -45), (  28, -32), (  15, -24), (   9, -10), (   5,  14), (  11,   9),
        ( -19,   3), (  27,  -5), (  23,  -7), (   3,   5), (  -5,  17), (  11,  31), (   2,  34),
        ( -18,  -8), (  18,  -8), (  -1,  -3), (  -5,  -4), (   2,  -1), (   9,   9), (   8,  18),
        ( -22,  -2), (  -7,  -3), (  -4,  -3), ( -10,   3), ( -10,   8), ( -31,   8), ( -16,   5),
    ];
    /// The enemy's nearest pawn on such a file, likewise.
    PAWN_STORM: KingSafety, Either = [
        (  -9, -10), (  51,  -6), ( -18,   6), ( -32,  23), (  -7,   7), (  -2,   0), (  -4,   2),
        (   1,  -7), (  40,   4), ( -23,  15), ( -18,  28), (  -8,  16), (   6,   2), (   3,  -1),
        (   7,  -6), (  -3,   9), ( -39,   9), ( -11,  11), (   3,   2), (  15,  -4), (  11,  -6),
        (  -5,   6), ( -13,   9), ( -10, -14), (  -5,  -4), (  -1,   1), (  11,   2), (   3,   3),
    ];
    /// The same when our pawn blocks it, by rank.
    BLOCKED_PAWN_STORM: KingSafety, Either = [
        (   0,   0), (   0,   0), ( -19, -25), (   7,  -6), (  10, -11), (  11, -23), (   4, -35),
    ];
    /// By the number of pieces that attack the king's zone: without a queen, then with one.
    KING_ATTACKERS: KingSafety, Penalty = [
        (   0,   0), (   0,  -1), ( -12,  -1), ( -39,   0), ( -40, -25), (  -8,  -5),
        (   0,   0), ( -14,  -7), ( -21, -36), ( -33, -64), ( -56, -45), ( -43,  -6),
    ];
    /// By the number of their attacks on it, likewise.
    KING_ZONE_ATTACKS: KingSafety, Either = [
        (   0,   0), (  -5,   9), (   0,  13), (  11,   6), (  10,   9), (  17,   5),
        (  -2,   2), (  -8,  -8), ( -17,  -9), ( -20, -15), ( -12, -10), (  -6,  -4),
        (   0,   0), (  11,  -6), (  14,  -4), (  14,   3), (  10,   7), (   4,   1),
        (  -7, -18), ( -25, -35), ( -47, -32), ( -67, -31), ( -79, -20), ( -54, -17),
    ];
    /// By the number of its attacked squares that at most the king or queen defends, likewise.
    WEAK_KING_SQUARES: KingSafety, Penalty = [
        (   0,   0), (   0,   0), (  -8,   0), ( -16,   0), ( -23,   0), ( -42,  -3),
        (   0,   0), (  -5,  -7), ( -22,  -8), ( -45,   0), ( -71,   0), ( -97,   0),
    ];
    /// A safe check by a knight, a bishop, a rook or a queen, likewise.
    SAFE_CHECK: KingSafety, Penalty = [
        ( -79,   0), ( -23, -22), ( -38, -18), (   0,   0),
        ( -49, -91), (  -8, -94), ( -49, -43), ( -16, -50),
    ];
    /// A check from a defended square, likewise.
    RISKY_CHECK: KingSafety, Penalty = [(-2, -7), (-5, -12)];
    /// A square on an open line from the king, likewise.
    OPEN_LINES_TO_KING: KingSafety, Penalty = [(0, 0), (0, -3)];
    /// A right to castle.
    CASTLING_RIGHT: KingSafety, Bonus = [(7, 4)];

    /// The king's rank: walking out is punished early and rewarded late.
    KING_WALK: KingPosition, Either = [
        (  24, -43), (   6, -11), (  -8,   3), ( -35,  14),
        ( -13,  20), (  -4,  32), (  -5,  22), (   5, -23),
    ];
    /// The king's square, beyond what the other terms say: a row for each rank, from the edge inwards.
    KING_SQUARE: KingPosition, Either = [
        (  -6, -12), (   2,  16), (  -5,   5), (  12, -14),
        (   5, -13), (   1,  10), (  -4,   0), (  -1,   1),
        (   1, -12), (  10,   5), (  -2,   1), (  -8,   6),
        (  -6, -10), (   4,   7), (   2,   1), (  -3,   3),
        (  -3, -10), (   2,  11), (   1,   2), (  -1,  -1),
        (  -2,  -8), (   2,   9), (   1,   4), (  -1,  -3),
        (  -2,  -8), (   2,  10), (   0,   3), (   0,  -2),
        (  -2,  -8), (   1,   3), (   1,   2), (   1,   0),
    ];

    /// Having the move.
    TEMPO: Tempo, Bonus = [(30, 21)];
}
