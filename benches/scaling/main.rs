//! What ten times the input costs, and what each stage costs in the library. Run it with `cargo bench --bench scaling`.

mod inputs;

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use firlens::{Module, RULES, Source};
use inputs::Files;
use wait4::Wait4;

const ROUNDS: usize = 3;

fn main() {
    println!("| grows | `dump --stage` | size | CPU time | memory | at ten times the size |");
    println!("|---|---|---|---|---|---|");
    compare("files", inputs::more_files, 400, &["tokens", "cst", "raw", "resolved"]);
    compare("one file", inputs::longer_file, 500, &["cst", "raw", "resolved"]);
    compare("one function", inputs::longer_function, 1000, &["cst", "raw", "resolved"]);
    compare("overloads", inputs::more_overloads, 1000, &["resolved"]);
    // This comes last, since a child's peak memory is never reported as less than its parent's.
    stages();
}

fn compare(name: &str, generate: fn(usize) -> Files, size: usize, stages: &[&str]) {
    let [small, large] = [size, 10 * size].map(|size| {
        let (folder, mut lines) = (tempfile::tempdir().unwrap(), 0);
        for (number, text) in generate(size).enumerate() {
            lines += text.lines().count();
            fs::write(folder.path().join(format!("{number}.kt")), text).unwrap();
        }
        (folder, lines)
    });
    for stage in stages {
        let [(time, memory), (more_time, more_memory)] = [&small, &large].map(|(folder, _)| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_firlens"));
            command.args(["dump", "--jobs", "1", "--stage", stage]).arg(folder.path()).stdout(Stdio::null());
            (0..ROUNDS).map(|_| cost(&mut command)).min().unwrap_or_default()
        });
        println!(
            "| {name} | {stage} | {} lines | {} ms | {} MB | {:.1}× the time, {:.1}× the memory ({} MB) |",
            small.1,
            time.as_millis(),
            memory >> 20,
            more_time.div_duration_f64(time),
            more_memory as f64 / memory as f64,
            more_memory >> 20,
        );
    }
}

/// CPU time and peak memory.
fn cost(command: &mut Command) -> (Duration, u64) {
    let ended = command.spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success(), "{command:?} failed");
    (ended.rusage.utime + ended.rusage.stime, ended.rusage.maxrss)
}

fn stages() {
    const FILES: usize = 400;
    let sources: Vec<_> = inputs::more_files(FILES).map(|text| Source::new("a.kt", text)).collect();
    println!("\n| call | lines a second |\n|---|---|");
    let report = |name: &str, work: &dyn Fn()| {
        let round = |_| {
            let start = Instant::now();
            work();
            start.elapsed()
        };
        let best = (0..ROUNDS).map(round).min().unwrap_or_default();
        println!("| `{name}` | {:.0} |", (FILES * inputs::LINES_PER_FILE) as f64 / best.as_secs_f64());
    };
    report("parse", &|| sources.iter().for_each(|source| drop(firlens::parse(source))));
    report("Module::lower", &|| drop(Module::lower(sources.clone())));
    report("Module::resolve", &|| drop(Module::resolve(sources.clone())));
    let module = Module::resolve(sources.clone());
    report("Module::findings", &|| drop(module.findings(RULES)));
}
