//! Visibility, modality and modifiers.

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Visibility {
    /// Not written; resolution decides. Prints as `public?`.
    #[default]
    Unknown,
    Public,
    Protected,
    Internal,
    Private,
    /// A private member whose type goes against the variance of its class.
    PrivateToThis,
    Local,
    /// Java's default.
    Package,
    /// Java's `protected`, which also opens a member to its package.
    ProtectedAndPackage,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Modality {
    /// Not written; resolution decides. Prints as `final?`, or `open?` on an override.
    #[default]
    Unknown,
    Final,
    Sealed,
    Open,
    Abstract,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
    pub struct Modifiers: u32 {
        const EXPECT = 1;
        const ACTUAL = 1 << 1;
        const OVERRIDE = 1 << 2;
        const STATIC = 1 << 3;
        const INNER = 1 << 4;
        const COMPANION = 1 << 5;
        const DATA = 1 << 6;
        const INLINE = 1 << 7;
        const VALUE = 1 << 8;
        const FUN = 1 << 9;
        const OPERATOR = 1 << 10;
        const INFIX = 1 << 11;
        const TAILREC = 1 << 12;
        const EXTERNAL = 1 << 13;
        const SUSPEND = 1 << 14;
        const CONST = 1 << 15;
        const LATEINIT = 1 << 16;
        const VARARG = 1 << 17;
        const CROSSINLINE = 1 << 18;
        const NOINLINE = 1 << 19;
        /// A `var`, or a Java field that is not final.
        const MUTABLE = 1 << 20;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Status {
    pub visibility: Visibility,
    pub modality: Modality,
    pub modifiers: Modifiers,
}

impl Status {
    pub const fn public_final(modifiers: Modifiers) -> Self {
        Self { visibility: Visibility::Public, modality: Modality::Final, modifiers }
    }

    pub fn is(self, modifier: Modifiers) -> bool {
        self.modifiers.intersects(modifier)
    }

    pub fn is_private(self) -> bool {
        matches!(self.visibility, Visibility::Private | Visibility::PrivateToThis)
    }
}
