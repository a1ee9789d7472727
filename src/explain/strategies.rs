//! Runs a program under each strategy for generics, and says what each costs and where it prints something else.

use std::fmt::Write;

use super::Output;
use super::context::shortened;
use crate::analysis::Program;
use crate::eval::{self, Check, Costs, Host, Options, Outcome, Recorder, Stream};
use crate::fir::ExprKind;
use crate::generics::{Divergence, Rewriting, Strategy};
use crate::render::excerpt::printable_text;
use crate::source::Source;

const QUOTE_WIDTH: usize = 80;

pub struct Comparison {
    pub output: Output,
    /// In the order of [`Strategy::ALL`].
    pub trials: Vec<Result<Trial, Divergence>>,
}

pub struct Trial {
    pub clones: usize,
    pub size: usize,
    pub costs: Costs,
    pub output: Output,
}

/// Gives every run the same input, of which it reads no more than some run asks for.
struct Replay<'a> {
    recorder: Recorder<'a>,
    read: &'a mut Vec<String>,
    position: usize,
    next_line: &'a mut dyn FnMut(usize) -> Option<String>,
}

impl Host for Replay<'_> {
    fn write(&mut self, stream: Stream, text: &str) -> bool {
        self.recorder.write(stream, text)
    }

    fn read_line(&mut self, limit: usize) -> Option<String> {
        if self.position == self.read.len() {
            self.read.push((self.next_line)(limit)?);
        }
        self.position += 1;
        Some(self.read[self.position - 1].clone())
    }

    fn now(&mut self) -> i64 {
        self.recorder.now()
    }

    fn seed(&mut self) -> u64 {
        self.recorder.seed()
    }
}

/// `next_line` reads the program's input, as [`Host::read_line`] does. It fails if any run does not come to its end.
pub fn compare(
    program: &Program,
    options: &Options,
    next_line: &mut dyn FnMut(usize) -> Option<String>,
) -> Result<Comparison, Outcome> {
    let mut read = Vec::new();
    let mut record = |rewriting: Option<&Rewriting>| {
        let recorder = Recorder::new("", options.budgets.memory);
        let mut host = Replay { recorder, read: &mut read, position: 0, next_line };
        let (outcome, costs) = match rewriting {
            Some(rewriting) => eval::run_rewritten(program, rewriting, &mut host, options),
            None => (eval::run_with(program, &mut host, options).0, Costs::default()),
        };
        match outcome {
            Outcome::Finished | Outcome::Exited(_) | Outcome::Uncaught { .. } => {}
            // What only one strategy cannot run is a difference like any other.
            Outcome::Unsupported { .. } if rewriting.is_some() => {}
            _ => return Err(outcome.over_memory_if_refused()),
        }
        Ok((Output::new(host.recorder.output, &outcome), costs))
    };
    let (output, mut trials) = (record(None)?.0, Vec::new());
    for strategy in Strategy::ALL {
        trials.push(match program.rewritten(strategy) {
            Ok(rewriting) => {
                let (output, costs) = record(Some(&rewriting))?;
                Ok(Trial { clones: rewriting.clone_count(), size: rewriting.size, costs, output })
            }
            Err(divergence) => Err(divergence),
        });
    }
    Ok(Comparison { output, trials })
}

impl Comparison {
    pub fn table(&self, program: &Program, sources: &[Source]) -> String {
        type Cell<'a> = &'a dyn Fn(&Trial) -> String;
        let verdict = |trial: &Trial| if trial.output == self.output { "same" } else { "differs" }.to_owned();
        let rows: [(&str, Cell); 7] = [
            ("values boxed", &|it| it.costs.boxings.to_string()),
            ("boxes allocated", &|it| it.costs.boxes_allocated.to_string()),
            ("casts and unboxings", &|it| it.costs.casts.to_string()),
            ("type arguments passed", &|it| it.costs.types_passed.to_string()),
            ("clones", &|it| it.clones.to_string()),
            ("tree size in nodes", &|it| it.size.to_string()),
            ("output, against `run`", &verdict),
        ];
        let line = |heading: &str, cells: Vec<String>| {
            cells.iter().fold(format!("{heading:22}"), |line, cell| format!("{line}{cell:>14}")) + "\n"
        };
        let mut text = line("", Strategy::ALL.map(|strategy| strategy.to_string()).into());
        for (heading, cell) in rows {
            text += &line(heading, self.trials.iter().map(|trial| trial.as_ref().map_or("-".into(), cell)).collect());
        }
        for (strategy, trial) in Strategy::ALL.into_iter().zip(&self.trials) {
            let note = match trial {
                Err(Divergence { file, diagnostic }) => {
                    let place = place(&sources[file.0 as usize], diagnostic.span.start);
                    vec![format!("{strategy} cannot compile this program."), format!("{place}: {}", diagnostic.message)]
                }
                Ok(trial) if trial.output != self.output => {
                    let cause = self.cause(trial, program).map(|check| cause(check, program, sources));
                    [format!("{strategy} {}", difference(&trial.output, &self.output))]
                        .into_iter()
                        .chain(cause)
                        .collect()
                }
                Ok(_) => continue,
            };
            _ = writeln!(text, "\n{}", note.iter().map(|line| printable_text(line)).collect::<Vec<_>>().join("\n  "));
        }
        text
    }

    /// The first check that comes out otherwise than under boxing. An array seldom matters, so it comes last.
    fn cause(&self, trial: &Trial, program: &Program) -> Option<Check> {
        let boxing = self.trials.first()?.as_ref().ok()?;
        let alike =
            trial.costs.checks.iter().zip(&boxing.costs.checks).take_while(|(own, other)| own.place == other.place);
        let mut differences = alike.filter(|(own, other)| own != other).map(|(&own, _)| own);
        let is_test = |check: &Check| {
            matches!(kind_at(check, program), ExprKind::Equality { .. } | ExprKind::TypeOperation { .. })
        };
        differences.clone().find(is_test).or_else(|| differences.next())
    }
}

fn place(source: &Source, offset: u32) -> String {
    let position = source.position(offset);
    format!("{}:{}:{}", source.name(), position.line, position.column)
}

fn difference(own: &Output, plain: &Output) -> String {
    let [own, plain] = [own, plain].map(|output| {
        let lines = output.text.lines().map(|line| format!("prints `{}`", shortened(line, QUOTE_WIDTH)));
        lines.chain([output.ending.clone().unwrap_or_else(|| "ends".into())]).collect::<Vec<_>>()
    });
    let line = own.iter().zip(&plain).take_while(|(a, b)| a == b).count().min(own.len().min(plain.len()) - 1);
    format!("differs at line {} of the output: it {}, where `run` {}.", line + 1, own[line], plain[line])
}

fn kind_at(check: &Check, program: &Program) -> ExprKind {
    program.files[check.place.file.0 as usize].tree[check.place.expr].kind
}

fn cause(check @ Check { place: at, holds }: Check, program: &Program, sources: &[Source]) -> String {
    let source = &sources[at.file.0 as usize];
    let reason = match (kind_at(&check, program), holds) {
        (ExprKind::Equality { .. }, true) => "finds the same number or box, where boxing has made two boxes",
        (ExprKind::Equality { .. }, false) => "finds two boxes or numbers, where boxing has one box",
        (ExprKind::TypeOperation { .. }, _) => "checks the type argument, which boxing has erased",
        _ => "makes an array of the type argument, where boxing makes one of its bound",
    };
    let code = source.slice(at.span).lines().next().unwrap_or_default();
    format!("{}: `{}` {reason}.", place(source, at.span.start), shortened(code, QUOTE_WIDTH))
}
