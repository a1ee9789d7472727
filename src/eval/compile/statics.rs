//! Static state: top-level properties, objects and enum entries, each made when the JVM would make it.

use super::calls::CallPlan;
use super::{Compiler, Operand};
use crate::eval::code::{Entry, Op, Register};
use crate::eval::link::layout::{ENUM_NAME, ENUM_ORDINAL, zero};
use crate::eval::machine::{Machine, Stop};
use crate::eval::natives::intrinsics;
use crate::eval::value::Value;
use crate::fir::*;

/// What has one static initializer. That of a class also makes its companion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Statics {
    File(FileId),
    Class(ClassId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Global {
    Variable(FileId, VariableId),
    Instance(ClassId),
    EnumEntry(ClassId, Name),
    String(Name),
}

impl Machine<'_> {
    pub fn statics(&mut self, statics: Statics) -> u32 {
        let (index, is_new) = self.compiled.statics.insert_full(statics);
        self.compiled.has_started.extend(is_new.then_some(false));
        index as u32
    }

    pub fn statics_of_object(&self, object: ClassId) -> Statics {
        let m = self.module;
        let is_companion = m.class(object).is_some_and(|class| class.status.is(Modifiers::COMPANION));
        Statics::Class(m.class_name(object).outer.filter(|_| is_companion).unwrap_or(object))
    }

    fn global(&mut self, key: Global, first_value: impl FnOnce(&mut Self) -> Value) -> u32 {
        if let Some(&global) = self.compiled.globals.get(&key) {
            return global;
        }
        let value = first_value(self);
        self.globals.push(value);
        *self.compiled.globals.entry(key).or_insert(self.globals.len() as u32 - 1)
    }

    pub(super) fn has_global(&self, file: FileId, variable: VariableId) -> bool {
        self.compiled.globals.contains_key(&Global::Variable(file, variable))
    }

    pub fn variable_global(&mut self, file: FileId, id: VariableId) -> u32 {
        self.global(Global::Variable(file, id), |this| zero(this.module, this.tree(file), &this.tree(file)[id]))
    }

    /// The one `String` for a literal.
    pub fn string_global(&mut self, text: Name) -> u32 {
        self.global(Global::String(text), |this| this.new_string(utf16::decode(this.module.text(text))))
    }

    pub fn is_from_source(&self, class: ClassId) -> bool {
        self.module.class(class).is_some_and(|class| class.source.is_some())
    }

    /// The library's objects have no state, so they exist from the start.
    pub fn instance_global(&mut self, object: ClassId) -> u32 {
        self.global(Global::Instance(object), |this| match object {
            ClassId::UNIT => Value::UNIT,
            _ if this.is_from_source(object) => Value::NULL,
            _ => this.instantiate(object).unwrap_or(Value::NULL),
        })
    }

    fn entry_global(&mut self, class: ClassId, name: Name) -> u32 {
        self.global(Global::EnumEntry(class, name), |this| {
            let entries =
                this.module.class(class).filter(|class| class.source.is_none()).map(|class| &class.enum_entries);
            let Some(ordinal) = entries.and_then(|entries| entries.iter().position(|&entry| entry == name)) else {
                return Value::NULL;
            };
            let name = this.new_str(this.module.text(name));
            this.heap.add(class, Box::new([name, ordinal.into()]), Default::default())
        })
    }

    pub fn enum_entries(&mut self, class: ClassId) -> Result<Vec<Value>, Stop> {
        if self.is_from_source(class) {
            let statics = self.statics(Statics::Class(class));
            self.initialize(statics)?;
        }
        let names = self.module.class(class).map_or(&[][..], |class| &class.enum_entries);
        let globals: Vec<u32> = names.iter().map(|&name| self.entry_global(class, name)).collect();
        Ok(globals.into_iter().map(|global| self.globals[global as usize]).collect())
    }

    /// Also tells whether it is the whole of a script.
    pub fn compile_statics(&mut self, index: u32) -> (Entry, bool) {
        let (file, class) = match self.compiled.statics[index as usize] {
            Statics::File(file) => (file, None),
            Statics::Class(class) => {
                (self.module.class(class).and_then(|it| it.source).map_or(FileId(0), |it| it.file), Some(class))
            }
        };
        let tree = self.tree(file);
        let mut compiler = Compiler::new(self, file);
        let unit = compiler.constant(());
        match class {
            Some(class) => compiler.class_statics(class),
            None => {
                for &declaration in &tree[tree.top_level()] {
                    if let Declaration::Variable(variable) = declaration {
                        compiler.machine.variable_global(file, variable);
                    }
                    compiler.initialize(declaration, None);
                }
            }
        }
        compiler.push(Op::Return(unit));
        (compiler.finish(), class.is_none() && tree.script().is_some())
    }
}

