//! Times `firlens run` beside CPython on programs written alike in both. Run it with `cargo bench --bench run`.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const ROUNDS: usize = 7;

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/run");
    println!("program   firlens   python3  ratio (whole process, best of {ROUNDS})");
    for name in ["calls", "arrays", "maps"] {
        let file = |extension| folder.join(name).with_extension(extension);
        let (ours, output) = best_time(Command::new(env!("CARGO_BIN_EXE_firlens")).arg("run").arg(file("kt")));
        let (theirs, expected) = best_time(Command::new("python3").arg(file("py")));
        assert_eq!(output, expected, "the two versions of {name} disagree");
        let ratio = theirs.div_duration_f64(ours);
        println!("{name:<7} {:>6} ms {:>6} ms {ratio:>6.2}", ours.as_millis(), theirs.as_millis());
    }
}

fn best_time(command: &mut Command) -> (Duration, Vec<u8>) {
    let round = |_| {
        let start = Instant::now();
        let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        (start.elapsed(), output.stdout)
    };
    (0..ROUNDS).map(round).min().unwrap_or_default()
}
