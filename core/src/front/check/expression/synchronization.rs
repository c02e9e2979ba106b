//! The rules for built-in functions that synchronize or communicate between invocations: memory semantics
//! (`GL_KHR_memory_scope_semantics`), subgroups, vertex streams and critical sections.

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::ir::{ExprId, ExprKind, Type};
use crate::language::STREAMS;
use crate::language::builtins::Operation::{self, *};
use crate::language::builtins::{self, Builtin, ImageAccess, Memory, Scan, Visibility};
use crate::source::Span;

// The values of the built-in constants `gl_Semantics...` and `gl_StorageSemantics...`.
const ACQUIRE: i128 = 0x2;
const RELEASE: i128 = 0x4;
const ACQUIRE_RELEASE: i128 = 0x8;
const ORDERINGS: i128 = ACQUIRE | RELEASE | ACQUIRE_RELEASE;
const MAKE_AVAILABLE: i128 = 0x2000;
const MAKE_VISIBLE: i128 = 0x4000;
const VOLATILE: i128 = 0x8000;
/// Buffer, shared, image and output.
const STORAGE_CLASSES: i128 = 0x40 | 0x100 | 0x800 | 0x1000;

impl Checker<'_, '_> {
    pub(super) fn check_synchronization(&mut self, builtin: Builtin, arguments: &[ExprId], span: Span) {
        use builtins::Subgroup::{ClusteredRotate, Combine};
        let operation = builtin.operation();
        let last = arguments.last().filter(|&&last| self.ty(last).components() == 1);
        let last = last.and_then(|&last| self.known_integer(last));
        let need = match (operation, last) {
            (BeginInterlock | EndInterlock, _) => {
                let expected = if operation == EndInterlock { Some(BeginInterlock) } else { None };
                let previous = self.globals.interlock.replace((operation, span)).map(|(previous, _)| previous);
                (previous != expected).then_some("come once, with the beginning first")
            }
            (EmitVertex | EndPrimitive, Some(stream)) => {
                (!(0..STREAMS.into()).contains(&stream)).then_some("name a stream from 0 to 3")
            }
            (Subgroup(ClusteredRotate | Combine(_, Scan::Clustered)), Some(size)) if size.count_ones() != 1 => {
                Some("have a cluster whose size is a power of two")
            }
            (Subgroup(_), _) => arguments.first().and_then(|&value| self.unmet_subgroup_rule(value)),
            _ => self.unmet_semantics_rule(operation, arguments),
        };
        if let Some(need) = need {
            self.error(code::BAD_ARGUMENT, span, format!("`{}` must {need}", builtin.name()));
        }
    }

    /// Without the extension for its type, an argument would resolve to another overload through a conversion.
    fn unmet_subgroup_rule(&self, value: ExprId) -> Option<&'static str> {
        matches!(self.shader.exprs[value].kind, ExprKind::Convert(_))
            .then_some("have a `GL_EXT_shader_subgroup_extended_types` extension for this type")
    }

    /// What the memory semantics of an atomic function or a barrier must do, if they are constant and break a rule.
    fn unmet_semantics_rule(&self, operation: Operation, arguments: &[ExprId]) -> Option<&'static str> {
        use builtins::Atomic::{CompSwap, Load, Store};
        let is_fence = operation == Barrier(builtins::Barrier::Memory(Memory::All, Visibility::Device));
        let [arrives, waits] =
            [builtins::Barrier::Arrive, builtins::Barrier::Wait].map(|half| operation == Barrier(half));
        let is_barrier = is_fence || arrives || waits || operation == Barrier(builtins::Barrier::Control);
        let (atomic, address) = match (operation, self.ty(*arguments.first()?)) {
            (Atomic(atomic), _) => (Some(atomic), 1),
            (Image(ImageAccess::Atomic(atomic)), Type::Image(image)) => {
                (Some(atomic), 2 + usize::from(image.multisample))
            }
            _ if is_barrier => (None, 0),
            _ => return None,
        };
        let values = match atomic {
            None | Some(Load) => 0,
            Some(CompSwap) => 2,
            Some(_) => 1,
        };
        // The scope and the semantics follow the address and the values.
        let known = |&argument: &ExprId| self.known_integer(argument);
        let given: Vec<_> = arguments.get(address + values..)?.iter().map(known).collect::<Option<_>>()?;
        let (storage, semantics, unequal) = match given[..] {
            // `atomicCompSwap` has a second pair, for when the comparison fails.
            [_, storage, semantics, other_storage, unequal] => (storage | other_storage, semantics, Some(unequal)),
            [_, .., storage, semantics] => (storage, semantics, None),
            _ => return None,
        };
        let rules = [
            (storage & !STORAGE_CLASSES != 0, "take only `gl_StorageSemantics` bits as its storage classes"),
            ((arrives || atomic == Some(Store)) && semantics & (ACQUIRE | ACQUIRE_RELEASE) != 0, "not acquire"),
            ((waits || atomic == Some(Load)) && semantics & (RELEASE | ACQUIRE_RELEASE) != 0, "not release"),
            (is_fence && semantics & ORDERINGS == 0, "acquire, release, or do both"),
            (is_barrier && semantics != 0 && storage == 0, "name a storage class"),
            (is_barrier && semantics & VOLATILE != 0, "not be volatile"),
            (unequal.is_some_and(|bits| bits & (RELEASE | ACQUIRE_RELEASE) != 0), "not release when the values differ"),
            (
                unequal.is_some_and(|bits| (bits ^ semantics) & VOLATILE != 0),
                "be volatile in both cases, or in neither",
            ),
        ];
        let broken = rules.into_iter().find(|rule| rule.0).map(|rule| rule.1);
        [semantics].into_iter().chain(unequal).find_map(ill_formed).or(broken)
    }
}

/// What is wrong with a set of semantics in any call.
fn ill_formed(semantics: i128) -> Option<&'static str> {
    let has = |bits| semantics & bits != 0;
    let rules = [
        (
            has(!(ORDERINGS | MAKE_AVAILABLE | MAKE_VISIBLE | VOLATILE)),
            "take only `gl_Semantics` bits as its semantics",
        ),
        ((semantics & ORDERINGS).count_ones() > 1, "have one ordering; `gl_SemanticsAcquireRelease` does both"),
        (has(MAKE_AVAILABLE) && !has(RELEASE | ACQUIRE_RELEASE), "release in order to make anything available"),
        (has(MAKE_VISIBLE) && !has(ACQUIRE | ACQUIRE_RELEASE), "acquire in order to make anything visible"),
    ];
    rules.into_iter().find(|rule| rule.0).map(|rule| rule.1)
}
