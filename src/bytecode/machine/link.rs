//! Loads and initializes classes, and finds the field or the method that a reference means.

use std::rc::Rc;

use noak::AccessFlags;

use super::dynamic::Lambda;
use super::{Machine, Method, Object, member, unsupported};
use crate::bytecode::Outcome;
use crate::bytecode::file::code::Dispatch;
use crate::bytecode::file::signature::dotted;
use crate::bytecode::file::{ClassFile, Member, Text};
use crate::bytecode::library::classes::{self, OBJECT};
use crate::bytecode::value::{Kind, Result, Stop, Value};

pub type ClassId = usize;

#[derive(Default)]
pub struct Class {
    pub name: Text,
    pub file: Option<Rc<ClassFile>>,
    pub lambda: Option<Rc<Lambda>>,
    /// Itself, its superclasses from the nearest, and then its interfaces.
    pub ancestors: Vec<ClassId>,
    /// How many of the ancestors are not interfaces.
    chain: usize,
    /// The class of an array's elements, unless they are primitive.
    pub element: Option<ClassId>,
    /// A new instance's fields. Those that this class declares come last, each static one leaving a gap.
    fields: Vec<Value>,
    pub statics: Vec<Value>,
    state: State,
    /// What each constant meant when it was last used.
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Loaded,
    Initialized,
    Failed,
}

#[derive(Clone)]
pub enum Target {
    Code(Rc<Method>),
    Library(ClassId),
}

#[derive(Clone)]
pub enum Link {
    None,
    Shared(Value),
    Class(ClassId),
    Static(ClassId, usize),
    Field(usize),
    Call(Dispatch, Option<ClassId>, Target),
}

fn invalid(cause: String) -> Stop {
    Outcome::Invalid(cause).into()
}

