//! Proves that nothing allocates while Lucena thinks, by counting in the allocator.

use std::{
    alloc::System,
    env,
    hint::black_box,
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write},
    thread,
};

use lucena_chess::Position;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

/// Counts the allocations of every thread.
fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    region.change().allocations + region.change().reallocations
}

/// Talks to the UCI threads through pipes, without allocating.
struct Host {
    commands: PipeWriter,
    answers: BufReader<PipeReader>,
    line: String,
}

impl Host {
    fn ask(&mut self, commands: &str, answer: &str) {
        writeln!(self.commands, "{commands}").unwrap();
        self.line.clear();
        while !self.line.starts_with(answer) {
            self.line.clear();
            assert!(self.answers.read_line(&mut self.line).unwrap() > 0);
            assert!(
                !self.line.contains("ERROR") && !self.line.contains("WARNING"),
                "{}",
                self.line
            );
        }
    }

    fn prepare(&mut self, commands: &str) {
        self.ask(&format!("{commands}\nisready"), "readyok");
    }

    fn check(&mut self, name: &str, dialogue: &[(&str, &str)]) {
        let count = allocations(|| dialogue.iter().for_each(|(ask, answer)| self.ask(ask, answer)));
        assert_eq!(count, 0, "{name}");
        println!("no allocation: {name}");
    }
}

fn main() {
    assert_eq!(allocations(|| drop(black_box(vec![1]))), 1, "the counter counts");
    let rules = || {
        let position: Position = KIWIPETE.parse().unwrap();
        assert_eq!(position.perft(3), 97_862);
        for mv in &position.legal_moves() {
            black_box((position.play(mv).legal_moves(), position.san(mv)));
        }
    };
    assert_eq!(allocations(rules), 0, "generating and making moves");

    let (input, commands) = io::pipe().unwrap();
    let (answers, output) = io::pipe().unwrap();
    let engine = thread::spawn(|| lucena_uci::run(BufReader::new(input), output));
    let mut host =
        Host { commands, answers: BufReader::new(answers), line: String::with_capacity(4096) };
    host.prepare(&format!("setoption name Threads value 2\nposition fen {KIWIPETE}"));
    host.check("the first search, on two threads", &[("go depth 12", "bestmove")]);
    host.check("a clock", &[("go wtime 900 btime 900 searchmoves e1g1 e2a6", "bestmove")]);
    let ponder = [
        ("go ponder wtime 900", "info depth 6"),
        ("isready", "readyok"),
        ("ponderhit", "bestmove"),
    ];
    host.check("pondering", &ponder);
    host.prepare("setoption name MultiPV value 40\nsetoption name UCI_ShowWDL value true");
    host.check("many lines", &[("go infinite", "info depth 6"), ("stop", "bestmove")]);
    host.prepare("setoption name MultiPV value 1\nsetoption name Evaluation value Classical");
    host.check("the classical evaluation", &[("go depth 12", "bestmove")]);

    if let Ok(folder) = env::var("LUCENA_SYZYGY") {
        host.prepare(&format!(
            "setoption name SyzygyPath value {folder}\nsetoption name Threads value 1"
        ));
        for fen in ["8/8/3k4/8/3r4/8/P7/K2R4 b", "8/8/3k4/8/3r4/8/8/K6Q w"] {
            // The first search opens the tables that the second, its exact repeat, probes.
            host.ask(&format!("ucinewgame\nposition fen {fen}\ngo depth 10"), "bestmove");
            host.prepare("ucinewgame");
            host.check("open tablebases", &[("go depth 10", "bestmove")]);
        }
    }
    host.prepare("setoption name Skill Level value 10");
    host.check("a handicap", &[("go movetime 1000", "bestmove")]);
    drop(host);
    engine.join().unwrap().unwrap();
}
