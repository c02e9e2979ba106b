//! What a buffer shares with the programs that it is bound to.
//!
//! A binding point belongs to the context, and the plain uniforms that stand for a block on an old target belong to the
//! program. Both are made to act alike: a program reads the buffer that it was last given, as that is now.

use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use glow::{Context, HasContext};

use super::bindings::BlockBinding;
use super::context::{IS_WEB, STORAGE_BUFFERS, program_in_use};
use super::int::gl_int;
use super::uniforms::{Leaf, UniformSetter};
use crate::Block;

/// Where a buffer is bound to be filled or read. Programs read only the indexed binding points, so this disturbs none.
pub(super) const SCRATCH_TARGET: u32 = glow::UNIFORM_BUFFER;

/// Who made a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Glasswing,
    /// The application may write to it at any time, so no copy of it can be trusted.
    Application,
}

/// The memory of one block.
pub(super) struct Store {
    pub raw: Option<glow::Buffer>,
    /// The bytes of `raw` that it takes.
    pub range: Range<usize>,
    pub owner: Owner,
    /// A copy of the bytes last written, up to the runtime array.
    shadow: Mutex<Vec<u8>>,
    /// Sets plain uniforms from the block's bytes.
    set_uniforms: fn(&[u8], &mut UniformSetter),
    /// The slots that have copied it to plain uniforms.
    copies: Mutex<Vec<Weak<Slot>>>,
    is_deleted: AtomicBool,
}

impl Store {
    pub fn new<B: Block>(raw: Option<glow::Buffer>, range: Range<usize>, owner: Owner, shadow: Vec<u8>) -> Arc<Store> {
        let set_uniforms = |bytes: &[u8], setter: &mut UniformSetter| B::from_bytes(bytes).visit(setter);
        let (shadow, copies, is_deleted) = (Mutex::new(shadow), Mutex::default(), AtomicBool::new(false));
        Arc::new(Store { raw, range, owner, shadow, set_uniforms, copies, is_deleted })
    }

    /// Lets `write` fill `range`, which lies ahead of the runtime array.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    #[inline]
    pub unsafe fn write(&self, gl: &Context, range: Range<usize>, write: impl FnOnce(&mut [u8])) {
        let mut shadow = lock(&self.shadow);
        write(&mut shadow[range.clone()]);
        unsafe { self.upload(gl, range.start, &shadow[range]) };
        drop(shadow);
        unsafe { self.update_copies(gl) };
    }

    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn upload(&self, gl: &Context, offset: usize, bytes: &[u8]) {
        if self.raw.is_some() {
            unsafe {
                gl.bind_buffer(SCRATCH_TARGET, self.raw);
                gl.buffer_sub_data_u8_slice(SCRATCH_TARGET, gl_int(self.range.start + offset), bytes);
            }
        }
    }

    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn download(&self, gl: &Context, range: Range<usize>) -> Vec<u8> {
        let can_shaders_write = STORAGE_BUFFERS.is_supported(gl);
        if range.is_empty() || !can_shaders_write && self.owner == Owner::Glasswing {
            return lock(&self.shadow).get(range).unwrap_or_default().into();
        }
        let (start, mut bytes) = (gl_int(self.range.start + range.start), alloc::vec![0; range.len()]);
        unsafe {
            if can_shaders_write {
                // Without it, a mapping need not show what shaders have written.
                gl.memory_barrier(glow::BUFFER_UPDATE_BARRIER_BIT);
            }
            gl.bind_buffer(SCRATCH_TARGET, self.raw);
            // WebGL has only this call, and OpenGL ES only mapping.
            if IS_WEB {
                gl.get_buffer_sub_data(SCRATCH_TARGET, start, &mut bytes);
                return bytes;
            }
            let mapped = gl.map_buffer_range(SCRATCH_TARGET, start, gl_int(range.len()), glow::MAP_READ_BIT);
            assert!(!mapped.is_null(), "the driver cannot map the buffer");
            // SAFETY: the driver has mapped exactly this many bytes, and they are copied before it unmaps them.
            bytes.copy_from_slice(core::slice::from_raw_parts(mapped, range.len()));
            gl.unmap_buffer(SCRATCH_TARGET);
        }
        bytes
    }

