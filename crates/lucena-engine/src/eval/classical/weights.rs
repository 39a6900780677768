//! The weights of the classical evaluation: (middlegame, endgame), in hundredths of a pawn.
//!
//! `lucena-lab tune` rewrites the numbers and keeps the names and comments.

super::sheet::weights! {
    /// A pawn, a knight, a bishop, a rook and a queen.
    MATERIAL: Material = [
        (  62, 137), ( 348, 463), ( 391, 504), ( 463, 840), (1029,1339),
    ];
    /// A pawn on the a- or h-file, which guards one square rather than two.
    ROOK_PAWN: Material = [(-14, 2)];

    /// A knight, for each pawn that its side has fewer than five.
    KNIGHT_PER_PAWN_GONE: Imbalance = [(-7, -4)];
    /// A rook, for each pawn that its side has fewer than five.
    ROOK_PER_PAWN_GONE: Imbalance = [(-11, 11)];
    /// Having no pawn to promote.
    NO_PAWNS: Imbalance = [(-77, 33)];
    /// Bishops on both colours.
    BISHOP_PAIR: Imbalance = [(40, 57)];

    /// A pawn with another of its side ahead of it.
    DOUBLED_PAWN: PawnStructure = [(-14, -14)];
    /// A pawn with none of its side on the files beside it.
    ISOLATED_PAWN: PawnStructure = [(-1, -4)];
    /// A pawn that its neighbours have passed and that cannot safely follow.
    BACKWARD_PAWN: PawnStructure = [(-1, -4)];
    /// An isolated or backward pawn on a half-open file.
    EXPOSED_WEAK_PAWN: PawnStructure = [(-14, -11)];
    /// A pawn defended by a pawn. By rank, from the second.
    DEFENDED_PAWN: PawnStructure = [
        (   0,   0), (  10,  18), (  11,  18), (  18,  22), (  58,  54), ( 103, 114),
    ];
    /// Two pawns side by side. By rank, from the second.
    PAWN_PHALANX: PawnStructure = [
        (   1,   1), (   8,  14), (  18,  23), (  30,  71), (  74, 173), (  14,  23),
    ];

    /// How far a pawn has come, which counts for more as the game goes on. By rank, from the second.
    PAWN_ADVANCE: Space = [
        (  -6,   6), (  -7,  -3), (  -3,   0), (   7,   2), (   7,  21), (  35, 138),
    ];
    /// A square that pawns attack.
    PAWN_CONTROL: Space = [(1, 8)];
    /// A pawn's square, beyond what the other terms say: a row for each rank, from the edge inwards.
    PAWN_SQUARE: Space = [
        (   5,  -7), (   6, -13), (  -6,  12), (  -6,   9),
        (   1,  -7), (  -2, -10), (  -9,  10), (   2,   5),
        (  -2,  -1), ( -13,   8), (   0,  -1), (   8,  -8),
        (  -1,   8), ( -10,   4), (  -5,  -7), (  14,  -7),
        (  -3,   8), ( -17,   3), (   7,  -4), (  14,  -7),
        (  -2,  -3), (  -7,  -3), (   7,  16), (   4,   7),
    ];

    /// A passed pawn. By rank, from the second.
    PASSED_PAWN: PassedPawns = [
        (  14,  32), (  13,  20), (  -1,  71), (  15, 121), (  69, 171), (  56, 182),
    ];
    /// Each file between it and the edge.
    PASSER_FROM_EDGE: PassedPawns = [(-7, -9)];
    /// Each step beyond three that its own king is from the square ahead. By rank, from the second.
    PASSER_FROM_OUR_KING: PassedPawns = [
        (  -5,  -1), (   4, -11), (  12, -28), (   8, -30), (  -1, -42), (  33, -61),
    ];
    /// The same for the enemy king.
    PASSER_FROM_THEIR_KING: PassedPawns = [
        ( -12,  -1), ( -17,   9), (  -2,  13), (  -7,  28), ( -18,  56), (  -9,  76),
    ];
    /// A man stands on the square ahead. By rank, from the second.
    PASSER_BLOCKED: PassedPawns = [
        ( -12,   7), (   4, -10), (   1, -13), (  -7, -24), ( -30,  -8), ( -50, -14),
    ];
    /// The enemy neither holds nor attacks the square ahead. By rank, from the second.
    PASSER_SAFE_STEP: PassedPawns = [
        (   0,  -2), (   2,   3), (   4,   5), (  15,   3), (  11,  45), (  -4,  83),
    ];
    /// Nor any square up to the last rank. By rank, from the second.
    PASSER_CLEAR_PATH: PassedPawns = [
        ( -22,  26), ( -58,  36), ( -10,  19), ( -34,  41), ( -20,  87), (  -4,  86),
    ];
    /// The enemy has no pieces, and its king is outside the square of the pawn.
    PASSER_OUTRUNS_KING: PassedPawns = [(-5, 181)];

    /// A knight on the sixteen central squares.
    KNIGHT_IN_CENTRE: Placement = [(25, 25)];
    /// A bishop in a corner.
    BISHOP_IN_CORNER: Placement = [(-17, -14)];
    /// A queen in a corner.
    QUEEN_IN_CORNER: Placement = [(-17, -18)];
    /// A knight on a forward square that a pawn defends and no pawn can attack.
    KNIGHT_OUTPOST: Placement = [(25, 13)];
    /// A bishop on such a square.
    BISHOP_OUTPOST: Placement = [(28, 23)];
    /// A knight or bishop with a pawn just ahead.
    MINOR_BEHIND_PAWN: Placement = [(5, 15)];
    /// A pawn on the colour of its side's bishop.
    PAWN_ON_BISHOP_COLOUR: Placement = [(-5, -3)];
    /// The same, when an enemy pawn holds it there.
    FIXED_PAWN_ON_BISHOP_COLOUR: Placement = [(-2, -5)];
    /// A knight's square, beyond what the other terms say: a row for each rank, from the edge inwards.
    KNIGHT_SQUARE: Placement = [
        ( -21,   5), ( -12,  -7), ( -16,  -8), (  -3,   4),
        (  -4,  -8), (  10,   5), (   8,   3), (   5,  11),
        (  -3,   6), (  15,   5), ( -12, -14), (  -4,   2),
        (  18,  15), (  21,   9), (  -1,  11), (   0,   9),
        (  14,  12), (  27,  11), (   7,  -2), (  17,   8),
        (   0,  -1), (  20,   0), (  -1,  -7), (  -2,  -5),
        (  -7,  -5), ( -20,   2), (  19,   0), (  12,   7),
        ( -68, -43), (  -5, -10), (  -8,  -6), (  -9,   1),
    ];
    /// A bishop's square, likewise.
    BISHOP_SQUARE: Placement = [
        (  21,  -8), (   0,   2), (  -9,  -9), (  -2,   5),
        (   6,   3), (  16, -18), (   8, -11), (   0,  -5),
        (   7,   5), (  21, -11), (  11,   0), (  11,   6),
        (   8,  -6), (  -5,  -7), (   5,   7), (   9,   6),
        ( -12,  -4), (  10,   6), (   6,   8), (   7,  12),
        ( -15,   6), (   0,  -9), (  17,   6), (   6,   9),
        ( -17,   5), ( -21,   3), (  -3,   4), ( -10,   7),
        ( -23,   6), ( -21,   1), ( -22,  -6), (  -9,  -3),
    ];
    /// A rook's square, likewise.
    ROOK_SQUARE: Placement = [
        ( -14, -14), (  -7, -15), (  -1, -13), (   9, -28),
        ( -29, -16), (  -7, -17), (  -3, -16), (   0, -21),
        ( -16, -13), ( -14,  -3), ( -12,   3), (   3,  -7),
        (  -6,  -8), (  -7,   8), (  -6,   9), (   1,  -2),
        (   1,   2), (  -2,   1), (   5,   5), (  16,  -1),
        (  -1,   9), (  -4,  13), (   6,  14), (  15,  12),
        (   1,  13), ( -12,  23), (  17,  14), (  19,   7),
        (   9,   9), (  12,  15), (   8,  18), (  12,  20),
    ];
    /// A queen's square, likewise.
    QUEEN_SQUARE: Placement = [
        (   4,  -3), (  -7,  -4), (  -3, -29), (  11, -23),
        ( -15,  -3), (   4, -13), (  14, -10), (   7,  -9),
        (   4,  -7), (   9,   0), (   5,  13), (   9,  11),
        (   8,   4), (   3,   7), (   1,  10), (  -2,  19),
        (   5,   6), (   3,  20), (  -2,   5), (  -5,  12),
        (   3,   2), (   2,   3), (  -4,   1), ( -10,   1),
        (  -7,   4), ( -23,   1), (   3,   3), (  -9,  -1),
        (  -5,   1), (   0,   1), (  -5,  -8), (   1,  -3),
    ];

    /// By the number of useful squares that a knight attacks.
    KNIGHT_MOBILITY: Mobility = [
        ( -40, -31), ( -20, -49), ( -10,   6), (   1,  25), (  10,  42),
        (  15,  58), (  24,  61), (  31,  72), (  36,  64),
    ];
    /// The same for a bishop.
    BISHOP_MOBILITY: Mobility = [
        ( -66, -29), ( -38, -30), ( -14,  -5), (  -2,  14), (   6,  31), (  15,  40), (  18,  50),
        (  21,  55), (  22,  62), (  29,  63), (  27,  68), (  27,  58), (  41,  65), (  51,  38),
    ];
    /// The same for a rook.
    ROOK_MOBILITY: Mobility = [
        ( -62, -55), ( -40, -31), ( -17,  -1), (  -7,  24), (  -1,  41),
        (   3,  49), (   2,  62), (   5,  66), (   7,  68), (   8,  78),
        (  15,  82), (   8,  92), (  25,  92), (  16, 100), (  15,  98),
    ];
    /// The same for a queen.
    QUEEN_MOBILITY: Mobility = [
        (   0,   0), ( -37,  -8), ( -64, -44), ( -28, -79), ( -22, -32), ( -13, -56), (  -8, -47),
        (  -6, -26), (  -3, -20), (  -1,  -1), (   1,   4), (   3,  24), (   5,  30), (   6,  44),
        (   6,  55), (   9,  42), (  10,  47), (  10,  44), (  12,  54), (  19,  35), (  27,  32),
        (  35,  23), (  38,  20), (  48,  11), (  37,  19), (   8,  -5), (   5,   4), (   4,   1),
    ];

    /// A rook on a file with no pawns.
    ROOK_ON_OPEN_FILE: OpenFiles = [(44, -1)];
    /// A rook on a file with only enemy pawns.
    ROOK_ON_HALF_OPEN_FILE: OpenFiles = [(21, 6)];

    /// A piece attacked by a pawn.
    PAWN_ATTACKS_PIECE: Threats = [(57, 37)];
    /// A knight or bishop attacked by one.
    MINOR_ATTACKS_MINOR: Threats = [(24, 30)];
    /// A rook or queen attacked by a knight or bishop.
    MINOR_ATTACKS_MAJOR: Threats = [(49, 7)];
    /// A queen attacked by a rook.
    ROOK_ATTACKS_QUEEN: Threats = [(61, 8)];
    /// A poorly defended man attacked by the king.
    KING_ATTACKS_WEAK_MAN: Threats = [(12, 5)];
    /// A poorly defended pawn under attack.
    WEAK_PAWN_ATTACKED: Threats = [(0, 16)];
    /// A poorly defended piece under attack.
    WEAK_PIECE_ATTACKED: Threats = [(7, 27)];
    /// An undefended man under attack.
    HANGING_MAN: Threats = [(7, 18)];
    /// A square that the enemy attacks but cannot safely use.
    CONTESTED_SQUARE: Threats = [(2, -1)];
    /// A piece that a safe pawn move would attack.
    PAWN_PUSH_THREAT: Threats = [(15, 13)];

    /// Our nearest pawn on a file at the king: seven ranks (the first for none) for each file
    /// from the edge inwards.
    PAWN_SHIELD: KingSafety = [
        (   2, -19), (  32, -37), (  36, -31), (  25, -24), (  -9,   5), (  -6,  32), (  19,  43),
        ( -20, -15), (  32, -28), (  29, -25), (   6, -11), (  -1,  17), ( -58,  81), (  10,  71),
        ( -16,  -8), (  24,  -3), (   8,  -2), (  -7,  -3), (  11,   6), ( -10,  45), ( -17, -17),
        ( -26,   5), (   0,  15), (  -6,   7), ( -12,   7), ( -24,  12), ( -13,  11), (  -8,  41),
    ];
    /// The enemy's nearest pawn on such a file, likewise.
    PAWN_STORM: KingSafety = [
        ( -18,  -8), ( 129,  12), ( -25, -23), ( -51,   8), ( -14,   7), (  -7,  -8), ( -15,   2),
        (   1,   8), (  10,  14), ( -13,  21), ( -17,  38), ( -12,  43), (   3,  25), (  -2,  14),
        (  14, -12), (  -7,  38), ( -17,  17), (  -1,   5), (   5,  -4), (  21,  -7), (  15,  -1),
        (  -7,  -1), ( -40,  -2), ( -21,   2), ( -16,  -2), (  -3,  -8), (  12, -16), (   4,   0),
    ];
    /// The same when our pawn blocks it, by rank.
    BLOCKED_PAWN_STORM: KingSafety = [
        (   0,   0), (   0,   0), ( -34, -20), (  11, -20), (   6, -11), (  20, -37), (   4, -39),
    ];
    /// By the number of pieces that attack the king's zone: without a queen, then with one.
    KING_ATTACKERS: KingSafety = [
        (  12,  23), (  34,  32), (  27,  26), ( -24,  29), ( -54, -24), (   0,   0),
        (  -2,  -7), (  -7, -29), ( -19, -65), ( -40, -72), ( -58, -34), ( -31,  -5),
    ];
    /// By the number of their attacks on it, likewise.
    KING_ZONE_ATTACKS: KingSafety = [
        (  12,  23), ( -16,  21), (  -8,  24), (  -4,  18), (  24,   9), (  36,   5),
        (  12,   2), (   1,  -3), (   4,  19), ( -14, -11), (  -4,  -4), (   0,   0),
        (  -2,  -7), (   2, -13), (   4,  -2), (   8,  -6), (   4,  11), (  -1, -15),
        ( -11, -29), ( -34, -64), ( -59, -57), ( -78, -43), ( -53, -19), ( -54, -10),
    ];
    /// By the number of its attacked squares that at most the king or queen defends, likewise.
    WEAK_KING_SQUARES: KingSafety = [
        (  17,  14), (   8,  25), (   2,  21), (  -3,  19), (  11,  17), (  -3,  15),
        (  13, -59), (   7, -66), ( -15, -55), ( -58, -16), (-103,  19), (-100, -11),
    ];
    /// A safe check by a knight, a bishop, a rook or a queen, likewise.
    SAFE_CHECK: KingSafety = [
        ( -69,  -7), ( -24, -30), ( -43, -18), (   0,   0),
        ( -58, -68), ( -17, -93), ( -48, -60), ( -20, -65),
    ];
    /// A check from a defended square, likewise.
    RISKY_CHECK: KingSafety = [(-7, -7), (-5, -21)];
    /// A square on an open line from the king, likewise.
    OPEN_LINES_TO_KING: KingSafety = [(1, 0), (0, -4)];
    /// A right to castle.
    CASTLING_RIGHT: KingSafety = [(13, 0)];

    /// The king's rank: walking out is punished early and rewarded late.
    KING_WALK: KingPosition = [
        (   8, -36), (  -3,  -4), ( -16,  10), ( -32,  20),
        (   0,  17), ( -29,  22), ( -15,  17), (   1, -31),
    ];
    /// The king's square, beyond what the other terms say: a row for each rank, from the edge inwards.
    KING_SQUARE: KingPosition = [
        (  -5, -14), (   9,  18), (  -7,  -5), (   5,  -5),
        (  13, -11), (  -5,   9), (  -5,   0), (  -1,   2),
        (  -1, -18), (   9,   4), (  -2,   6), (  -6,  10),
        (  -6, -11), (   1,  -3), (   1,   7), (   2,   9),
        (  -2, -13), (   2,   6), (   1,   3), (   0,   5),
        (  -1,  -3), (   8,   8), (  -4,  -1), (  -5,  -2),
        (   0,  -3), (  -1,  12), (   2,   5), (  -3, -13),
        (  -1,  -3), (   1,   7), (   2,   1), (  -2,  -8),
    ];

    /// Having the move.
    TEMPO: Tempo = [(31, 27)];
}
