//! `invokedynamic`: string concatenation, lambdas and the methods of records.

use std::rc::Rc;

use super::link::{Class, Link};
use super::{Machine, Method, Object, unsupported};
use crate::bytecode::file::code::Dispatch;
use crate::bytecode::file::signature::dotted;
use crate::bytecode::file::{ClassFile, Constant, Member, Text};
use crate::bytecode::library::classes::OBJECT;
use crate::bytecode::value::{Kind, Result, Stop, Value};
use crate::fir::utf16;

const BAD_BOOTSTRAP: Stop = Stop::Malformed("the bootstrap method of an invokedynamic is missing or misused");

/// In a recipe for concatenation, these stand for the next argument and the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

pub struct Lambda {
    name: Text,
    descriptor: Text,
    dispatch: Dispatch,
    body: Member,
}

impl Lambda {
    pub fn implements(&self, member: &Member) -> bool {
        self.name == member.name && self.descriptor == member.descriptor
    }
}

fn handle(file: &ClassFile, index: u16) -> Result<(Option<Dispatch>, &Member)> {
    let Constant::Handle(dispatch, member) = *file.constant(index) else { return Err(BAD_BOOTSTRAP) };
    Ok((dispatch, file.member(member).ok_or(BAD_BOOTSTRAP)?))
}

impl Machine<'_> {
    pub(super) fn invoke_dynamic(&mut self, method: &Method, index: u16) -> Result {
        let file = &method.file;
        let Constant::CallSite(bootstrap, site) = file.constant(index) else { return Err(BAD_BOOTSTRAP) };
        let (&factory, constants) =
            file.bootstraps.get(usize::from(*bootstrap)).and_then(|it| it.split_first()).ok_or(BAD_BOOTSTRAP)?;
        let (factory, arguments) = (handle(file, factory)?.1, self.pop_arguments(site, false)?);
        match (&*factory.class, &*factory.name, constants) {
            ("java/lang/invoke/StringConcatFactory", "makeConcat", []) => {
                self.concatenate(method, &vec![ARGUMENT; arguments.len()], &[], site, &arguments)
            }
            ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", [recipe, constants @ ..]) => {
                let Constant::String(recipe) = file.constant(*recipe) else { return Err(BAD_BOOTSTRAP) };
                self.concatenate(method, &utf16::decode(recipe), constants, site, &arguments)
            }
            ("java/lang/invoke/LambdaMetafactory", "metafactory", &[erased, body, _]) => {
                let class = match self.classes[method.class].links[usize::from(index)] {
                    Link::Class(class) => class,
                    _ => self.lambda_class(file, site, erased, body)?,
                };
                self.classes[method.class].links[usize::from(index)] = Link::Class(class);
                self.allocate(Object { class, values: arguments.into_vec(), ..Object::default() })
            }
            ("java/lang/runtime/ObjectMethods", "bootstrap", [_, _, getters @ ..]) => {
                let fields = getters.iter().map(|&getter| Ok(handle(file, getter)?.1)).collect::<Result<Vec<_>>>()?;
                self.record_method(&site.name, &fields, &arguments)
            }
            (class, name, _) => Err(unsupported(format!("invokedynamic through {}.{name}", dotted(class)))),
        }
    }

    fn concatenate(
        &mut self,
        method: &Method,
        recipe: &[u16],
        constants: &[u16],
        site: &Member,
        arguments: &[Value],
    ) -> Result {
        let (mut arguments, mut constants) = (arguments.iter().zip(site.shape.parameters.bytes()), constants.iter());
        let mut text = Vec::new();
        for &unit in recipe {
            let (value, letter) = match unit {
                ARGUMENT => arguments.next().map(|(value, letter)| (*value, letter)).ok_or(BAD_BOOTSTRAP)?,
                CONSTANT => (self.constant(method.class, &method.file, *constants.next().ok_or(BAD_BOOTSTRAP)?)?, b'L'),
                _ => {
                    text.push(unit);
                    continue;
                }
            };
            text.extend(self.show(value, letter)?);
        }
        self.string(text)
    }

    fn lambda_class(&mut self, file: &ClassFile, site: &Member, erased: u16, body: u16) -> Result<usize> {
        let (Constant::MethodType(descriptor), (Some(dispatch), body), Some((_, interface))) =
            (file.constant(erased), handle(file, body)?, site.descriptor.split_once(")L"))
        else {
            return Err(BAD_BOOTSTRAP);
        };
        let lambda = Lambda { name: site.name.clone(), descriptor: descriptor.clone(), dispatch, body: body.clone() };
        let mut class = Class::default();
        (class.name, class.lambda) =
            (format!("{}$$Lambda.{}", file.name, self.classes.len()).into(), Some(Rc::new(lambda)));
        self.register(class, &[OBJECT, interface.trim_end_matches(';')])
    }

    pub(super) fn call_lambda(&mut self, lambda: &Lambda, called: &Member, given: &[Value]) -> Result {
        let (body, (&this, given)) = (&lambda.body, given.split_first().ok_or(BAD_BOOTSTRAP)?);
        let is_constructor = &*body.name == "<init>";
        let created =
            is_constructor.then(|| self.class(&body.class).and_then(|it| self.instantiate(it))).transpose()?;
        let mut arguments: Vec<_> = created.into_iter().chain(self.object(this)?.values.clone()).collect();
        let receiver = (lambda.dispatch != Dispatch::Static).then_some(b'L');
        let wanted = receiver.into_iter().chain(body.shape.parameters.bytes()).skip(arguments.len());
        for ((&value, from), to) in given.iter().zip(called.shape.parameters.bytes()).zip(wanted) {
            arguments.push(self.adapt(value, from, to)?);
        }
        let result = self.call_member(lambda.dispatch, body, &arguments)?;
        match called.shape.result {
            b'V' => Ok(Value::Empty),
            to => created.map_or_else(|| self.adapt(result, body.shape.result, to), Ok),
        }
    }

    fn adapt(&mut self, value: Value, from: u8, to: u8) -> Result {
        match (Kind::of(from), Kind::of(to)) {
            (_, Kind::Reference) => self.boxed(value, from),
            (Kind::Reference, kind) => self.slot(value, 0)?.convert(kind),
            (_, kind) => value.convert(kind),
        }
    }

    fn record_method(&mut self, name: &str, fields: &[&Member], arguments: &[Value]) -> Result {
        let &this = arguments.first().ok_or(BAD_BOOTSTRAP)?;
        let (class, ours) = (self.object(this)?.class, self.components(this, fields)?);
        match (name, arguments) {
            ("equals", &[_, other]) if self.peek(other).is_some_and(|it| it.class == class) => {
                let theirs = self.components(other, fields)?;
                self.all_equal(&ours, &theirs).map(Value::from)
            }
            ("equals", _) => Ok(false.into()),
            ("hashCode", _) => self.hash_all(0, &ours),
            _ => {
                let mut text = utf16::decode(&(self.simple_name(class) + "["));
                for (position, (field, value)) in fields.iter().zip(ours).enumerate() {
                    text.extend(format!("{}{}=", if position > 0 { ", " } else { "" }, field.name).encode_utf16());
                    text.extend(self.show(value, b'L')?);
                }
                text.push(b']'.into());
                self.string(text)
            }
        }
    }

    fn components(&mut self, record: Value, fields: &[&Member]) -> Result<Vec<Value>> {
        let component = |field: &&Member| {
            let Link::Field(slot) = self.field(field, false)? else { return Err(BAD_BOOTSTRAP) };
            let value = *self.slot(record, slot)?;
            self.boxed(value, field.shape.result)
        };
        fields.iter().map(component).collect()
    }
}
