//! The built-in classes that exist for every number of parameters.

use super::Name;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FunctionFamily {
    Plain,
    Suspend,
    Reflect,
    ReflectSuspend,
}

impl FunctionFamily {
    const ALL: [Self; 4] = [Self::Plain, Self::Suspend, Self::Reflect, Self::ReflectSuspend];

    pub fn new(is_reflect: bool, is_suspend: bool) -> Self {
        Self::ALL[usize::from(is_reflect) * 2 + usize::from(is_suspend)]
    }

    pub fn is_suspend(self) -> bool {
        matches!(self, Self::Suspend | Self::ReflectSuspend)
    }

    pub fn is_reflect(self) -> bool {
        matches!(self, Self::Reflect | Self::ReflectSuspend)
    }

    pub(super) fn package_and_prefix(self) -> (Name, &'static str) {
        match self {
            Self::Plain => (Name::KOTLIN, "Function"),
            Self::Suspend => (Name::KOTLIN_COROUTINES, "SuspendFunction"),
            Self::Reflect => (Name::KOTLIN_REFLECT, "KFunction"),
            Self::ReflectSuspend => (Name::KOTLIN_REFLECT, "KSuspendFunction"),
        }
    }

    /// The family and the number of parameters that a class name spells.
    pub(super) fn parse(package: Name, name: &str) -> Option<(Self, u8)> {
        Self::ALL.into_iter().find_map(|family| {
            let (own_package, prefix) = family.package_and_prefix();
            Some((family, name.strip_prefix(prefix).filter(|_| package == own_package)?.parse().ok()?))
        })
    }
}
