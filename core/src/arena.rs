//! Nodes in a `Vec`, named by typed numbers.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The number of a node in its [`Arena`].
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn to_index(self) -> usize;
}

/// Declares a type of [`Id`] for each name.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The id of the node at `index`.
            #[inline(always)]
            pub fn new(index: usize) -> Self {
                $name(index as u32)
            }

            /// The node's position, for tables beside the arena.
            #[inline(always)]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl $crate::arena::Id for $name {
            #[inline(always)]
            fn from_index(index: usize) -> Self {
                Self::new(index)
            }

            #[inline(always)]
            fn to_index(self) -> usize {
                self.index()
            }
        }
    )*};
}
pub(crate) use ids;

/// All the nodes of one kind.
#[derive(Clone, Debug)]
pub struct Arena<I, T>(Vec<T>, PhantomData<I>);

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Arena(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Arena<I, T> {
    /// An empty arena with room for `count` nodes.
    pub fn with_capacity(count: usize) -> Self {
        Arena(Vec::with_capacity(count), PhantomData)
    }

    /// Adds a node.
    #[inline(always)]
    pub fn add(&mut self, node: T) -> I {
        let id = I::from_index(self.0.len());
        self.0.push(node);
        id
    }

    /// How many nodes there are, garbage included.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The nodes in the order of their ids, garbage included.
    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    /// The id of each node, garbage included.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.0.len()).map(I::from_index)
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    // Indexing the slice, not the `Vec`, saves three calls in an unoptimized build.
    #[inline(always)]
    fn index(&self, id: I) -> &T {
        &self.0.as_slice()[id.to_index()]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0.as_mut_slice()[id.to_index()]
    }
}

/// A run of values in a [`Pool`].
#[derive(Debug, PartialEq)]
pub struct List<T> {
    start: u32,
    count: u32,
    of: PhantomData<fn() -> T>,
}

impl<T> Copy for List<T> {}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> List<T> {
    /// How many values it has.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.count as usize
    }

    /// The `count` values from `start`, which share this list's storage.
    pub fn part(self, start: usize, count: usize) -> Self {
        assert!(start + count <= self.count());
        List { start: self.start + start as u32, count: count as u32, of: PhantomData }
    }
}

/// The storage of many short lists, so that a node that has one is still `Copy`.
#[derive(Clone, Debug)]
pub struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool(Vec::new())
    }
}

impl<T: Copy> Pool<T> {
    /// Stores a copy of `values`.
    pub fn add(&mut self, values: &[T]) -> List<T> {
        let start = self.0.len() as u32;
        self.0.extend_from_slice(values);
        List { start, count: values.len() as u32, of: PhantomData }
    }

    /// One value of `list`.
    #[inline(always)]
    pub fn get(&self, list: List<T>, index: usize) -> T {
        assert!(index < list.count());
        self.0.as_slice()[list.start as usize + index]
    }
}

impl<T> Index<List<T>> for Pool<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.start as usize..(list.start + list.count) as usize]
    }
}

impl<T> IndexMut<List<T>> for Pool<T> {
    #[inline(always)]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.start as usize..(list.start + list.count) as usize]
    }
}
