//! The grammar of `Signature` attributes (JVMS 4.7.9.1), of which descriptors are a subset.

use super::jvm::Nesting;
use super::model::{Argument, Head, Type, TypeParameter, Variance};
use super::{Damage, Result, deeper};

const MALFORMED: Damage = Damage::Invalid("a descriptor or generic signature is malformed");

/// A type parameter, and whether it has a class bound, which type annotations count from.
pub struct Formal {
    pub parameter: TypeParameter,
    pub has_class_bound: bool,
}

pub struct MethodSignature {
    pub formals: Vec<Formal>,
    pub parameters: Vec<Type>,
    pub returns: Type,
}

/// `Ljava/util/List<+TE;>;`
pub fn parse_type(text: &str, nesting: &Nesting) -> Result<Type> {
    Parser { rest: text, nesting }.ty(0)
}

/// `<E:Ljava/lang/Object;>Ljava/lang/Object;Ljava/util/List<TE;>;`
pub fn parse_class(text: &str, nesting: &Nesting) -> Result<(Vec<Formal>, Vec<Type>)> {
    let mut parser = Parser { rest: text, nesting };
    let formals = parser.formals()?;
    let mut supertypes = Vec::new();
    while !parser.rest.is_empty() {
        supertypes.push(parser.ty(0)?);
    }
    Ok((formals, supertypes))
}

/// `<T:Ljava/lang/Object;>([TT;I)V`
pub fn parse_method(text: &str, nesting: &Nesting) -> Result<MethodSignature> {
    let mut parser = Parser { rest: text, nesting };
    let formals = parser.formals()?;
    if !parser.eat('(') {
        return Err(MALFORMED);
    }
    let mut parameters = Vec::new();
    while !parser.eat(')') {
        parameters.push(parser.ty(0)?);
    }
    Ok(MethodSignature { formals, parameters, returns: parser.ty(0)? })
}

struct Parser<'a> {
    rest: &'a str,
    nesting: &'a Nesting,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn name_before(&mut self, ends: &[char]) -> Result<&'a str> {
        let (name, rest) = self.rest.split_at(self.rest.find(ends).ok_or(MALFORMED)?);
        self.rest = rest;
        Ok(name)
    }

    fn formals(&mut self) -> Result<Vec<Formal>> {
        let mut formals = Vec::new();
        if !self.eat('<') {
            return Ok(formals);
        }
        while !self.eat('>') {
            let mut parameter = TypeParameter { name: self.name_before(&[':'])?.into(), ..TypeParameter::default() };
            let has_class_bound = !self.rest.starts_with("::");
            if !has_class_bound {
                self.eat(':');
            }
            while self.eat(':') {
                parameter.bounds.push(self.ty(0)?);
            }
            formals.push(Formal { parameter, has_class_bound });
        }
        Ok(formals)
    }

    fn ty(&mut self, depth: usize) -> Result<Type> {
        let depth = deeper(depth)?;
        let (tag, rest) = self.rest.split_at_checked(1).ok_or(MALFORMED)?;
        self.rest = rest;
        match tag.as_bytes() {
            &[letter] if b"ZCBSIJFDV".contains(&letter) => Ok(Type::new(Head::Primitive(letter), Vec::new())),
            b"[" => Ok(Type::new(Head::Array, vec![Argument::Type(Variance::Invariant, self.ty(depth)?)])),
            b"T" => {
                let name = self.name_before(&[';'])?;
                self.eat(';');
                Ok(Type::new(Head::Variable(name.into()), Vec::new()))
            }
            b"L" => self.class_type(depth),
            _ => Err(MALFORMED),
        }
    }

    fn class_type(&mut self, depth: usize) -> Result<Type> {
        const ENDS: &[char] = &['<', '.', ';'];
        let mut name = self.nesting.class_name(self.name_before(ENDS)?);
        let mut arguments = self.arguments(depth)?;
        while self.eat('.') {
            name = smol_str::format_smolstr!("{name}.{}", self.name_before(ENDS)?);
            arguments.splice(..0, self.arguments(depth)?);
        }
        if self.eat(';') { Ok(Type::new(Head::Class(name), arguments)) } else { Err(MALFORMED) }
    }

    fn arguments(&mut self, depth: usize) -> Result<Vec<Argument>> {
        let mut arguments = Vec::new();
        if !self.eat('<') {
            return Ok(arguments);
        }
        while !self.eat('>') {
            arguments.push(if self.eat('*') {
                Argument::Star
            } else if self.eat('+') {
                Argument::Type(Variance::Out, self.ty(depth)?)
            } else if self.eat('-') {
                Argument::Type(Variance::In, self.ty(depth)?)
            } else {
                Argument::Type(Variance::Invariant, self.ty(depth)?)
            });
        }
        Ok(arguments)
    }
}
