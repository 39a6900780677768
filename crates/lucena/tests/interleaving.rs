//! Commands in any order, at any moment, to four threads.

mod host;

use std::{collections::VecDeque, thread, time::Duration};

use host::{Host, MATE_IN_ONE, MIDDLEGAME, after};
use lucena_chess::Position;

const STALEMATE: &str = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1";
const WON: &str = "8/5p2/5P2/1p6/kPpR4/2P5/1KP1B3/8 w - - 0 1";
const SEARCHES: [&str; 9] = [
    "go infinite",
    "go depth 5",
    "go nodes 1",
    "go nodes 5000",
    "go movetime 3",
    "go mate 2 movetime 20",
    "go wtime 40 btime 40",
    "go ponder wtime 100 btime 100",
    "go ponder depth 3",
];
const OTHERS: [&str; 13] = [
    "stop",
    "stop",
    "ponderhit",
    "ucinewgame",
    "setoption name Hash value 1",
    "setoption name Hash value 2",
    "setoption name Clear Hash",
    "setoption name Threads value 2",
    "setoption name Threads value 4",
    "setoption name MultiPV value 1",
    "setoption name MultiPV value 3",
    "setoption name Evaluation value Classical",
    "setoption name Evaluation value Neural",
];

/// A host that remembers what it is owed.
struct Creditor {
    host: Host,
    position: Position,
    /// The position of each `go` that has not been answered.
    searches: VecDeque<Position>,
    readies: usize,
}

impl Creditor {
    fn send_anything(&mut self, random: &mut fastrand::Rng) {
        match random.u8(..10) {
            0..3 => {
                self.searches.push_back(self.position);
                self.host.send(random.choice(SEARCHES).unwrap());
            }
            3 => {
                let fen = random.choice([MIDDLEGAME, MATE_IN_ONE, STALEMATE, WON]).unwrap();
                self.position = fen.parse().unwrap();
                self.host.send(&format!("position fen {fen}"));
            }
            4 => {
                self.readies += 1;
                self.host.send("isready");
            }
            _ => self.host.send(random.choice(OTHERS).unwrap()),
        }
        if random.bool() {
            thread::sleep(Duration::from_micros(random.u64(..3000)));
        }
    }

    /// Stops all searches, and checks that each command has had its one answer.
    fn collect(&mut self) {
        // `disp` is carried out in turn, so everything sent before it has been answered by then.
        self.host.send("stop\ndisp");
        for line in self.host.read_until("hash ").lines() {
            assert!(!line.contains("ERROR"), "{line}");
            if line == "readyok" {
                self.readies = self.readies.checked_sub(1).expect("a readyok too many");
            } else if line.starts_with("bestmove") {
                let position = self.searches.pop_front().expect("a bestmove too many");
                let is_legal = match after(line, "bestmove") {
                    "(none)" => position.legal_moves().is_empty(),
                    text => position.parse_uci(text).is_ok(),
                };
                assert!(is_legal, "{line} in {position:?}");
            }
        }
        assert_eq!((self.searches.len(), self.readies), (0, 0), "answers are missing");
    }
}

#[test]
fn every_go_gets_exactly_one_legal_move() {
    for seed in 0..4 {
        println!("seed {seed}");
        let (mut random, mut host) = (fastrand::Rng::with_seed(seed), Host::start());
        host.send("setoption name Threads value 4");
        let (position, searches) = (Position::start(), VecDeque::new());
        let mut creditor = Creditor { host, position, searches, readies: 0 };
        for _ in 0..30 {
            (0..random.u32(1..30)).for_each(|_| creditor.send_anything(&mut random));
            creditor.collect();
        }
        creditor.host.send("go infinite\nquit");
        assert!(creditor.host.ends_well());
    }
}
