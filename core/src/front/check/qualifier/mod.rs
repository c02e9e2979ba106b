//! Qualifiers: reading them, and which apply to what (GLSL 4.60, sections 4.3 to 4.12).

mod layout;

use std::rc::Rc;

use super::{Checker, Ident};
use crate::diagnostics::catalogue::check as code;
use crate::ir::*;
use crate::language::keyword::{Keyword, StorageWord};
use crate::language::{DeclarationKind, Extension, Profile, Stage, feature};
use crate::source::Span;

/// The qualifiers ahead of a declaration, as they are written.
#[derive(Clone)]
pub struct Written {
    pub span: Span,
    /// Any storage qualifier but `const`, which a parameter may have beside `in`.
    pub(super) storage: Option<StorageWord>,
    pub(super) is_const: bool,
    pub(super) flags: Flags,
    pub(super) precision: Option<Precision>,
    pub(super) layout: Layout,
    pub(super) layout_spans: Vec<(LayoutKey, Span)>,
    pub(super) has_layout: bool,
    /// The types after `subroutine`, if that is there. The declarators of one declaration share them.
    pub(super) subroutine: Option<Rc<Vec<FunctionId>>>,
    /// The latest of the ranks so far, if there has been any qualifier.
    pub(super) rank: Option<Rank>,
}

/// The order that qualifiers must have before GLSL 4.20 and ES 3.10.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Rank {
    Precise,
    Invariant,
    Interpolation,
    Auxiliary,
    Const,
    Storage,
    Precision,
}

impl Written {
    /// No qualifiers, at `span`.
    #[inline(always)]
    pub fn new(span: Span) -> Written {
        Written {
            span,
            storage: None,
            is_const: false,
            flags: Flags::NONE,
            precision: None,
            layout: Layout::default(),
            layout_spans: Vec::new(),
            has_layout: false,
            subroutine: None,
            rank: None,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rank.is_none()
    }

    /// Where `key` is written.
    pub(super) fn span_of(&self, key: LayoutKey) -> Span {
        self.layout_spans.iter().rfind(|entry| entry.0 == key).map_or(self.span, |entry| entry.1)
    }
}

impl DeclarationKind {
    fn noun(self, storage: Storage) -> String {
        let keyword = storage.keyword();
        match (self, storage) {
            (DeclarationKind::Defaults, _) => format!("`{keyword}` alone"),
            (DeclarationKind::Global, Storage::Plain) => "a plain global".into(),
            (DeclarationKind::Global, _) => format!("this `{keyword}` variable"),
            (DeclarationKind::Block, _) => format!("this `{keyword}` block"),
            (DeclarationKind::BlockMember, _) => format!("a member of this `{keyword}` block"),
            (DeclarationKind::Field, _) => "a member of a struct".into(),
            (DeclarationKind::Local, _) => "a local variable".into(),
            (DeclarationKind::Parameter, _) => "this parameter".into(),
            (DeclarationKind::Result, _) => "a function".into(),
        }
    }
}

impl Checker<'_, '_> {
    /// Adds the qualifier `word`. The arguments of `layout` and `subroutine` follow.
    pub fn add_qualifier(&mut self, written: &mut Written, keyword: Keyword, word: Ident) {
        let (rank, is_repeat) = match keyword {
            Keyword::Storage(StorageWord::Const) => (Some(Rank::Const), std::mem::replace(&mut written.is_const, true)),
            Keyword::Storage(StorageWord::Out)
                if written.storage == Some(StorageWord::Varying) && self.language.has(Extension::EXT_gpu_shader4) =>
            {
                return written.storage = Some(StorageWord::VaryingOut);
            }
            Keyword::Storage(storage) => (Some(Rank::Storage), written.storage.replace(storage).is_some()),
            Keyword::Precision(precision) => (Some(Rank::Precision), written.precision.replace(precision).is_some()),
            Keyword::Flag(flag) => add_flag(written, flag),
            Keyword::Subroutine => (None, written.subroutine.replace(Rc::default()).is_some()),
            _ => {
                if std::mem::replace(&mut written.has_layout, true) {
                    self.require(&feature::REPEATED_LAYOUT, word.span);
                }
                // `layout` may stand anywhere ahead of the storage qualifiers.
                (written.rank.filter(|&rank| rank > Rank::Interpolation).map(|_| Rank::Interpolation), false)
            }
        };
        if is_repeat {
            let message = format!("{} follows another qualifier of its kind", self.quote(word.name));
            self.error(code::BAD_QUALIFIER, word.span, message);
        } else if rank.is_some() && rank < written.rank {
            self.require(&feature::ANY_QUALIFIER_ORDER, written.span.to(word.span));
        }
        if written.rank < rank || written.rank.is_none() {
            written.rank = rank.or(Some(Rank::Precise));
        }
    }