impl Compiler<'_, '_> {
    pub(super) fn ensure_initialized(&mut self, statics: Statics) {
        let has_any = match statics {
            Statics::File(file) => self.machine.is_users(file),
            Statics::Class(class) => self.module.class(class).is_some_and(|class| {
                class.source.is_some()
                    && (class.companion.is_some() || matches!(class.kind, ClassKind::Object | ClassKind::Enum))
            }),
        };
        if let Some(index) = has_any.then(|| self.machine.statics(statics))
            && !self.machine.compiled.has_started[index as usize]
        {
            self.push(Op::Initialize(index));
        }
    }

    /// Superclasses come first.
    pub(super) fn ensure_class_initialized(&mut self, class: ClassId) {
        let m = self.module;
        if self.machine.is_from_source(class) {
            m.superclass_type(class)
                .and_then(|ty| m.class_of(ty))
                .into_iter()
                .for_each(|it| self.ensure_class_initialized(it));
            if m.kind_of(class) != Some(ClassKind::Object) {
                self.ensure_initialized(Statics::Class(class));
            }
        }
    }

    pub(super) fn instance(&mut self, object: ClassId, to: Register) {
        if self.class == Some(object) {
            return self.copy(to, 0);
        }
        self.ensure_initialized(self.machine.statics_of_object(object));
        let global = self.machine.instance_global(object);
        self.push(Op::GetGlobal { to, global });
    }

    fn class_statics(&mut self, class: ClassId) {
        let (m, tree) = (self.module, self.tree);
        let Some(symbol) = m.class(class) else { return };
        self.ensure_class_initialized(class);
        if let Some(Declared { declaration: Declaration::Class(declaration), .. }) = symbol.source {
            let entries = tree[tree[declaration].members].iter().filter_map(|&member| match member {
                Declaration::Variable(entry) if tree[entry].kind == VariableKind::EnumEntry => Some(&tree[entry]),
                _ => None,
            });
            entries.enumerate().for_each(|(ordinal, entry)| self.scoped(|this| this.enum_entry(class, entry, ordinal)));
        }
        let object = if symbol.kind == ClassKind::Object { Some(class) } else { symbol.companion };
        if let Some((object, call)) = object.and_then(|object| Some((object, self.plain_constructor(object)?))) {
            let instance = self.allocate(object);
            self.construct(&call, instance, instance);
        }
    }

    fn enum_entry(&mut self, class: ClassId, entry: &Variable, ordinal: usize) {
        let tree = self.tree;
        let body = entry
            .initializer
            .and_then(|it| if let ExprKind::Object(body) = tree[it].kind { Some(&tree[body]) } else { None });
        let Some(call) = self.plain_constructor(body.map_or(class, |body| body.id)) else {
            return self.refuse("this enum entry");
        };
        let object = self.allocate(body.filter(|body| body.members.len() > 1).map_or(class, |body| body.id));
        let (name, ordinal) = (self.string_constant(entry.header.name), self.constant(ordinal));
        self.push(Op::SetField { object, slot: ENUM_NAME as u32, from: name });
        self.push(Op::SetField { object, slot: ENUM_ORDINAL as u32, from: ordinal });
        self.construct(&call, object, object);
        let global = self.machine.entry_global(class, entry.header.name);
        self.push(Op::SetGlobal { global, from: object });
    }

    /// An entry, `entries`, `values()` or `valueOf(name)`. Gives `None`, and no code, for anything else.
    pub(super) fn enum_member(&mut self, class: ClassId, call: &CallPlan, to: Register) -> Option<()> {
        let symbol = &self.module[call.callable];
        let enum_class = self.module.class(class).filter(|class| class.kind == ClassKind::Enum)?;
        let native = match symbol.name {
            name if enum_class.enum_entries.contains(&name) && symbol.is_variable() => {
                self.ensure_initialized(Statics::Class(class));
                let global = self.machine.entry_global(class, name);
                self.push(Op::GetGlobal { to, global });
                return Some(());
            }
            Name::VALUES => intrinsics::enum_values,
            Name::ENTRIES => intrinsics::enum_entries,
            Name::VALUE_OF => intrinsics::enum_value_of,
            _ => return None,
        };
        let name: Option<Operand> = call.arguments.first().map(|argument| argument.1);
        let name = name.map(|name| self.operand(name, None));
        let arguments: Vec<Register> = name.into_iter().chain([self.class_constant(class)]).collect();
        self.native(native, &arguments, to);
        Some(())
    }
}
