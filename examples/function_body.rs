//! Prints the resolved body of a function: `cargo run --example function_body FILE NAME`

use firlens::{Diagnostic, FunctionChecker, Module, Node, Source};

struct PrintBody(String);

impl FunctionChecker for PrintBody {
    fn check(&mut self, function: Node, _reports: &mut Vec<Diagnostic>) {
        if function.label() == self.0 {
            print!("{}", function.dump_body().unwrap_or_default());
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, path, name] =
        Vec::from_iter(std::env::args()).try_into().map_err(|_| "give a file and a function's name")?;
    let module = Module::resolve([Source::decode(&path, &std::fs::read(&path)?)]);
    let mut checker = PrintBody(name);
    module.files().for_each(|file| _ = file.check(&mut checker));
    Ok(())
}
