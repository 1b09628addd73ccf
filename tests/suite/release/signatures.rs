//! Ways to state a public item so that the tests stop compiling when it changes. None of this code runs.

use std::panic::{RefUnwindSafe, UnwindSafe};

/// The automatic traits of a type that holds no callback.
pub trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

pub fn any<T>() -> T {
    unreachable!("signatures are only compiled")
}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn needs<T: $($bounds)+>() {}
        needs::<$type>();
    }};
}

macro_rules! fields {
    ($type:ty { $($field:ident: $kind:ty),+ }) => {
        $(let _: &mut $kind = &mut any::<$type>().$field;)+
    };
}

macro_rules! variants {
    ($type:ident { $($variant:ident $(($inner:ty))? $({ $($field:ident: $kind:ty),+ })?),+ }) => {
        $(if let $type::$variant { $($($field,)+)? .. } = any() {
            $(let _: $type = $type::$variant(any::<$inner>());)?
            $($(let _: $kind = $field;)+)?
        })+
    };
}

macro_rules! functions {
    ($type:ty { $(fn $name:ident($($argument:ty),*) $(-> $result:ty)?;)+ }) => {
        $(let _ $(: $result)? = <$type>::$name($(any::<$argument>()),*);)+
    };
}
