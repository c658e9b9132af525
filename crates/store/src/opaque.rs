//! A shared value that the compiler does not look into.

use std::borrow::Borrow;
use std::ops::Deref;
use std::sync::Arc;

/// An `Arc<T>` for what nearly every future holds. Otherwise the compiler proves all of `T` to be `Send` again for
/// each route, which doubles the time that the web crate takes to build.
pub struct Opaque<T>(Arc<dyn Borrow<T> + Send + Sync>);

impl<T: Send + Sync + 'static> Opaque<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Opaque<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Opaque<T> {
    type Target = T;

    fn deref(&self) -> &T {
        (*self.0).borrow()
    }
}
