//! Functions, constructors, properties, fields and enum entries.

use super::Converter;
use super::status::{deprecation, markers, modifiers, status};
use crate::classfile::model::{self, Flags, Invocations, Outcome, Value};
use crate::fir::*;
use crate::library::record::Record;

impl Converter<'_> {
    pub fn top_level(mut self, package: Name, callable: &model::Callable) -> Callable {
        Callable { package, ..self.kotlin_callable(callable) }
    }

    pub fn members(mut self, owner: ClassId, record: &Record, members: &[model::Callable]) -> Vec<CallableId> {
        let (store, class) = (self.store, record.class());
        let Some(symbol) = store.class(owner) else { return Vec::new() };
        self.enter_class(owner, class);
        let class_scope = self.scope.len();
        let mut ids = Vec::with_capacity(members.len());
        for member in members {
            let is_component = class.status.has(Flags::RECORD) && class.components.contains(&member.name);
            if is_component && member.kind == model::CallableKind::Field {
                continue;
            }
            self.scope.truncate(class_scope);
            let is_java = member.status.has(Flags::JAVA);
            let mut callable = if is_java { self.java_callable(class, member) } else { self.kotlin_callable(member) };
            (callable.package, callable.owner) = (store.class_name(owner).package, Some(owner));
            let is_element = class.kind == model::ClassKind::Annotation && callable.kind == CallableKind::Property;
            if !is_java && (is_element || callable.kind == CallableKind::EnumEntry) {
                // kotlinc does not read these back from a class file.
                callable.markers.deprecation = None;
            }
            if member.returns.is_none() {
                callable.return_type = store.self_type(owner, &symbol.type_parameters).into();
            }
            if callable.kind == CallableKind::Constructor {
                let own = &symbol.type_parameters[..symbol.own_type_parameters];
                callable.type_parameters = [own, &callable.type_parameters].concat().into();
                if let Some(status) = callable.status.get_mut() {
                    status.modality = Modality::Final;
                    status.modifiers.set(Modifiers::INNER, class.status.has(Flags::INNER));
                }
            }
            let id = store.add_callable(callable);
            ids.push(id);
            if is_component && member.parameters.is_empty() {
                let provenance = Provenance::Accessors { getter: id, setter: None };
                ids.push(store.add_callable(Callable {
                    kind: CallableKind::Property,
                    provenance,
                    ..store[id].clone()
                }));
            }
        }
        ids
    }

    /// What Kotlin and Java callables have in common.
    pub fn untyped_callable(&self, callable: &model::Callable) -> Callable {
        Callable {
            kind: match callable.kind {
                model::CallableKind::Function => CallableKind::Function,
                model::CallableKind::Constructor => CallableKind::Constructor,
                model::CallableKind::Property => CallableKind::Property,
                model::CallableKind::Field => CallableKind::Field,
                model::CallableKind::EnumEntry => CallableKind::EnumEntry,
            },
            name: self.store.name(&callable.name),
            status: status(&callable.status).into(),
            markers: markers(self.store, &callable.status),
            ..Callable::default()
        }
    }

    fn kotlin_callable(&mut self, callable: &model::Callable) -> Callable {
        let type_parameters = self.declare_type_parameters(&callable.type_parameters, false).into();
        let return_type = callable.returns.as_ref().map_or(Type::UNIT, |ty| self.kotlin_type(ty));
        let parameters = callable.parameters.iter().enumerate();
        let setter = callable.setter.as_ref().filter(|setter| setter.visibility != callable.status.visibility);
        let has_getter = callable.getter.as_ref().is_some_and(|getter| getter.has(Flags::CUSTOM_ACCESSOR));
        let mut symbol = Callable {
            setter_visibility: setter.map(|setter| status(setter).visibility),
            type_parameters,
            context_parameters: callable.context_parameters.iter().map(|it| self.kotlin_type(&it.ty)).collect(),
            receiver: callable.receiver.as_ref().map(|ty| self.kotlin_type(ty)),
            parameters: parameters.map(|(index, it)| self.parameter(index, it, self.kotlin_type(&it.ty))).collect(),
            return_type: return_type.into(),
            contract: Box::from_iter(callable.contract.iter().filter_map(|it| self.effect(it, callable))).into(),
            constant: callable.constant.as_ref().and_then(|value| self.literal(value, return_type)),
            is_computed: has_getter || callable.status.has(Flags::DELEGATED),
            ..self.untyped_callable(callable)
        };
        let of_getter = || deprecation(self.store, callable.getter.as_ref()?);
        symbol.markers.deprecation = symbol.markers.deprecation.or_else(of_getter);
        symbol
    }

    pub fn parameter(&self, index: usize, parameter: &model::Parameter, ty: Type) -> Parameter {
        let name = match parameter.name.as_str() {
            "" => self.store.name(&smol_str::format_smolstr!("p{index}")),
            name => self.store.name(name),
        };
        Parameter {
            vararg: parameter.flags.contains(Flags::VARARG).then(|| self.store.array_element_type(ty)).flatten(),
            has_default: parameter.flags.contains(Flags::HAS_DEFAULT),
            modifiers: modifiers(parameter.flags),
            ..Parameter::new(name, ty)
        }
    }

    pub fn literal(&self, value: &Value, ty: Type) -> Option<Literal> {
        Some(match (value, ty) {
            (&Value::Byte(bits), Type::UBYTE) => Literal::Integer(IntegerKind::UByte, (bits as u8).into()),
            (&Value::Short(bits), Type::USHORT) => Literal::Integer(IntegerKind::UShort, (bits as u16).into()),
            (&Value::Int(bits), Type::UINT) => Literal::Integer(IntegerKind::UInt, (bits as u32).into()),
            (&Value::Long(bits), Type::ULONG) => Literal::Integer(IntegerKind::ULong, bits),
            (&Value::Byte(value), _) => Literal::Integer(IntegerKind::Byte, value.into()),
            (&Value::Short(value), _) => Literal::Integer(IntegerKind::Short, value.into()),
            (&Value::Int(value), _) => Literal::Integer(IntegerKind::Int, value.into()),
            (&Value::Long(value), _) => Literal::Integer(IntegerKind::Long, value),
            (&Value::Boolean(value), _) => Literal::Boolean(value),
            (&Value::Char(value), _) => Literal::Char(value),
            (&Value::Float(value), _) => Literal::Float(value),
            (&Value::Double(value), _) => Literal::Double(value),
            (Value::String(text), _) => Literal::String(self.store.name(text)),
            _ => return None,
        })
    }

    /// `None` for the experimental effects, and for those about context parameters.
    fn effect(&self, effect: &model::Effect, owner: &model::Callable) -> Option<Effect> {
        match effect {
            model::Effect::CallsInPlace(lambda, invocations) => {
                let kind = match invocations {
                    Invocations::AtMostOnce => InvocationKind::AtMostOnce,
                    Invocations::ExactlyOnce => InvocationKind::ExactlyOnce,
                    Invocations::AtLeastOnce => InvocationKind::AtLeastOnce,
                    Invocations::Unknown => InvocationKind::Unknown,
                };
                Some(Effect::CallsInPlace { subject: subject(*lambda, owner)?, kind })
            }
            model::Effect::Returns(outcome, condition) => {
                let value = match outcome {
                    Outcome::Any => Returned::Anything,
                    Outcome::True => Returned::True,
                    Outcome::False => Returned::False,
                    Outcome::Null => Returned::Null,
                    Outcome::NotNull => Returned::NotNull,
                };
                let implies = condition.as_ref().and_then(|condition| self.condition(condition, owner));
                Some(Effect::Returns { value, implies })
            }
            model::Effect::Implies(..) | model::Effect::HoldsIn(..) => None,
        }
    }

    fn condition(&self, condition: &model::Condition, owner: &model::Callable) -> Option<Condition> {
        let join = |operands: &[model::Condition], operator: fn(_) -> _| {
            let operands = operands.iter().map(|operand| self.condition(operand, owner));
            operands.reduce(|left, right| Some(operator(Box::new([left?, right?]))))?
        };
        match condition {
            model::Condition::Constant(value) => Some(Condition::Constant(*value)),
            model::Condition::IsTrue(value) => subject(*value, owner).map(Condition::IsTrue),
            model::Condition::IsNull(value) => subject(*value, owner).map(Condition::IsNull),
            model::Condition::IsInstance(value, ty) => {
                Some(Condition::IsInstance(subject(*value, owner)?, self.kotlin_type(ty)))
            }
            model::Condition::Not(operand) => Some(Condition::Not(Box::new(self.condition(operand, owner)?))),
            model::Condition::And(operands) => join(operands, Condition::And),
            model::Condition::Or(operands) => join(operands, Condition::Or),
        }
    }
}

fn subject(subject: model::Subject, owner: &model::Callable) -> Option<Subject> {
    match (subject as usize).checked_sub(1) {
        None => Some(Subject::Receiver),
        Some(index) => (index < owner.parameters.len()).then_some(Subject::Parameter(index)),
    }
}
