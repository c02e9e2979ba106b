//! Def-use information for one function: its statements in the order of the text, and every occurrence of its locals.
//!
//! The passes that reason about liveness sweep these flat lists, and never walk the tree. Control flow is structured,
//! so dominance needs no graph: a statement dominates the later ones of its region, and all that nests in those.

mod visitor;

use super::lanes::LaneMask;
use crate::ir::*;

/// A local or a parameter.
#[derive(Clone, Copy)]
pub struct LocalInfo {
    pub variable: VariableId,
    /// The site of its declaration; 0 for a parameter.
    pub first_site: usize,
    /// The site of its last occurrence.
    pub last_site: usize,
    pub reads: u32,
    /// How often it is written, besides by its initializer.
    pub writes: u32,
    /// The lanes that anything reads.
    pub read_lanes: LaneMask,
    /// The same, less the reads that only feed the variable itself, as in `x = x + 1;`.
    pub needed_lanes: LaneMask,
    /// Whether it must stay as it is: a loop's counter, an `out` parameter, or one with qualifiers that mean something.
    pub is_pinned: bool,
}

/// What an occurrence does with its variable.
#[derive(Clone, Copy, PartialEq)]
pub enum UseKind {
    Declare,
    Read,
    /// The statement is `target = value`.
    Store,
    /// The statement is `target op= value`.
    Update,
    /// A write within a larger expression, which may read too: `i++`, or an `out` argument.
    Modify,
    /// Nothing: it has been removed as dead.
    Removed,
}

/// A declaration, read or write of a local.
#[derive(Clone, Copy)]
pub struct Occurrence {
    /// A position in [`DefUse::locals`].
    pub local: usize,
    pub kind: UseKind,
    pub site: usize,
    /// The site of the local's occurrence before this one.
    pub previous_site: usize,
    /// The node that names the variable; nothing for a declaration.
    pub node: Option<ExprId>,
    /// The first step of the access chain: the member, element or swizzle that is taken of `node`.
    pub part: Option<ExprId>,
    /// The lanes that it touches. Removing dead stores narrows those of a store to the ones that are live after it.
    pub lanes: LaneMask,
    /// Whether a store replaces all that is in those lanes, which `v[i] = x` and `s.member = x` do not.
    pub covers_lanes: bool,
}

impl Occurrence {
    /// Whether it declares the variable, or is `variable = value`.
    pub fn defines_whole(&self) -> bool {
        matches!(self.kind, UseKind::Declare | UseKind::Store) && self.part.is_none()
    }

    /// Whether the variable occurs earlier in the same statement, as it does for the store in `v = v.yx`.
    pub fn follows_use_in_statement(&self) -> bool {
        self.previous_site == self.site
    }
}

/// A program point. Sites are numbered in the order of the text.
#[derive(Clone, Copy)]
pub struct Site {
    pub kind: SiteKind,
    pub body: BodyId,
    /// The position of its statement in `body`.
    pub index: usize,
    pub region: usize,
    /// How many `break` and `continue` statements come before it.
    pub jumps_before: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SiteKind {
    /// The start of the function, where its parameters are declared.
    Entry,
    /// A statement. That of a loop is outside the loop, and stands for its `init`.
    Statement,
    /// The condition and the step of a loop, which are inside it.
    LoopHeader,
}

/// Statements that are entered only at their start: a body, one case of a `switch`, or a loop with its header.
/// Regions are numbered in the order in which they start.
#[derive(Clone, Copy)]
pub struct Region {
    /// The site of the statement that holds it.
    pub owner: usize,
    /// The first site after it.
    pub end: usize,
    /// The innermost region, this one included, that is a whole loop.
    pub innermost_loop: Option<usize>,
}

#[derive(Default)]
pub struct DefUse {
    pub locals: Vec<LocalInfo>,
    /// In the order of their sites. Within a statement, the store comes last.
    pub occurrences: Vec<Occurrence>,
    pub sites: Vec<Site>,
    pub regions: Vec<Region>,
    /// The position of each variable among `locals`. Entries of other functions are stale, and never cleared.
    positions: Vec<u32>,
}

impl DefUse {
    /// The position of `variable` among `locals`.
    #[inline(always)]
    pub fn local(&self, variable: VariableId) -> Option<usize> {
        // Every variable in the code comes here, and at opt-level 0 slices are measurably faster than `Vec::get`.
        let (positions, locals) = (self.positions.as_slice(), self.locals.as_slice());
        if variable.index() >= positions.len() {
            return None;
        }
        let position = positions[variable.index()] as usize;
        if position < locals.len() && locals[position].variable == variable { Some(position) } else { None }
    }

    pub fn region_of(&self, site: usize) -> &Region {
        &self.regions[self.sites[site].region]
    }

    /// The outermost loop around `site` that `local` is declared outside of, and so may carry its value between
    /// iterations.
    pub fn carrying_loop(&self, local: usize, site: usize) -> Option<&Region> {
        let (mut found, mut next) = (None, self.region_of(site).innermost_loop);
        while let Some(region) = next
            && self.regions[region].owner >= self.locals[local].first_site
        {
            found = Some(&self.regions[region]);
            next = self.region_of(self.regions[region].owner).innermost_loop;
        }
        found
    }

    pub fn statement(&self, shader: &Shader, site: usize) -> Stmt {
        shader.bodies[self.sites[site].body][self.sites[site].index]
    }

    /// Changes the statement at `site`.
    pub fn set_statement(&self, shader: &mut Shader, site: usize, kind: StmtKind) {
        shader.bodies[self.sites[site].body][self.sites[site].index].kind = kind;
    }

    /// Leaves an empty block at `site`, so that no position changes.
    pub fn clear_statement(&self, shader: &mut Shader, site: usize) {
        let nothing = StmtKind::Block(shader.bodies.add(Vec::new()));
        self.set_statement(shader, site, nothing);
    }

    /// The operator, target and value of the statement at `site`, if it is an assignment.
    pub fn assignment(&self, shader: &Shader, site: usize) -> Option<(Option<BinaryOp>, ExprId, ExprId)> {
        let StmtKind::Expr(expr) = self.statement(shader, site).kind else { return None };
        if let ExprKind::Assign(op, target, value) = shader.exprs[expr].kind { Some((op, target, value)) } else { None }
    }
}