    /// Keeps every program from binding it again.
    pub fn mark_deleted(&self) {
        self.is_deleted.store(true, Relaxed);
    }

    /// The program in use gets the new values now, and any other when it is next activated.
    unsafe fn update_copies(&self, gl: &Context) {
        let mut in_use = None;
        for slot in lock(&self.copies).iter().filter_map(Weak::upgrade) {
            slot.is_stale.store(true, Relaxed);
            if let BlockBinding::Uniforms(leaves) = &slot.binding
                && *in_use.get_or_insert_with(|| unsafe { program_in_use(gl) }) == Some(slot.program)
                && slot.store().is_some_and(|store| core::ptr::eq(&*store, self))
            {
                unsafe { self.copy_to(gl, leaves) };
            }
        }
    }

    unsafe fn copy_to(&self, gl: &Context, leaves: &[Leaf]) {
        let setter = &mut unsafe { UniformSetter::new(gl, leaves) };
        match self.owner {
            Owner::Glasswing => (self.set_uniforms)(&lock(&self.shadow), setter),
            Owner::Application => (self.set_uniforms)(&unsafe { self.download(gl, 0..self.range.len()) }, setter),
        }
    }
}

/// One block of one program, and the buffer that it was last given.
pub(super) struct Slot {
    program: glow::Program,
    pub binding: BlockBinding,
    store: Mutex<Option<Arc<Store>>>,
    /// Whether its plain uniforms may be older than the buffer.
    is_stale: AtomicBool,
}

impl Slot {
    pub fn new(program: glow::Program, binding: BlockBinding) -> Arc<Slot> {
        Arc::new(Slot { program, binding, store: Mutex::default(), is_stale: AtomicBool::new(false) })
    }

    pub fn store(&self) -> Option<Arc<Store>> {
        lock(&self.store).clone()
    }

    /// # Safety
    /// As for [`restore`](Self::restore).
    pub unsafe fn bind(self: &Arc<Self>, gl: &Context, store: &Arc<Store>) {
        match self.binding {
            BlockBinding::Buffer { alignment, .. } => {
                let start = store.range.start;
                assert!(
                    start.is_multiple_of(alignment),
                    "the range starts at {start}, not at a multiple of {alignment}"
                );
            }
            BlockBinding::Uniforms(_) => {
                if self.store().is_none_or(|old| !Arc::ptr_eq(&old, store)) {
                    let mut copies = lock(&store.copies);
                    copies.retain(|slot| slot.strong_count() > 0 && slot.as_ptr() != Arc::as_ptr(self));
                    copies.push(Arc::downgrade(self));
                }
                self.is_stale.store(true, Relaxed);
            }
            BlockBinding::Dropped => {}
        }
        *lock(&self.store) = Some(store.clone());
        unsafe { self.restore(gl) };
    }

    /// Makes the program read its buffer, whatever has been bound or written since it last did.
    ///
    /// # Safety
    /// `gl` must be current on this thread, with the program in use, and able to use the buffer unless that is marked
    /// as deleted.
    pub unsafe fn restore(&self, gl: &Context) {
        let store = lock(&self.store);
        let Some(store) = store.as_ref().filter(|store| !store.is_deleted.load(Relaxed)) else { return };
        match (&self.binding, store.owner) {
            (&BlockBinding::Buffer { target, unit, .. }, Owner::Glasswing) => unsafe {
                gl.bind_buffer_base(target, unit, store.raw);
            },
            (&BlockBinding::Buffer { target, unit, .. }, Owner::Application) => unsafe {
                gl.bind_buffer_range(target, unit, store.raw, gl_int(store.range.start), gl_int(store.range.len()));
            },
            (BlockBinding::Uniforms(leaves), owner) => {
                if self.is_stale.swap(false, Relaxed) || owner == Owner::Application {
                    unsafe { store.copy_to(gl, leaves) };
                }
            }
            (BlockBinding::Dropped, _) => {}
        }
    }
}

/// A panic leaves nothing that these locks guard in a state that is unsafe to use.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
