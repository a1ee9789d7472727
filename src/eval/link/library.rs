//! Binds the library's declarations to primitives and to pieces of our Kotlin, by receiver and name.

use std::borrow::Cow;

use super::pieces::{self, CLASS, Key};
use crate::diagnostic::Severity;
use crate::eval::code::{Link, Member, Role, Target};
use crate::eval::machine::{Machine, Stop};
use crate::eval::natives;
use crate::fir::*;

/// Whatever has `size`, `get` and `iterator` can use the pieces written for lists.
const LIST_LIKE: [&str; 4] = ["MutableList", "List", "Collection", "Iterable"];
const SCALARS: [&str; 12] =
    ["Boolean", "Char", "UByte", "UShort", "UInt", "ULong", "Byte", "Short", "Int", "Long", "Float", "Double"];

/// One piece serves `intArrayOf`, `toLongArray` and their kin.
fn family_name(name: &str) -> &str {
    let is_scalar = |name: &str| SCALARS.iter().any(|scalar| scalar.eq_ignore_ascii_case(name));
    if name.strip_suffix("ArrayOf").is_some_and(is_scalar) {
        "arrayOf"
    } else if name.strip_prefix("to").and_then(|name| name.strip_suffix("Array")).is_some_and(is_scalar) {
        "toPrimitiveArray"
    } else if name.strip_prefix("to").and_then(|name| name.strip_suffix("OrNull")).is_some_and(is_scalar) {
        "toScalarOrNull"
    } else if let Some((_, family)) = [("to", "toScalar"), ("parse", "parseScalar"), ("next", "next")]
        .into_iter()
        .find(|(prefix, _)| name.strip_prefix(prefix).is_some_and(is_scalar))
    {
        family
    } else {
        name
    }
}