    /// Adds one of the names in `subroutine(...)`.
    pub fn add_subroutine_type(&mut self, written: &mut Written, ident: Ident) {
        match self.type_named(ident.name) {
            Some(Type::Subroutine(id)) => Rc::make_mut(written.subroutine.get_or_insert_default()).push(id),
            Some(_) => self.error(code::BAD_TYPE, ident.span, "this is not a subroutine type"),
            None => self.unknown_type(ident),
        }
    }

    /// The storage that `written` gives a declaration at global scope.
    pub(super) fn global_storage(&mut self, written: &Written) -> Storage {
        let Some(word) = written.storage else { return if written.is_const { Storage::Const } else { Storage::Plain } };
        if written.is_const {
            self.misplaced_qualifier("const", written.span, DeclarationKind::Global, word.storage(self.stage()));
        }
        let in_stages = |stages| feature::OLD_STORAGE.gate.stages(stages);
        let (gate, subject) = match word {
            StorageWord::Attribute => (in_stages(&[Stage::Vertex]), "`attribute`"),
            StorageWord::Varying
                if self.language.version.profile == Profile::Compatibility && self.stage() == Stage::Geometry =>
            {
                (feature::OLD_STORAGE.gate, "`varying`")
            }
            StorageWord::Varying => (in_stages(&[Stage::Vertex, Stage::Fragment]), "`varying`"),
            StorageWord::VaryingOut => (in_stages(&[Stage::Fragment]), "`varying out`"),
            StorageWord::In | StorageWord::Out => (feature::IN_OUT.gate, feature::IN_OUT.name),
            StorageWord::InOut if self.language.version.number < 130 => {
                (feature::IN_OUT.gate, feature::FRAMEBUFFER_FETCH.name)
            }
            StorageWord::InOut => (feature::FRAMEBUFFER_FETCH.gate, feature::FRAMEBUFFER_FETCH.name),
            StorageWord::Shared => (crate::language::Gate::ALWAYS.stages(&[Stage::Compute]), "`shared`"),
            StorageWord::Const | StorageWord::Uniform | StorageWord::Buffer => return word.storage(self.stage()),
        };
        self.require_gate(&gate, written.span, subject);
        word.storage(self.stage())
    }

    /// Checks that `written` fits a declaration of this form, storage and type, and gives its qualifiers.
    pub(super) fn qualify(
        &mut self,
        written: &Written,
        form: DeclarationKind,
        storage: Storage,
        ty: Type,
        at: Span,
    ) -> Qualifiers {
        let precision = match form {
            DeclarationKind::Defaults => None,
            _ => self.resolve_precision(written.precision, ty, at),
        };
        let kept = if let DeclarationKind::BlockMember = form { Storage::Plain } else { storage };
        if written.is_empty() {
            return Qualifiers { storage: kept, precision, flags: Flags::NONE, layout: Layout::default() };
        }
        if let Some(word) = self.stray_keyword(written, form, storage) {
            self.misplaced_qualifier(word, written.span, form, storage);
        }
        if !written.flags.is_empty() && ty != Type::Error {
            let stray = written.flags - self.allowed_flags(form, storage, self.shader.base_type(ty));
            stray.keywords().take(1).for_each(|word| self.misplaced_qualifier(word, written.span, form, storage));
        }
        if written.flags.intersects(Flags::PATCH) && written.flags.intersects(Flags::INTERPOLATION) {
            self.require(&feature::INTERPOLATED_PATCH, written.span);
        }
        if self.check_layout_places(written, form, storage) {
            self.check_format(written, ty);
        }
        Qualifiers { storage: kept, precision, flags: written.flags, layout: written.layout.clone() }
    }

    /// A storage qualifier, or the like, that this form cannot have.
    fn stray_keyword(&self, written: &Written, form: DeclarationKind, storage: Storage) -> Option<&'static str> {
        use StorageWord::*;
        let stray_storage = written.storage.filter(|&word| match form {
            DeclarationKind::Defaults | DeclarationKind::Global => false,
            DeclarationKind::Block => matches!(word, Attribute | Varying | VaryingOut | InOut),
            DeclarationKind::BlockMember => {
                matches!(word, Attribute | Varying) || word.storage(self.stage()) != storage
            }
            DeclarationKind::Parameter => !matches!(word, In | Out | InOut),
            DeclarationKind::Field | DeclarationKind::Local | DeclarationKind::Result => true,
        });
        let takes_const = matches!(
            (form, storage),
            (DeclarationKind::Global | DeclarationKind::Local, _) | (DeclarationKind::Parameter, Storage::In)
        );
        let takes_subroutine =
            matches!((form, storage), (DeclarationKind::Global, Storage::Uniform) | (DeclarationKind::Result, _));
        match written.precision {
            _ if stray_storage.is_some() => stray_storage.map(StorageWord::text),
            _ if written.is_const && !takes_const => Some("const"),
            _ if written.subroutine.is_some() && !takes_subroutine => Some("subroutine"),
            Some(precision) if form == DeclarationKind::Defaults => Some(precision.keyword()),
            _ => None,
        }
    }

