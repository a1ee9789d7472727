//! Where a program starts, and what is said when it ends.

use super::{Machine, Stop};
use crate::analysis::Program;
use crate::eval::Outcome;
use crate::eval::code::{Link, Member, Role};
use crate::eval::compile::Statics;
use crate::eval::link::layout::CAUSE;
use crate::eval::value::Value;
use crate::fir::*;

pub struct EntryPoint {
    file: FileId,
    /// `None` for a script.
    main: Option<CallableId>,
}

impl EntryPoint {
    /// The first file that has one. As on the JVM, a `main` that takes arguments wins over one that takes none.
    pub fn of(program: &Program) -> Option<Self> {
        let m = &program.module;
        (0..).map(FileId).zip(&program.files).find_map(|(file, source)| {
            let tree = &source.tree;
            if tree.script().is_some() {
                return Some(Self { file, main: None });
            }
            let is_main = |&function: &CallableId| {
                let symbol = &m[function];
                let is_static = symbol.markers.annotations.contains(&m.class_named("kotlin/jvm/JvmStatic"));
                let fits = match &symbol.parameters[..] {
                    [] => symbol.owner.is_none(),
                    [only] => m.array_element_type(only.ty).and_then(|it| m.class_of(it)) == Some(ClassId::STRING),
                    _ => false,
                };
                m.text(symbol.name) == "main"
                    && fits
                    && symbol.receiver.is_none()
                    && (symbol.owner.is_none() || is_static)
            };
            let objects = tree[tree.all::<ClassDeclaration>()].iter().filter(|class| class.kind == ClassKind::Object);
            let declarations = objects.map(|object| object.members).chain([tree.declarations]).flat_map(|it| &tree[it]);
            let functions =
                declarations.filter(|it| matches!(it, Declaration::Function(_))).filter_map(|&it| tree.symbol(it));
            let main = functions.filter(is_main).max_by_key(|&main| m[main].parameters.len())?;
            Some(Self { file, main: Some(main) })
        })
    }
}

impl Machine<'_> {
    pub fn run_program(&mut self) -> Outcome {
        let Some(entry) = EntryPoint::of(self.program) else { return Outcome::NoEntryPoint };
        match self.start(&entry) {
            Ok(()) => Outcome::Finished,
            Err(Stop::Halt(outcome)) => *outcome,
            Err(Stop::Thrown(exception)) => {
                let stack = std::mem::take(&mut self.thrown.1);
                self.globals.push(exception);
                match self.exception_text(exception) {
                    Ok(text) => Outcome::Uncaught { text, stack },
                    Err(Stop::Halt(outcome)) => *outcome,
                    Err(Stop::Thrown(_)) => {
                        Outcome::Uncaught { text: self.class_name_of(exception).unwrap_or_default(), stack }
                    }
                }
            }
        }
    }

    fn start(&mut self, entry: &EntryPoint) -> Result<(), Stop> {
        let arguments = self.options.arguments.iter().map(|argument| self.new_str(argument)).collect();
        let arguments = self.array_of(ClassId::STRING, arguments);
        self.globals.push(arguments);
        let tree = self.tree(entry.file);
        for &parameter in tree.script().map_or(&[][..], |script| &tree[script.parameters]) {
            let global = self.variable_global(entry.file, parameter);
            self.globals[global as usize] = arguments;
        }
        let object = entry.main.and_then(|main| self.module[main].owner);
        let statics = self.statics(object.map_or(Statics::File(entry.file), |object| self.statics_of_object(object)));
        self.initialize(statics)?;
        let Some(callable) = entry.main else { return Ok(()) };
        let receiver = object.map(|object| self.instance_global(object)).map(|global| self.globals[global as usize]);
        let main = self.link(Link::Static(Member { callable, role: Role::Use }))?;
        self.call(main, &receiver.into_iter().chain([arguments]).collect::<Vec<_>>()).map(drop)
    }

    /// An exception with the chain of its causes.
    pub fn exception_text(&mut self, exception: Value) -> Result<String, Stop> {
        let was_reporting = std::mem::replace(&mut self.natives.is_reporting, true);
        let text = self.chain_text(exception);
        self.natives.is_reporting = was_reporting;
        text
    }

    fn chain_text(&mut self, exception: Value) -> Result<String, Stop> {
        const MAX_CAUSES: usize = 16;
        let (mut texts, mut next) = (Vec::new(), exception);
        while !next.is_null() && texts.len() < MAX_CAUSES {
            texts.push(String::from_utf16_lossy(&self.text_of(next)?));
            next = self.field(next, CAUSE)?;
        }
        Ok(texts.join("\nCaused by: "))
    }
}
