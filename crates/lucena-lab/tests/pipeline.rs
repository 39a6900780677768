//! The real tool, from self-play to a network that the engine loads, with no teacher.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use lucena_chess::Game;
use lucena_engine::{Engine, Evaluation, Limits, Network};

/// What the command prints, or its complaint.
fn lab(folder: &Path, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lucena-lab"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn number_after(text: &str, label: &str) -> f64 {
    let rest = text.rsplit_once(label).unwrap_or_else(|| panic!("no '{label}' in {text}")).1;
    rest.split_whitespace().next().unwrap().trim_end_matches(',').parse().unwrap()
}

const GENERATE: &str = "generate data --nodes 60 --shard-size 2048 --positions";

#[test]
fn self_play_makes_weights_and_a_network() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    let lab = |arguments: &str| lab(path, arguments).unwrap();
    // With this player, the games stay the same when another network is shipped.
    lab(&format!("{GENERATE} 100k --player classical"));

    let tuned = lab("tune data --output weights.rs --epochs 2");
    assert!(number_after(&tuned, "after:  validation loss") < 0.1, "{tuned}");
    assert!(fs::read_to_string(path.join("weights.rs")).unwrap().contains("BISHOP_PAIR"));
    assert!(lab("wdl data").contains("pub const FITTED"));

    // So few games would be learned by heart if there were results to learn.
    let train = "train data --batch 1024 --result-weight 0 --output";
    let trained = lab(&format!("{train} run --samples 300k --width 128"));
    let first = trained.lines().nth(1).unwrap();
    for loss in ["loss", "validation"] {
        assert!(number_after(&trained, loss) < 0.9 * number_after(first, loss), "{trained}");
    }
    let file = |name: &str| fs::read(path.join("run").join(name)).unwrap();
    assert!(file("loss.svg").starts_with(b"<svg"));

    let further = lab(&format!("{train} more --samples 1k --start run/network.lnn"));
    assert!(number_after(&further, "loss") < 0.6 * number_after(first, "loss"), "{further}");

    let mut engine = Engine::new(1).unwrap();
    engine.set_evaluation(Evaluation::Neural(Network::read(&file("network.lnn")[..]).unwrap()));
    let fen = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq";
    let game = Game::new(fen.parse().unwrap());
    let best = engine.search(&game, &Limits::depth(4), &mut ()).best_move();
    assert_eq!(best, game.position().parse_san("Nxh4").ok());
}

#[test]
#[ignore = "needs Stockfish 19's network"]
fn distilling_resumes_on_any_number_of_threads_as_if_it_had_not_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    let teacher = std::env::var("LUCENA_TEACHER").expect("LUCENA_TEACHER names the network");
    fs::copy(teacher, path.join("teacher")).unwrap();
    fs::write(path.join("watch"), "\u{feff}4k3/8/8/8/8/8/8/QQQQK3 w - - 0 1;-3000\r\n\r\n")
        .unwrap();
    let distill = |threads: u8, output: &str, samples: u32| {
        let run = format!("--output {output} --samples {samples} --batch 256 --cooldown 0");
        let data = "--teacher teacher --watch watch --pool 1024 --uses 2 --learning-rate 0.0001";
        lab(path, &format!("--threads {threads} distill {run} {data}")).unwrap()
    };
    // Runs of up to 20 steps have no warm-up, which would depend on their length.
    distill(1, "stopped", 2048);
    fs::remove_file(path.join("stopped/pool/000005.shard")).unwrap();
    let stopped = distill(2, "stopped", 4096);
    let whole = distill(1, "whole", 4096);
    assert!(stopped.contains("starting at step 8"), "{stopped}");
    let network = |run: &str| fs::read(path.join(run).join("network.lnn")).unwrap();
    assert!(network("stopped") == network("whole"));
    // The watched score is as wrong as can be.
    assert!(number_after(&whole, "watched") > 0.9, "{whole}");
    assert!(number_after(&whole, "validation") < 0.03, "{whole}");
    // Five rounds of two new shards each. Only the last two rounds' pools are kept.
    assert!(whole.contains("from 2,560 new positions"), "{whole}");
    assert_eq!(fs::read_dir(path.join("whole/pool")).unwrap().count(), 6);
}

