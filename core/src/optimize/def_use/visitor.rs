//! The walk of a function that fills in its [`DefUse`].

use super::{DefUse, LocalInfo, Occurrence, Region, Site, SiteKind, UseKind};
use crate::ir::*;
use crate::language::builtins::Effect;
use crate::optimize::effects::EffectTable;
use crate::optimize::lanes;

/// Few functions have more locals or statements than this.
const USUAL_COUNT: usize = 128;

impl DefUse {
    /// Analyzes `function`, and gives each of its locals an alias class in `effects`.
    pub fn rebuild(&mut self, shader: &Shader, function: FunctionId, body: BodyId, effects: &mut EffectTable) {
        self.locals.clear();
        self.occurrences.clear();
        self.sites.clear();
        self.regions.clear();
        // Room for most functions, which saves growing each list many times.
        self.locals.reserve(shader.variables.count().min(USUAL_COUNT));
        self.sites.reserve(shader.exprs.count().min(USUAL_COUNT));
        self.occurrences.reserve(shader.exprs.count().min(4 * USUAL_COUNT));
        self.positions.resize(shader.variables.count(), 0);
        self.regions.push(Region { owner: 0, end: 0, innermost_loop: None });
        let mut visitor = DefUseVisitor { shader, def_use: self, region: 0, jumps: 0, assigned: None };
        visitor.add_site(SiteKind::Entry, body, 0);
        for &parameter in &shader.functions[function].parameters {
            visitor.add_local(parameter);
        }
        visitor.statements(body);
        visitor.close_region(0);
        // Numbering only the locals that change makes it less likely that two share a class.
        let mut numbers = 0..;
        for local in &self.locals {
            effects.classify(local.variable, if local.writes > 0 { numbers.next() } else { None });
        }
    }
}

struct DefUseVisitor<'a> {
    shader: &'a Shader,
    def_use: &'a mut DefUse,
    region: usize,
    jumps: u32,
    /// The variable that the current statement assigns to, until the statement proves to have another effect.
    assigned: Option<VariableId>,
}