impl<'p> Machine<'p> {
    /// The object that holds the pieces under a key.
    fn load(&mut self, key: Key) -> Result<Option<ClassId>, Stop> {
        let Some(key) = pieces::find(key) else { return Ok(None) };
        if let Some(&object) = self.linker.pieces.get(&key) {
            return Ok(Some(object));
        }
        let (id, file) = pieces::resolve(self.module, key);
        let is_sound = file.diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Warning);
        let (&[Declaration::Class(object)], true) = (&file.tree[file.tree.declarations], is_sound) else {
            return Err(self.unsupported(format_args!("`{}` with these libraries", key.1)));
        };
        let (object, arena) = (file.tree[object].id, self.linker.arena);
        self.linker.trees.insert(id, &arena[arena.push(file.tree)]);
        self.linker.pieces.insert(key, object);
        Ok(Some(object))
    }

    /// The name that primitives and pieces know a class by. Classes from a class path have none.
    pub(super) fn key_name(&self, class: ClassId) -> Cow<'p, str> {
        let (m, name) = (self.module, self.module.class_name(class));
        let package = m.text(name.package);
        match (self.simple_name(class), name.outer) {
            _ if !is_built_in(package) => "<unknown>".into(),
            ("Companion", Some(outer)) => format!("{}.Companion", self.simple_name(outer)).into(),
            ("Random", _) if package == "java/util" => "JavaRandom".into(),
            ("Integer" | "Long" | "Short" | "Byte" | "Double" | "Float", _) if package == "java/lang" => {
                "JavaNumber".into()
            }
            (name, _) => name.into(),
        }
    }

    /// The class of ours that implements one of the library.
    pub(super) fn stand_in(&mut self, class: ClassId) -> Result<Option<ClassId>, Stop> {
        let (m, name) = (self.module, self.key_name(class));
        let Some(object) = self.load((CLASS, &name))? else { return Ok(None) };
        let stand_in = m.nested_class(object, m.name(&name));
        self.linker.replaced.insert(stand_in, class);
        Ok(Some(stand_in))
    }

    /// The keys whose pieces also serve a class, beyond those of its supertypes.
    fn kindred_keys(&self, class: ClassId) -> Vec<&'static str> {
        match &*self.key_name(class) {
            _ if self.is_array(class) => ["Array"].into_iter().chain(LIST_LIKE).collect(),
            _ if class.is_unsigned() || class == ClassId::CHAR || class == ClassId::BOOLEAN => vec!["Number"],
            "CharSequence" => LIST_LIKE[1..].to_vec(),
            "Map" => LIST_LIKE[2..].to_vec(),
            "Sequence" => LIST_LIKE[3..].to_vec(),
            "ArrayDeque" => vec!["ArrayList", "Deque"],
            "LinkedList" | "Vector" => vec!["ArrayList"],
            "StringBuffer" | "Appendable" => vec!["StringBuilder"],
            "CharProgression" | "LongProgression" | "UIntProgression" | "ULongProgression" => vec!["IntProgression"],
            _ => Vec::new(),
        }
    }

    /// For a top-level or static callable, an extension, or a constructor.
    pub(super) fn bind_static(&mut self, member: Member) -> Result<Option<Target>, Stop> {
        let (m, symbol) = (self.module, &self.module[member.callable]);
        if !is_built_in(m.text(symbol.package)) {
            return Ok(None);
        }
        let class = match (symbol.owner, symbol.receiver) {
            (Some(owner), _) if symbol.kind == CallableKind::Constructor => {
                return self.bind_constructor(owner, member);
            }
            (Some(owner), _) => return self.bind_under(&self.key_name(owner), member),
            (None, None) => return self.bind_under("", member),
            (None, Some(receiver)) => self.erasure(receiver),
        };
        let ancestors = self.linearization(class).into_iter().filter(|&ancestor| ancestor != ClassId::ANY);
        let keys = ancestors
            .flat_map(|it| [self.key_name(it)].into_iter().chain(self.kindred_keys(it).into_iter().map(Cow::from)));
        for key in keys.chain(["Any?".into(), "Any".into()]).collect::<Vec<_>>() {
            if let Some(target) = self.bind_under(&key, member)? {
                return Ok(Some(target));
            }
        }
        Ok(None)
    }

    /// What a class of the library itself has for a member.
    pub(super) fn bind_member(&mut self, class: ClassId, member: Member) -> Result<Option<Target>, Stop> {
        if let Some(stand_in) = self.stand_in(class)? {
            let declared = self.module.declared_members(stand_in, self.module[member.callable].name);
            if let Some(target) = self.bind_best(declared, member)?.or_else(|| self.generated_member(stand_in, member))
            {
                return Ok(Some(target));
            }
        }
        for key in [self.key_name(class)].into_iter().chain(self.kindred_keys(class).into_iter().map(Cow::from)) {
            if let Some(target) = self.bind_under(&key, member)? {
                return Ok(Some(target));
            }
        }
        Ok(None)
    }

    fn bind_constructor(&mut self, class: ClassId, member: Member) -> Result<Option<Target>, Stop> {
        let m = self.module;
        if let Some(stand_in) = self.stand_in(class)? {
            return self.bind_best(m.declared_members(stand_in, Name::INIT), member);
        }
        for ancestor in self.linearization(class) {
            let key = self.key_name(ancestor);
            // Only these constructors do no more than their superclass's.
            let is_inherited = m.inherits(class, ClassId::THROWABLE) || key.starts_with("LinkedHash") || key == "Stack";
            let kindred = self.kindred_keys(ancestor).first().copied().filter(|_| !self.is_array(class));
            match self.bind_under(kindred.unwrap_or(&key), member)? {
                None if is_inherited => {}
                None if m.class(class).is_some_and(|class| class.status.modality == Modality::Abstract) => {
                    let is_plain = m[member.callable].parameters.is_empty() || class == ClassId::ENUM;
                    return Ok(is_plain.then_some(Target::Native(natives::first_argument)));
                }
                target => return Ok(target),
            }
        }
        Ok(None)
    }

    fn bind_under(&mut self, receiver: &str, member: Member) -> Result<Option<Target>, Stop> {
        let (m, symbol) = (self.module, &self.module[member.callable]);
        let name = if symbol.kind == CallableKind::Constructor { "init" } else { m.text(symbol.name) };
        let parameters: Vec<&str> = symbol.parameters.iter().map(|it| self.simple_name(self.erasure(it.ty))).collect();
        for name in [Some(name), Some(family_name(name)).filter(|&family| family != name)].into_iter().flatten() {
            // `IntRange.first` is a primitive and `IntRange.first()` a piece; elsewhere a primitive saves resolving.
            let native =
                natives::find(receiver, name, &parameters).filter(|_| member.role == Role::Use).map(|native| {
                    natives::shortcuts::find(receiver, name, &parameters)
                        .map_or(Target::Native(native), |shortcut| Target::Shortcut(shortcut, native))
                });
            if native.is_some() && (symbol.owner.is_some() || !parameters.is_empty() || receiver == "String") {
                return Ok(native);
            }
            if let Some(object) = self.load((receiver, name))?
                && let Some(target) = self.bind_best(m.declared_members(object, m.name(name)), member)?
            {
                return Ok(Some(target));
            }
            if native.is_some() {
                return Ok(native);
            }
        }
        Ok(None)
    }

    fn bind_best(&mut self, candidates: &[CallableId], member: Member) -> Result<Option<Target>, Stop> {
        let scored = candidates.iter().rev().filter_map(|&ours| Some((self.fit(ours, member.callable)?, ours)));
        let Some((_, ours)) = scored.max_by_key(|scored| scored.0) else { return Ok(None) };
        let target = self.link(Link::Static(Member { callable: ours, ..member }))?;
        Ok(Some(self.adapt(target, ours, member.callable)))
    }
}

fn is_built_in(package: &str) -> bool {
    matches!(package.split('/').next(), Some("kotlin" | "java"))
}
