//! The pawn structures that have names. The first row that fits is taken.

use super::Structure;

#[rustfmt::skip]
pub const STRUCTURES: &[Structure] = &[
    Structure {
        name: "Hanging pawns",
        text: "{first}'s pawns on c4 and d4 have no neighbours. They give space, but only pieces can guard them.",
        is_reversible: true,
        pawns: ["c4 d4 -b -e", "-c -d"],
        plans: [&[
            ("Keep the pieces on, and break with d5 at the right moment.", "d5"),
            ("Use the space to attack, with a knight on e5.", "Ne5"),
        ], &[
            ("Press on the pawns down the c- and d-files, to make one of them advance.", "Rc8 Rd8 Na5 Ba6"),
            ("Break them up with b5 or e5.", "b5 e5"),
        ]],
    },
    Structure {
        name: "Isolated pawn couple",
        text: "{first}'s pawns on c3 and d4 have no neighbours, and c3 is backward.",
        is_reversible: true,
        pawns: ["c3 d4 -b -e", "-c -d"],
        plans: [&[
            ("Advance c4 before the pawns are blockaded.", "c4"),
            ("Attack on the kingside, with a knight on e5 or g5, or with h4.", "Ne5 Ng5 h4 kg8"),
        ], &[
            ("Blockade c4 and d5, and press on c3 down the c-file.", "Rc8 Na5 Nd5 Bd5"),
        ]],
    },
    Structure {
        name: "Isolated queen's pawn",
        text: "{first}'s pawn on d4 gives space and open lines now, but is weak in an ending.",
        is_reversible: true,
        pawns: ["d4 -c -e", "-d -c|-e"],
        plans: [&[
            ("Keep the pieces on and play for an attack, with a knight on e5.", "Ne5"),
            ("Break with d5 when the blockade slips.", "d5"),
        ], &[
            ("Blockade the pawn with a knight on d5, trade pieces, and then attack it.", "Nd5 Nb4 Nb6 Ne7 Bb7 Bf6"),
        ]],
    },
    Structure {
        name: "Stonewall",
        text: "{first}'s pawns on d4, e3 and f4 hold e5, and leave a hole on e4.",
        is_reversible: true,
        pawns: ["d4 e3 f4 c2|c3", "d5|d6|d7"],
        plans: [&[
            ("Plant a knight on e5, and attack on the kingside.", "Ne5 g4 Rf3 kg8"),
            ("Find work for the bad bishop, by way of b2 or of d2, e1 and h4.", "b3 Bb2 Bd2"),
        ], &[
            ("Use the hole on e4 for a knight.", "Ne4 Nd6"),
            ("Trade off the bishop that guards the holes, from a6 or f5.", "Ba6 Bf5 b6"),
            ("Open the queenside with c5 and b5.", "c5 b5"),
        ]],
    },
    Structure {
        name: "Carlsbad structure",
        text: "{first} has the half-open c-file, and {second} the half-open e-file.",
        is_reversible: true,
        pawns: ["d4 e2|e3 -c", "d5 c6|c7 -e"],
        plans: [&[
            ("The minority attack: b4-b5 and bxc6, to leave a weak pawn on c6.", "b4 b5 Rb1 Kg1"),
            ("Take the centre with f3 and e4.", "f3 e4"),
            ("With the king castled long, attack on the kingside with g4 and h4.", "g4 h4 Kb1 kg8"),
        ], &[
            ("Put a knight on e4, and play with the pieces on the kingside.", "Ne4 Bd6 Ng6 f5 kg1"),
            ("Hold back b4 with a5.", "a5 kg1"),
            ("Against the king castled long, storm the queenside with a5 and b5-b4.", "a5 b5 kb1"),
        ]],
    },
    Structure {
        name: "King's Indian Attack",
        text: "The pawn on e5 cuts the board in two: White attacks the king, and Black the queenside.",
        is_reversible: false,
        pawns: ["e5 d3 g3", "d5|d4 e6 c5"],
        plans: [&[
            ("Attack the king with h4-h5, and a knight by way of f1 and h2 to g4.", "h4 h5 Nf1 Nh2 kg8"),
        ], &[
            ("Open the queenside with b5-b4 and a5-a4.", "b5 b4 a5 a4"),
        ]],
    },
    Structure {
        name: "French chain",
        text: "The chain d4-e5 faces e6-d5. Each side plays on the wing that its chain points to.",
        is_reversible: false,
        pawns: ["d4 e5", "d5 e6"],
        plans: [&[
            ("Hold d4, and use the space on the kingside, with f4-f5 or h4.", "f4 f5 h4 Qg4 Bd3"),
        ], &[
            ("Attack the base of the chain with c5.", "c5"),
            ("Attack the head of the chain with f6.", "f6"),
            ("Press on d4 with the queen on b6 and a knight on c6 or f5.", "Qb6 Nf5 c5"),
        ]],
    },
    Structure {
        name: "French structure",
        text: "White's pawn on e5 cramps Black, and d4 is free for a piece.",
        is_reversible: false,
        pawns: ["e5 -d", "d5 e6 -c"],
        plans: [&[
            ("Keep a piece on d4, and attack on the kingside with f4-f5.", "Nd4 Bd4 f5 f4 kg8"),
        ], &[
            ("Undermine e5 with f6.", "f6"),
            ("Play on the queenside, with b5-b4 and the c-file.", "b5 b4 Rc8"),
        ]],
    },
    Structure {
        name: "Benko structure",
        text: "Black has given a pawn for the half-open a- and b-files.",
        is_reversible: false,
        pawns: ["d5 -c a2|a3|a4", "c5 d6 e7 -a -b"],
        plans: [&[
            ("Hold the queenside with a4 and a knight on b5.", "a4 Nb5"),
            ("Break in the centre with e4-e5.", "e5 e4"),
        ], &[
            ("Press down the a- and b-files with the rooks and the queen, helped by the bishop on g7.", "Rb8 Qa5 Qb6"),
            ("Send a knight to c4 or d3.", "Ng4 Ne8 Ne5 Nb6"),
        ]],
    },
    Structure {
        name: "Modern Benoni",
        text: "White has the extra pawn in the centre, and Black on the queenside.",
        is_reversible: false,
        pawns: ["d5 -c", "c5 d6 -e"],
        plans: [&[
            ("Prepare the break e5, with f4.", "f4 e5"),
            ("Hold back b5 with a4, and bring a knight to c4 against d6.", "Nc4 a4"),
        ], &[
            ("Advance the queenside majority with b5 and c4.", "b5 c4 a6 Rb8"),
            ("Press on e4 down the e-file, and use e5 for a knight.", "Re8 Ne5"),
        ]],
    },
    Structure {
        name: "Closed centre",
        text: "The pawns on d5 and e4 are locked against c5, d6 and e5, so both sides must break on a wing.",
        is_reversible: false,
        pawns: ["d5 e4", "c5|c4 d6 e5"],
        plans: [&[
            ("Open the queenside with b4.", "b4"),
            ("Play a4, against a pawn on b5 or to hold it back.", "a4"),
            ("Play on the kingside, with g4 or f4 and a knight heading for f5.", "g4 f4 Ng3 Nf5"),
        ], &[
            ("Prepare the break f5.", "f5 g6 Ne8"),
            ("Break on the queenside with b5.", "b5"),
        ]],
    },
    Structure {
        name: "King's Indian chain",
        text: "The chain e4-d5 faces d6-e5. Each side plays on the wing that its chain points to.",
        is_reversible: false,
        pawns: ["d5 e4", "d6 e5"],
        plans: [&[
            ("Break with c5, helped by b4, and come in on the c-file.", "c5 b4"),
            ("Hold up the attack on the kingside with g4.", "g4"),
        ], &[
            ("Break with f5, and play on the kingside.", "f5"),
            ("With the pawn on f4, storm the king with g5-g4.", "g5 f4 kg1"),
        ]],
    },
    Structure {
        name: "Hedgehog",
        text: "Black's pawns on the sixth rank keep White's pieces out, and wait to break.",
        is_reversible: true,
        pawns: ["c4 -d", "a6|a7 b6 d6 e6 -c"],
        plans: [&[
            ("Hold back b5 and d5, and press on d6.", "Rd1 f3 e4"),
            ("Gain space on a wing, with b4 or with f4 and g4.", "b4 f4 g4"),
        ], &[
            ("Wait behind the pawns with the rooks on c8 and e8, and break with b5 or d5 when it works.", "b5 d5 Rc8 Re8 Qb8"),
        ]],
    },
    Structure {
        name: "Maróczy bind",
        text: "{first}'s pawns on c4 and e4 hold d5 and cramp {second}.",
        is_reversible: true,
        pawns: ["c4 e4 -d", "d6|d7 e7 -c"],
        plans: [&[
            ("Keep the bind, and jump in with Nd5 at the right moment.", "Nd5"),
            ("Gain more space on the queenside with b4.", "b4 Rb1"),
        ], &[
            ("Trade pieces, and hold the squares that the pawns have left, with a5 and a knight on c5.", "Nd4 a5 Nc5 Nd7"),
            ("Break the bind with b5 or f5.", "b5 f5"),
        ]],
    },
    Structure {
        name: "Boleslavsky hole",
        text: "Black's pawn on e5 holds the centre, and leaves a hole on d5 and a backward pawn on d6.",
        is_reversible: false,
        pawns: ["e4 -d", "d6 e5 -c"],
        plans: [&[
            ("Take d5 for a knight, by trading or driving off the pieces that guard it.", "Nd5 Bg5 g5"),
        ], &[
            ("Fight for d5, and break with d5 if it is possible.", "d5 Be6"),
            ("Play on the queenside, with b5-b4 and the c-file.", "b5 b4 Rc8"),
        ]],
    },
    Structure {
        name: "Dragon structure",
        text: "Black has the long diagonal and the half-open c-file. The pawn on g6 gives White a lever.",
        is_reversible: false,
        pawns: ["e4 -d", "d6 e7 g6 -c"],
        plans: [&[
            ("Open the h-file with h4-h5, and trade the bishop on g7 with Bh6.", "h5 h4 Kc1"),
            ("Put a knight on d5.", "Nd5"),
            ("With the king castled short, advance f4-f5.", "f4 Kh1"),
        ], &[
            ("Attack down the c-file, with a knight going to c4 and the pawn to b5.", "Rc8 Nc4 Ne5 b5"),
            ("Break in the centre with d5.", "d5"),
        ]],
    },
    Structure {
        name: "Scheveningen structure",
        text: "Black's small centre on d6 and e6 gives White more space, and Black the half-open c-file.",
        is_reversible: false,
        pawns: ["e4 -d", "d6 e6 -c"],
        plans: [&[
            ("Attack on the kingside, with f4 and then e5 or f5, or with g4-g5.", "f4 g4 e5 f5 g5 kg8"),
        ], &[
            ("Play on the queenside and against e4, with b5-b4 and the c-file.", "b5 b4 Rc8 Bb7"),
            ("Answer an attack on the wing with d5 or e5 in the centre.", "d5 e5"),
        ]],
    },
    Structure {
        name: "Grünfeld centre",
        text: "White has the big centre, and Black attacks it with pieces.",
        is_reversible: false,
        pawns: ["d4 e4 c3|-c -b|-c", "g6 -d e7|e6"],
        plans: [&[
            ("Keep the centre, and advance d5 when it is ready.", "d5"),
            ("Use the centre to attack the king, with h4 or f4.", "h4 f4 kg8"),
        ], &[
            ("Attack d4 with c5, the knight on c6 and a rook on d8.", "c5 Nc6 Rd8 Bg4"),
        ]],
    },
    Structure {
        name: "Semi-Tarrasch centre",
        text: "White has the two pawns in the centre, and Black the majority on the queenside.",
        is_reversible: false,
        pawns: ["d4 e4 -b -c", "e6 -c -d"],
        plans: [&[
            ("Break with d5, for a passed pawn or an attack on the king.", "d5"),
        ], &[
            ("Trade pieces, and press on the centre from b7 and down the c- and d-files.", "b6 Bb7 Rc8 Rd8 Nc6"),
        ]],
    },
    Structure {
        name: "Nimzo-Indian doubled pawns",
        text: "White has the centre, in return for a weak pawn on c4.",
        is_reversible: false,
        pawns: ["c3 c4 d4|d5 -b", "c5|c7 d6|d7"],
        plans: [&[
            ("Roll the centre with e4 and f4, and open the game for the bishops.", "e4 f4"),
        ], &[
            ("Attack the pawn on c4 with b6, Ba6 and Na5.", "Ba6 Na5 b6"),
            ("Keep the game closed, with pawns on d6 and e5.", "e5"),
        ]],
    },
    Structure {
        name: "Exchange Spanish structure",
        text: "White has a healthy majority on the kingside. That of Black, on the queenside, has doubled pawns.",
        is_reversible: false,
        pawns: ["e4 -d", "c7 c6|c5 -d -e"],
        plans: [&[
            ("Trade pieces, and make a passed pawn on the kingside with f4 and e5.", "f4 e5 f3"),
        ], &[
            ("Keep the bishops, and open lines for them with f5 or c5-c4.", "f5 c5 c4"),
        ]],
    },
    Structure {
        name: "Caro-Kann structure",
        text: "White's pawn on d4 gives more space. Black has no weakness, but needs a break.",
        is_reversible: false,
        pawns: ["d4 -e c2|c3|c4", "c6 e6 -d"],
        plans: [&[
            ("Use the outpost on e5, and the space on the kingside.", "Ne5"),
            ("Prepare the break d5.", "d5 c4"),
        ], &[
            ("Break with c5, against the pawn on d4.", "c5"),
        ]],
    },
    Structure {
        name: "Slav structure",
        text: "White has the extra pawn in the centre. Black has no weakness, but needs a break.",
        is_reversible: false,
        pawns: ["d4 e2|e3|e4 -c", "c6 e6 -d"],
        plans: [&[
            ("Advance in the centre with e4, and then e5 or d5.", "e4 e5 d5"),
        ], &[
            ("Break with c5 or e5, against the pawn on d4.", "c5 e5"),
        ]],
    },
    Structure {
        name: "Spanish centre",
        text: "The pawns on e4 and e5 face each other, and White supports d4 with c3.",
        is_reversible: false,
        pawns: ["e4 c3 d2|d3|d4", "e5 d6"],
        plans: [&[
            ("Build the centre with d4.", "d4"),
            ("Bring the queen's knight by d2 and f1 to g3, and on towards f5.", "Nf1 Ng3 Nd2"),
        ], &[
            ("Gain room on the queenside with c5.", "c5"),
            ("Hold e5, and prepare the break d5.", "d5 Re8"),
        ]],
    },
    Structure {
        name: "Philidor centre",
        text: "White has more space, and Black holds e5 with the pawn on d6.",
        is_reversible: false,
        pawns: ["d4 e4 c2", "d6 e5 c6"],
        plans: [&[
            ("Keep the tension, and hold back b5 with a4.", "a4 a5"),
            ("Bring a knight to f5.", "Nh4 Nf5"),
        ], &[
            ("Hold e5 with the queen on c7, and prepare b5 with b6 and a6.", "Qc7 b6 a6"),
        ]],
    },
    Structure {
        name: "Pirc structure",
        text: "White has the two pawns in the centre, and Black waits to strike at them.",
        is_reversible: false,
        pawns: ["d4 e4 c2|c3", "d6 g6 e7 c6|c7"],
        plans: [&[
            ("Trade the bishop on g7 with Bh6, and open the h-file with h4-h5.", "Bh6 h4 Kc1"),
            ("Push the centre on with e5.", "e5"),
        ], &[
            ("Strike at the centre with e5 or c5.", "e5 c5"),
            ("Advance on the queenside with b5-b4.", "b5"),
        ]],
    },
    Structure {
        name: "Closed Catalan",
        text: "Black's pawns on c6, d5 and e6 blunt the bishop on g2, and shut in the one on c8.",
        is_reversible: false,
        pawns: ["c4 d4 g3 e2|e4", "c6 d5 e6"],
        plans: [&[
            ("Prepare the break e4, with the queen on c2 and a knight on d2.", "e4 Nd2"),
        ], &[
            ("Free the bishop with b6 and Bb7 or Ba6, and then break with c5.", "b6 Bb7 Ba6 c5"),
        ]],
    },
    Structure {
        name: "London and Colle triangle",
        text: "White's pawns on c3, d4 and e3 are solid, and leave the pieces free to play round e5.",
        is_reversible: false,
        pawns: ["c3 d4 e3", "d5 e6|e7 c5|c6|c7"],
        plans: [&[
            ("Plant a knight on e5, back it with f4, and attack on the kingside.", "Ne5 kg8"),
            ("Open the centre with e4.", "e4"),
        ], &[
            ("Free the game with e5.", "e5"),
            ("Develop the bishop with b6 and Bb7, and use e4 for a knight.", "Bb7 Ne4"),
        ]],
    },
    Structure {
        name: "Closed Sicilian structure",
        text: "{first} has the pawn on e4, and {second} holds d4. They play on opposite wings.",
        is_reversible: true,
        pawns: ["e4 d3 c2|c3 g3", "c5 d6"],
        plans: [&[
            ("Attack on the kingside with f4-f5 and g4.", "f4 f5 g4 kg8"),
        ], &[
            ("Advance on the queenside with b5-b4, and use d4 for a knight.", "b5 b4 Rb8 Nd4"),
        ]],
    },
];