#[test]
fn interrupted_work_resumes_with_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    let lab = |arguments: &str| lab(path, arguments);
    lab(&format!("{GENERATE} 6144")).unwrap();
    let shard = path.join("data/1-000001.shard");
    let before = fs::read(&shard).unwrap();
    fs::remove_file(&shard).unwrap();
    assert!(lab(&format!("--threads 1 {GENERATE} 6144")).unwrap().starts_with("2,048 new"));
    assert!(fs::read(&shard).unwrap() == before);

    let train = "train data --samples 4096 --width 128 --batch 1024 --output run";
    lab(train).unwrap();
    let network = path.join("run/network.lnn");
    let before = fs::read(&network).unwrap();
    fs::remove_file(&network).unwrap();
    assert!(lab(train).unwrap().contains("starting at step 4"));
    assert!(fs::read(&network).unwrap() == before);
    assert!(lab(&format!("{train} --seed 2")).unwrap_err().contains("other settings"));

    lab(&format!("--threads 3 {train}/again")).unwrap();
    assert!(fs::read(path.join("run/again/network.lnn")).unwrap() == before);

    let checkpoint = fs::read(path.join("run/checkpoint")).unwrap();
    fs::write(path.join("run/checkpoint"), &checkpoint[..checkpoint.len() - 1]).unwrap();
    assert!(lab(train).unwrap_err().contains("cut short"));
}

#[test]
fn a_kill_at_any_point_leaves_every_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    let generate = format!("{GENERATE} 8192");
    let train = "train data --output run --width 128 --batch 256";
    lab(path, &generate).unwrap();
    lab(path, &format!("{train} --samples 256")).unwrap();
    fs::remove_file(path.join("run/checkpoint")).unwrap();
    let read = |name: &str| fs::read(path.join(name)).ok();
    let network = read("run/network.lnn");
    for milliseconds in [0, 20, 100, 400] {
        for arguments in [generate.replace("data", "again"), format!("{train} --samples 1G")] {
            let mut command = Command::new(env!("CARGO_BIN_EXE_lucena-lab"));
            command.current_dir(path).args(arguments.split(' ')).stdout(Stdio::null());
            let mut child = command.spawn().unwrap();
            thread::sleep(Duration::from_millis(milliseconds));
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        assert!(network.is_some() && read("run/network.lnn") == network);
    }
    // This makes only the missing shards, so a stump would stay.
    lab(path, &generate.replace("data", "again")).unwrap();
    for number in 0..4 {
        let [first, again] =
            ["data", "again"].map(|run| read(&format!("{run}/1-{number:06}.shard")));
        assert!(first.is_some() && first == again, "shard {number}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    let lab = |arguments: &str| lab(path, arguments);
    lab(&format!("{GENERATE} 4096")).unwrap();
    let shard = fs::read(path.join("data/1-000000.shard")).unwrap();
    fs::write(path.join("cut.shard"), &shard[..shard.len() - 1]).unwrap();
    lab("generate raw --unlabelled --quick --shard-size 256 --positions 768").unwrap();
    fs::write(path.join("text"), "not a position\n").unwrap();
    for (arguments, cause) in [
        ("tune data cut.shard --output x", "cut short"),
        ("tune data text --output x", "not a shard"),
        ("tune data data --output x", "same seed"),
        ("train data --output x --samples 1k --width 100", "multiple of 128"),
        ("train data --output x --samples 1k --start text", "not a Lucena network"),
        ("generate x --positions 1k --teacher text", "not Stockfish 19's network"),
        ("generate x --positions 1k --openings text", "line 1"),
        ("train data --output x --samples 1k --watch text", "line 1"),
        ("distill --output x --samples 1k --teacher text", "not Stockfish 19's network"),
        ("distill --output x --samples 1k --teacher text --cooldown 2", "from 0 to 1"),
        ("train data raw/1-000002.unlabelled --output x --samples 1k", "run `label` first"),
        ("label data --teacher text --output x", "no unlabelled positions"),
        ("label raw --teacher text --output x", "not Stockfish 19's network"),
        ("generate x --positions 900000G", "free"),
    ] {
        let complaint = lab(arguments).unwrap_err();
        assert!(complaint.contains(cause), "{arguments}: {complaint}");
    }
}