impl Machine<'_> {
    pub fn class(&mut self, name: &str) -> Result<ClassId> {
        if let Some(&class) = self.class_ids.get(name) {
            return if class == ClassId::MAX {
                Err(invalid(format!("{name} inherits from itself")))
            } else {
                Ok(class)
            };
        }
        if let Some(element) = name.strip_prefix('[') {
            let named = element.strip_prefix('L').and_then(|it| it.strip_suffix(';'));
            let element = named.or(Some(element).filter(|it| it.starts_with('[')));
            let element = element.map(|it| self.nested(|machine| machine.class(it))).transpose()?;
            let class = Class { name: name.into(), element, ..Class::default() };
            return self.register(class, &[OBJECT, "java/lang/Cloneable", "java/io/Serializable"]);
        }
        if let Some((supertypes, slots)) = classes::describe(name) {
            let class = Class { name: name.into(), fields: vec![Value::Null; slots], ..Class::default() };
            return self.register(class, &supertypes.iter().map(String::as_str).collect::<Vec<_>>());
        }
        let is_odd = |c: char| c.is_control() || ".;[\\:".contains(c);
        if name.split('/').any(|part| part.is_empty() || part.contains(is_odd)) {
            return Err(invalid(format!("`{name}` is not a valid class name")));
        }
        let bytes = (self.loader)(name).map_err(invalid)?;
        self.spend(bytes.len())?;
        match ClassFile::parse(&bytes).map_err(|damage| invalid(format!("{name}.class: {damage}")))? {
            file if *file.name == *name => self.define(file),
            file => Err(invalid(format!("{name}.class holds the class {}", file.name))),
        }
    }

    pub(super) fn define(&mut self, file: ClassFile) -> Result<ClassId> {
        if classes::describe(&file.name).is_some() || file.name.starts_with('[') {
            return Err(unsupported(format!("running the library's own class {}", dotted(&file.name))));
        }
        let file = Rc::new(file);
        let zeros: Vec<_> = file.fields.iter().map(|it| Kind::of(it.member.shape.result).zero()).collect();
        let (name, links) = (file.name.clone(), vec![Link::None; file.constants.len()]);
        let class =
            Class { name, file: Some(file.clone()), fields: zeros.clone(), statics: zeros, links, ..Class::default() };
        let interfaces = file.interfaces.iter().map(|it| &**it);
        self.register(
            class,
            &[file.superclass.as_deref().unwrap_or(OBJECT)].into_iter().chain(interfaces).collect::<Vec<_>>(),
        )
    }

    /// The first supertype is the superclass.
    pub(super) fn register(&mut self, mut class: Class, supertypes: &[&str]) -> Result<ClassId> {
        self.class_ids.insert(class.name.clone(), ClassId::MAX);
        let supertypes = supertypes.iter().map(|name| match class.file {
            Some(_) => self.nested(|machine| machine.class(name)),
            None => self.class(name),
        });
        let (supertypes, id) = (supertypes.collect::<Result<Vec<_>>>()?, self.classes.len());
        let inherited = supertypes.iter().flat_map(|&it| &self.classes[it].ancestors).copied();
        class.ancestors = [id].into_iter().chain(inherited).collect::<indexmap::IndexSet<_>>().into_iter().collect();
        class.chain = 1;
        if let Some(&superclass) = supertypes.first() {
            class.chain += self.classes[superclass].chain;
            class.fields.splice(..0, self.classes[superclass].fields.iter().copied());
        }
        self.class_ids.insert(class.name.clone(), id);
        self.classes.push(class);
        Ok(id)
    }

    pub fn class_count(&self) -> usize {
        self.classes.len()
    }

    pub fn class_name(&self, class: ClassId) -> &Text {
        &self.classes[class].name
    }

    pub fn class_file(&self, class: ClassId) -> Option<&ClassFile> {
        self.classes[class].file.as_deref()
    }

    pub fn is_a(&self, class: ClassId, name: &str) -> bool {
        self.class_ids.get(name).is_some_and(|other| self.classes[class].ancestors.contains(other))
    }

    pub fn is_instance(&self, value: Value, name: &str) -> bool {
        self.peek(value).is_some_and(|object| self.is_a(object.class, name))
    }

    pub(super) fn is_subclass(&self, class: ClassId, other: ClassId) -> bool {
        match (self.classes[class].element, self.classes[other].element) {
            (Some(element), Some(other)) => self.is_subclass(element, other),
            _ => self.classes[class].ancestors.contains(&other),
        }
    }

    pub(super) fn instantiate(&mut self, class: ClassId) -> Result {
        self.initialize(class)?;
        self.allocate(Object { class, values: self.classes[class].fields.clone(), ..Object::default() })
    }

    pub(super) fn initialize(&mut self, class: ClassId) -> Result<()> {
        match self.classes[class].state {
            State::Initialized => return Ok(()),
            State::Loaded => self.classes[class].state = State::Initialized,
            State::Failed => {
                let message = format!("Could not initialize class {}", dotted(self.class_name(class)));
                return Err(self.throw("java/lang/NoClassDefFoundError", &message));
            }
        }
        let result = self.nested(|machine| machine.run_initializers(class));
        let Err(Stop::Thrown(cause)) = result else { return result };
        self.classes[class].state = State::Failed;
        if self.is_instance(Value::Object(cause), "java/lang/Error") {
            return result;
        }
        Err(self.throw_with("java/lang/ExceptionInInitializerError", Value::Null, Value::Object(cause)))
    }

    fn run_initializers(&mut self, class: ClassId) -> Result<()> {
        let Class { file: Some(file), ancestors, chain, .. } = &self.classes[class] else { return Ok(()) };
        let has_defaults = |file: &ClassFile| file.methods.iter().any(|it| it.code.is_some() && !it.is_static());
        let interfaces = ancestors[*chain..].iter().filter(|&&it| self.class_file(it).is_some_and(has_defaults));
        let is_class = !file.access.contains(AccessFlags::INTERFACE);
        let earlier: Vec<_> = ancestors.get(1).into_iter().chain(interfaces).copied().filter(|_| is_class).collect();
        let file = file.clone();
        for (slot, field) in file.fields.iter().enumerate() {
            if let Some(index) = field.constant {
                self.classes[class].statics[slot] = self.constant(class, &file, index)?;
            }
        }
        earlier.into_iter().try_for_each(|other| self.initialize(other))?;
        let initializer = self.declared(class, &member(&file.name, "<clinit>", "()V")?);
        initializer.map_or(Ok(()), |method| self.call(method, &[]).map(drop))
    }

    pub(super) fn field(&mut self, field: &Member, is_static: bool) -> Result<Link> {
        let class = self.class(&field.class)?;
        let found = self.classes[class].ancestors.iter().find_map(|&owner| {
            let fields = &self.class_file(owner)?.fields;
            Some((owner, fields.iter().position(|it| it.is(field) && it.is_static() == is_static)?))
        });
        match found {
            Some((owner, slot)) if is_static => self.initialize(owner).map(|()| Link::Static(owner, slot)),
            Some((owner, slot)) => {
                Ok(Link::Field(self.classes[owner].fields.len() - self.classes[owner].statics.len() + slot))
            }
            None if self.class_file(class).is_some() => {
                Err(invalid(format!("{} has no field {}", dotted(&field.class), field.name)))
            }
            None if field.class.starts_with(classes::CAPTURED) && !is_static => Ok(Link::Field(0)),
            None => self.library_field(field).map(Link::Shared),
        }
    }

    pub(super) fn declared(&self, class: ClassId, member: &Member) -> Option<Rc<Method>> {
        let file = self.classes[class].file.as_ref()?;
        let declaration = file.methods.iter().find(|it| it.is(member) && it.code.is_some())?.clone();
        Some(Rc::new(Method { class, file: file.clone(), declaration }))
    }

    pub(super) fn target(&mut self, dispatch: Dispatch, member: &Member, receiver: Option<ClassId>) -> Result<Target> {
        let named = self.class(&member.class)?;
        let is_private = |method: &Rc<Method>| method.declaration.access.contains(AccessFlags::PRIVATE);
        let is_virtual =
            dispatch == Dispatch::Virtual && !self.declared(named, member).is_some_and(|it| is_private(&it));
        let class = receiver.filter(|_| is_virtual).unwrap_or(named);
        let Class { ancestors, chain, lambda, .. } = &self.classes[class];
        if lambda.as_ref().is_some_and(|it| it.implements(member)) {
            return Ok(Target::Library(class));
        }
        let find = |&owner: &ClassId| {
            let method = self.declared(owner, member).filter(|it| !(is_virtual && is_private(it)));
            method.filter(|it| it.declaration.is_static() == (dispatch == Dispatch::Static))
        };
        // An interface has more ancestors than any that it extends, so the most specific default method wins.
        let default =
            || ancestors[*chain..].iter().filter_map(find).max_by_key(|it| self.classes[it.class].ancestors.len());
        let method = ancestors[..*chain].iter().find_map(find).or_else(default);
        let library = ancestors[..*chain].iter().copied().find(|&it| self.class_file(it).is_none());
        self.spend(ancestors.len())?;
        if let Some(method) = method.as_ref().filter(|_| dispatch == Dispatch::Static) {
            self.initialize(method.class)?;
        }
        Ok(method.map_or(Target::Library(library.unwrap_or(class)), Target::Code))
    }
}
