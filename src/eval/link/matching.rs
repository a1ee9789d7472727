//! Which of our declarations can serve one of the library, and the code that bridges what differs.

use crate::eval::code::{Entry, Link, Op, Target};
use crate::eval::machine::Machine;
use crate::eval::value::Tag;
use crate::fir::*;

/// A parameter of ours with this name gets the class that the library's function returns.
const RESULT_CLASS: &str = "resultClass";

impl Machine<'_> {
    /// The class that a type is erased to.
    pub fn erasure(&self, ty: Type) -> ClassId {
        self.linker.canonical(crate::generics::erasure(self.module, ty))
    }

    /// How well `ours` can serve for `wanted`. More is better.
    pub(super) fn fit(&self, ours: CallableId, wanted: CallableId) -> Option<u32> {
        let (m, ours, wanted) = (self.module, &self.module[ours], &self.module[wanted]);
        let extra = ours.parameters.get(wanted.parameters.len()..)?;
        let is_optional = |parameter: &Parameter| parameter.has_default || m.text(parameter.name) == RESULT_CLASS;
        if ours.is_variable() != wanted.is_variable() || ours.status().is_private() || !extra.iter().all(is_optional) {
            return None;
        }
        let mut score = u32::from(extra.is_empty());
        for (own, given) in ours.parameters.iter().zip(&wanted.parameters) {
            let (own_type, given_type) = own.vararg.zip(given.vararg).unwrap_or((own.ty, given.ty));
            if own.vararg.is_some() != given.vararg.is_some() || given.has_default && !own.has_default {
                return None;
            }
            score += 2 * self.parameter_fit(own_type, given_type)?;
        }
        let results = ours.return_type.get().zip(wanted.return_type.get());
        let has_result = wanted.kind != CallableKind::Constructor;
        results.is_none_or(|(&own, &promised)| !has_result || self.result_fits(own, promised)).then_some(score)
    }

    fn parameter_fit(&self, own: Type, given: Type) -> Option<u32> {
        let (m, own, given) = (self.module, self.erasure(own), self.erasure(given));
        let is_list_like = self.is_array(given) || m.inherits(given, ClassId::CHAR_SEQUENCE);
        let arity = |class| m.function_class_shape(class).map(|shape| shape.1);
        match self.simple_name(own) {
            _ if own == given => Some(4),
            "Any" => Some(1),
            "Array" if self.is_array(given) => Some(3),
            _ if m.inherits(given, own) || arity(own).is_some() && arity(own) == arity(given) => Some(3),
            "Iterable" if self.simple_name(given) == "Sequence" => Some(2),
            "Iterable" | "Collection" | "List" | "MutableList" if is_list_like => Some(2),
            _ => None,
        }
    }

    /// A result of ours that is a type parameter or `Any` is taken on trust.
    fn result_fits(&self, own: Type, promised: Type) -> bool {
        let m = self.module;
        let (Some(own_class), Some(promised_class)) = (m.class_of(own), m.class_of(promised)) else { return true };
        let own_class = self.linker.canonical(own_class);
        let first = |ty| m.arguments(ty).first().map(|argument| argument.ty);
        match own_class {
            ClassId::ANY | ClassId::NOTHING => true,
            ClassId::ARRAY => self.is_array(promised_class),
            _ if own_class == promised_class => {
                first(own).zip(first(promised)).is_none_or(|(a, b)| self.result_fits(a, b))
            }
            _ => m.inherits(own_class, promised_class) || m.inherits(promised_class, own_class),
        }
    }

    /// Wraps `target`, the code of `ours`, so that it takes the arguments of `wanted`.
    pub(super) fn adapt(&mut self, target: Target, ours: CallableId, wanted: CallableId) -> Target {
        let (m, ours, wanted) = (self.module, &self.module[ours], &self.module[wanted]);
        let is_static = wanted.is(Modifiers::STATIC);
        let is_initializer = wanted.kind == CallableKind::Constructor && ours.kind != CallableKind::Constructor;
        if !is_static && !is_initializer && ours.parameters.len() == wanted.parameters.len() {
            return target;
        }
        let has_receiver = !is_static && (wanted.owner.is_some() || wanted.receiver.is_some());
        let given = u32::from(has_receiver) + wanted.parameters.len() as u32;
        let reified = wanted.type_parameters.iter().filter(|&&parameter| m[parameter].is_reified).count() as u32;
        let (first, pc) = (given + reified, self.code.next_pc());
        let mut loads: Vec<Op> = Vec::new();
        let mut load = |make: &dyn Fn(u32) -> Op| loads.push(make(first + loads.len() as u32));
        if is_static {
            load(&|to| Op::Scalar { to, tag: Tag::Null, bits: 0 });
        }
        (0..given).for_each(|from| load(&|to| Op::Move { to, from }));
        for extra in &ours.parameters[wanted.parameters.len()..] {
            let result = self.class_value(wanted.return_type.get().map_or(ClassId::ANY, |&ty| self.erasure(ty)));
            let tag = if extra.has_default { Tag::Missing } else { Tag::Class };
            load(&|to| Op::Scalar { to, tag, bits: result.int() });
        }
        (given..first).for_each(|from| load(&|to| Op::Move { to, from }));
        let count = loads.len() as u32;
        let call = Op::Call { to: first, first, site: self.code.add_site(Link::Fixed, target, count) };
        for op in loads.into_iter().chain([call, Op::Return(if is_initializer { 0 } else { first })]) {
            self.code.push(op, None);
        }
        Target::Code(Entry { pc, size: first + count + 1 })
    }
}