impl DefUseVisitor<'_> {
    /// Begins a region within the current one, and returns the one to go back to.
    fn open_region(&mut self, owner: usize) -> usize {
        let regions = &mut self.def_use.regions;
        regions.push(Region { owner, end: 0, innermost_loop: regions[self.region].innermost_loop });
        std::mem::replace(&mut self.region, regions.len() - 1)
    }

    fn close_region(&mut self, outer: usize) {
        self.def_use.regions[self.region].end = self.def_use.sites.len();
        self.region = outer;
    }

    fn add_site(&mut self, kind: SiteKind, body: BodyId, index: usize) -> usize {
        self.def_use.sites.push(Site { kind, body, index, region: self.region, jumps_before: self.jumps });
        self.def_use.sites.len() - 1
    }

    fn add_local(&mut self, variable: VariableId) -> usize {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[variable];
        let is_pinned = matches!(qualifiers.storage, Storage::Out | Storage::InOut)
            || !(qualifiers.flags - Flags::CONST_PARAMETER).is_empty()
            || ty.is_opaque();
        let (position, site) = (self.def_use.locals.len(), self.def_use.sites.len() - 1);
        self.def_use.locals.push(LocalInfo {
            variable,
            first_site: site,
            last_site: site,
            reads: 0,
            writes: 0,
            read_lanes: 0,
            needed_lanes: 0,
            is_pinned,
        });
        self.def_use.positions[variable.index()] = position as u32;
        position
    }

    fn nested_body(&mut self, owner: usize, body: BodyId) {
        let outer = self.open_region(owner);
        self.statements(body);
        self.close_region(outer);
    }

    fn statements(&mut self, body: BodyId) {
        for (index, stmt) in self.shader.bodies[body].iter().enumerate() {
            // Control can enter at a label, so nothing ahead of it in the `switch` dominates what follows.
            if let StmtKind::Case(_) = stmt.kind {
                let owner = self.def_use.regions[self.region].owner;
                self.close_region(self.def_use.sites[owner].region);
                self.open_region(owner);
            }
            let site = self.add_site(SiteKind::Statement, body, index);
            self.statement(site, &stmt.kind);
        }
    }

    fn statement(&mut self, site: usize, kind: &StmtKind) {
        match *kind {
            StmtKind::Expr(expr) if let ExprKind::Assign(op, target, value) = self.shader.exprs[expr].kind => {
                let root = self.shader.root_variable(target);
                self.assigned = root;
                self.expr(value);
                self.access_chain(target, if op.is_some() { UseKind::Update } else { UseKind::Store });
                // With another effect the statement has to stay, and so the value that it reads is needed.
                let has_other_effect = self.assigned.take().is_none();
                if has_other_effect && let Some(local) = root.and_then(|root| self.def_use.local(root)) {
                    self.def_use.locals[local].needed_lanes = self.def_use.locals[local].read_lanes;
                }
            }
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) | StmtKind::Case(Some(expr)) => self.expr(expr),
            StmtKind::Declare(variable) => _ = self.declare(variable),
            StmtKind::Block(body) => self.nested_body(site, body),
            StmtKind::If { condition, then, otherwise, .. } => {
                self.expr(condition);
                self.nested_body(site, then);
                self.nested_body(site, otherwise);
            }
            StmtKind::Switch { selector, body, .. } => {
                self.expr(selector);
                self.nested_body(site, body);
            }
            StmtKind::Loop(looped) => self.loop_statement(site, looped),
            StmtKind::Break | StmtKind::Continue => self.jumps += 1,
            _ => {}
        }
    }

    fn declare(&mut self, variable: VariableId) -> usize {
        let Variable { ty, initializer, .. } = self.shader.variables[variable];
        if let Some(value) = initializer {
            self.expr(value);
        }
        let (local, site) = (self.add_local(variable), self.def_use.sites.len() - 1);
        self.def_use.occurrences.push(Occurrence {
            local,
            kind: UseKind::Declare,
            site,
            previous_site: 0,
            node: None,
            part: None,
            lanes: lanes::all(ty),
            covers_lanes: true,
        });
        local
    }

    fn loop_statement(&mut self, site: usize, looped: Loop) {
        for stmt in &self.shader.bodies[looped.init] {
            match stmt.kind {
                // It has no site of its own to rewrite, and ES 1.00 wants the header to keep its form.
                StmtKind::Declare(variable) => {
                    let local = self.declare(variable);
                    self.def_use.locals[local].is_pinned = true;
                }
                StmtKind::Expr(expr) => self.expr(expr),
                _ => {}
            }
        }
        let outer = self.open_region(site);
        self.def_use.regions[self.region].innermost_loop = Some(self.region);
        let Site { body, index, .. } = self.def_use.sites[site];
        let header = self.add_site(SiteKind::LoopHeader, body, index);
        for expr in [looped.condition, looped.step].into_iter().flatten() {
            self.expr(expr);
        }
        self.nested_body(header, looped.body);
        self.close_region(outer);
    }

    fn expr(&mut self, expr: ExprId) {
        let shader = self.shader;
        match shader.exprs[expr].kind {
            ExprKind::Constant(_) => {}
            ExprKind::Variable(_) | ExprKind::Swizzle(..) | ExprKind::Member(..) | ExprKind::Index(..) => {
                self.access_chain(expr, UseKind::Read)
            }
            // The commonest operation, which has no effect and writes no operand.
            ExprKind::Binary(_, a, b) => {
                self.expr(a);
                self.expr(b);
            }
            ref kind => {
                match *kind {
                    ExprKind::Builtin(builtin, _) if matches!(builtin.effect(), Effect::Pure | Effect::Derivative) => {}
                    ExprKind::Builtin(..) | ExprKind::Call(..) | ExprKind::CallSubroutine(_) => self.assigned = None,
                    _ => {}
                }
                let operands = kind.operands();
                for index in 0..operands.count() {
                    let operand = operands.get(index, shader);
                    if shader.writes_operand(kind, index) {
                        self.access_chain(operand, UseKind::Modify);
                    } else {
                        self.expr(operand);
                    }
                }
            }
        }
    }

    /// Records the variable at the root of `whole`, and visits the indices on the way to it.
    fn access_chain(&mut self, whole: ExprId, mut kind: UseKind) {
        let (shader, mut node, mut part) = (self.shader, whole, None);
        if let UseKind::Modify = kind {
            self.assigned = None;
        }
        let variable = loop {
            let base = match shader.exprs[node].kind {
                ExprKind::Variable(variable) => break variable,
                ExprKind::Index(base, index) => {
                    self.expr(index);
                    base
                }
                ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => base,
                _ => return self.expr(node),
            };
            // An access through a buffer reference goes to memory, and only reads the reference.
            if let Type::Reference(_) = shader.exprs[base].ty {
                (kind, self.assigned) = (UseKind::Read, None);
            }
            (part, node) = (Some(node), base);
        };
        let Some(local) = self.def_use.local(variable) else { return };
        let (lanes, covers_lanes) = match (part, shader.exprs[node].ty) {
            (Some(part), Type::Vector(..)) if let ExprKind::Swizzle(_, swizzle) = &shader.exprs[part].kind => {
                (lanes::of_swizzle(swizzle), part == whole)
            }
            (_, ty) => (lanes::all(ty), part.is_none()),
        };
        let site = self.def_use.sites.len() - 1;
        let info = &mut self.def_use.locals[local];
        let previous_site = std::mem::replace(&mut info.last_site, site);
        self.def_use.occurrences.push(Occurrence {
            local,
            kind,
            site,
            previous_site,
            node: Some(node),
            part,
            lanes,
            covers_lanes,
        });
        if !matches!(kind, UseKind::Read) {
            info.writes += 1;
        }
        if !matches!(kind, UseKind::Store) {
            info.reads += 1;
            info.read_lanes |= lanes;
            if self.assigned != Some(variable) {
                info.needed_lanes |= lanes;
            }
        }
    }
}
