//! `firlens completions` and `firlens man`

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use clap::CommandFactory;

use super::{Arguments, Status, batch, fail};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  firlens completions bash > ~/.local/share/bash-completion/completions/firlens")]
pub struct Completions {
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  firlens man ~/.local/share/man/man1")]
pub struct Man {
    /// Where to write firlens.1, and a page for each command
    folder: PathBuf,
}

pub fn completions(arguments: &Completions) -> Status {
    batch::run(&["completions"], None, |_, reporter| {
        let mut script = Vec::new();
        clap_complete::generate(arguments.shell, &mut Arguments::command(), "firlens", &mut script);
        _ = reporter.write_str(&String::from_utf8_lossy(&script));
    })
}

pub fn man(Man { folder }: &Man) -> Status {
    match fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Arguments::command(), folder)) {
        Ok(()) => Status::default(),
        Err(cause) => fail(format_args!("cannot write to {}: {cause}", folder.display())),
    }
}