    fn allowed_flags(&self, form: DeclarationKind, storage: Storage, base: Type) -> Flags {
        let is_image = matches!(base, Type::Image(Image { class: ImageClass::Storage, .. }));
        let memory = if is_image || matches!(base, Type::Reference(_)) { Flags::MEMORY } else { Flags::NONE };
        let anywhere = Flags::PRECISE | Flags::NONUNIFORM;
        match (form, storage) {
            (DeclarationKind::Defaults, _) => Flags::NONE,
            (DeclarationKind::Field, _) if self.is_bindless() => memory,
            (DeclarationKind::Field, _) => Flags::NONE,
            (DeclarationKind::Result, _) => anywhere,
            (DeclarationKind::Global | DeclarationKind::Local, Storage::Const) => Flags::PRECISE | memory,
            (DeclarationKind::Local | DeclarationKind::Parameter, _) => anywhere | memory,
            (DeclarationKind::Block, Storage::In | Storage::Out) => {
                self.interface_flags(storage) & (Flags::PATCH | Flags::PER_VERTEX)
            }
            (DeclarationKind::BlockMember, Storage::In) => (self.interface_flags(storage) - Flags::NONUNIFORM) | memory,
            (_, Storage::In | Storage::Out | Storage::InOut) => self.interface_flags(storage) | memory,
            (DeclarationKind::Block | DeclarationKind::BlockMember, Storage::Buffer) => Flags::MEMORY | Flags::PRECISE,
            (DeclarationKind::Block | DeclarationKind::BlockMember, Storage::Uniform) if self.is_vulkan() => {
                Flags::READONLY | Flags::NONPRIVATE | Flags::PRECISE | memory
            }
            (DeclarationKind::Block, _) => Flags::NONE,
            (_, Storage::Uniform) if base.is_opaque() => Flags::PRECISE | Flags::NONPRIVATE | memory,
            (_, Storage::Uniform | Storage::Shared) => Flags::PRECISE | memory,
            _ => anywhere | memory,
        }
    }

    /// The flags that an input or output of this stage may have.
    pub(super) fn interface_flags(&self, storage: Storage) -> Flags {
        let varying = (Flags::INTERPOLATION - Flags::PER_VERTEX) | Flags::CENTROID | Flags::SAMPLE;
        let invariant_input = if self.allows(&feature::INVARIANT_INPUTS) { Flags::INVARIANT } else { Flags::NONE };
        let (input, output) = (Flags::PRECISE | Flags::NONUNIFORM, Flags::PRECISE | Flags::INVARIANT);
        match (self.stage(), storage) {
            (Stage::Vertex, Storage::In) => input,
            (Stage::TessEvaluation, Storage::In) => input | varying | invariant_input | Flags::PATCH,
            (Stage::Fragment, Storage::In) => input | varying | invariant_input | Flags::PER_VERTEX,
            (_, Storage::In) => input | varying | invariant_input,
            (Stage::TessControl, _) => output | varying | Flags::PATCH,
            (Stage::Fragment, _) => output,
            _ => output | varying,
        }
    }

    pub(super) fn misplaced_qualifier(&mut self, word: &str, span: Span, form: DeclarationKind, storage: Storage) {
        self.error(code::BAD_QUALIFIER, span, format!("`{word}` does not apply to {}", form.noun(storage)));
    }
}

/// Gives the flag's rank, and whether it repeats or contradicts an earlier one.
fn add_flag(written: &mut Written, flag: Flags) -> (Option<Rank>, bool) {
    let (rank, rivals) = match flag {
        Flags::PRECISE => (Some(Rank::Precise), flag),
        Flags::INVARIANT => (Some(Rank::Invariant), flag),
        _ if flag.intersects(Flags::PER_VERTEX) => (Some(Rank::Interpolation), Flags::INTERPOLATION | Flags::AUXILIARY),
        _ if flag.intersects(Flags::INTERPOLATION) => (Some(Rank::Interpolation), Flags::INTERPOLATION),
        _ if flag.intersects(Flags::AUXILIARY) => (Some(Rank::Auxiliary), Flags::AUXILIARY | Flags::PER_VERTEX),
        _ if flag.intersects(Flags::COHERENCE) => (None, Flags::COHERENCE - flag),
        _ => (None, Flags::NONE),
    };
    let is_repeat = written.flags.intersects(rivals);
    written.flags |= flag;
    (rank, is_repeat)
}
