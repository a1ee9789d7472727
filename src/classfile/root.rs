//! One entry of a class path: finds and reads its classes and Kotlin packages on request.

use rustc_hash::{FxHashMap, FxHashSet};

use super::jvm::ClassFile;
use super::model::{Class, Flags, Package, Text, split_class_name};
use super::{Damage, java, metadata};

/// A tree of files: an archive or a folder.
pub trait Files: Send + Sync {
    /// Every file's path, with `/` between its parts, in any order.
    fn paths(&self) -> Vec<&str>;
    /// `None` if there is no such file.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Damage>;
}

/// A class path entry, or a file in one, that cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot read {place}: {cause}")]
pub struct ReadError {
    /// The entry, then `!/` and the file if the fault is in one.
    pub place: String,
    pub cause: String,
}

impl ReadError {
    pub fn new(place: impl ToString, cause: impl ToString) -> ReadError {
        ReadError { place: place.to_string(), cause: cause.to_string() }
    }
}

/// A jar, jmod or class folder. Package names have slashes here.
pub struct Root {
    name: String,
    files: Box<dyn Files>,
    /// The packages that hold classes or top-level declarations.
    packages: FxHashSet<Text>,
    /// The binary names of the classes that hold each package's top-level declarations.
    parts: FxHashMap<Text, Vec<metadata::Part>>,
}

impl Root {
    /// Reads the list of files and the `.kotlin_module` files; `name` is what errors call this root.
    pub fn new(name: String, files: Box<dyn Files>) -> Result<Root, ReadError> {
        let mut root = Root { name, files, packages: FxHashSet::default(), parts: FxHashMap::default() };
        let mut modules = Vec::new();
        for path in root.files.paths() {
            if path.starts_with("META-INF/") {
                modules.extend(path.ends_with(".kotlin_module").then_some(path));
            } else if path.ends_with(".class") || path.ends_with(".kotlin_builtins") {
                root.packages.insert(split_class_name(path).0.into());
            }
        }
        modules.sort_unstable_by_key(|path| path.trim_end_matches(".kotlin_module"));
        for path in modules {
            for (package, parts) in root.parse(path, metadata::read_module)?.unwrap_or_default() {
                root.packages.insert(package.clone());
                root.parts.entry(package).or_default().extend(parts);
            }
        }
        Ok(root)
    }

    pub fn packages(&self) -> impl Iterator<Item = &str> {
        self.packages.iter().map(Text::as_str)
    }

    pub fn paths(&self) -> Vec<&str> {
        self.files.paths()
    }

    /// Whether this is kotlin-stdlib or one of its `-jdk7` and `-jdk8` parts, and nothing more.
    pub fn is_standard_library(&self) -> bool {
        self.packages().all(|package| package.split('/').next() == Some("kotlin"))
            && self.paths().iter().any(|path| path.starts_with("META-INF/kotlin-stdlib"))
    }

    /// The packages that the root's `module-info.class` exports to everyone, if it has one.
    pub fn exports(&self) -> Result<Option<Vec<Text>>, ReadError> {
        Ok(self.class_file("module-info")?.map(|file| file.attributes.exports))
    }

    /// The class of a name such as `java/util/Map.Entry`.
    pub fn class(&self, name: &str) -> Result<Option<Class>, ReadError> {
        Ok(self.class_in_file(&name.replace('.', "$"))?.filter(|class| class.name == name))
    }

    /// The class of a binary name such as `java/util/Map$Entry`, unless source code cannot name it.
    pub fn class_in_file(&self, binary_name: &str) -> Result<Option<Class>, ReadError> {
        let Some(file) = self.class_file(binary_name)? else { return Ok(None) };
        if file.attributes.local || file.name != binary_name {
            return Ok(None);
        }
        let damaged = |damage| self.error(&format!("{binary_name}.class"), damage);
        if file.annotation(metadata::ANNOTATION).is_some() {
            // Annotations of an interface's properties, and the fields of a companion, live next door.
            let default_impls = self.class_file(&format!("{binary_name}$DefaultImpls"))?;
            let outer = file.nesting.classes.get(&file.name).map(|nested| self.class_file(&nested.outer));
            let outer = outer.transpose()?.flatten();
            return metadata::read_class(&file, default_impls.as_ref(), outer.as_ref()).map_err(damaged);
        }
        if file.access.intersects(noak::AccessFlags::SYNTHETIC | noak::AccessFlags::MODULE) {
            return Ok(None);
        }
        let mut class = java::read_class(&file).map_err(damaged)?;
        class.status.flags.set(Flags::NULL_MARKED, self.is_null_marked(&class.name)?);
        Ok(Some(class))
    }

    /// The nearest of the class, its outer classes, its package and its module to carry a JSpecify mark decides.
    fn is_null_marked(&self, class: &str) -> Result<bool, ReadError> {
        let classes = std::iter::successors(Some(class), |name| Some(name.rsplit_once('.')?.0));
        let package = format!("{}/package-info", split_class_name(class).0);
        for scope in classes.chain([package.trim_start_matches('/'), "module-info"]) {
            let Some(file) = self.class_file(&scope.replace('.', "$"))? else { continue };
            if file.annotation("org/jspecify/annotations/NullMarked").is_some() {
                return Ok(true);
            } else if file.annotation("org/jspecify/annotations/NullUnmarked").is_some() {
                break;
            }
        }
        Ok(false)
    }

    /// The top-level Kotlin declarations of a package, from its class files.
    pub fn package(&self, name: &str) -> Result<Package, ReadError> {
        let mut package = Package::default();
        for part in self.parts.get(name).into_iter().flatten() {
            let Some(file) = self.class_file(&part.class)? else { continue };
            let facade = || part.facade.as_ref().and_then(|facade| self.class_file(facade).ok()?);
            metadata::read_package_part(&file, name, &facade, &mut package)
                .map_err(|damage| self.error(&format!("{}.class", part.class), damage))?;
        }
        Ok(package)
    }

    /// What a package's `.kotlin_builtins` file declares.
    pub fn builtins(&self, package: &str) -> Result<Package, ReadError> {
        let path = format!("{package}/{}.kotlin_builtins", split_class_name(package).1);
        Ok(self.parse(&path, |bytes| metadata::read_builtins(bytes, package))?.unwrap_or_default())
    }

    fn class_file(&self, binary_name: &str) -> Result<Option<ClassFile>, ReadError> {
        self.parse(&format!("{binary_name}.class"), ClassFile::parse)
    }

    fn parse<T>(&self, path: &str, parse: impl Fn(&[u8]) -> Result<T, Damage>) -> Result<Option<T>, ReadError> {
        let parsed = self.files.read(path).and_then(|bytes| bytes.map(|bytes| parse(&bytes)).transpose());
        parsed.map_err(|damage| self.error(path, damage))
    }

    fn error(&self, path: &str, damage: Damage) -> ReadError {
        ReadError::new(format_args!("{}!/{path}", self.name), damage)
    }
}
