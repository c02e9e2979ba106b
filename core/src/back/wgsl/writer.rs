//! The writer's state. Drafts are spaced as a person would write them, and hold `$7` for the name of symbol 7.

use std::collections::HashMap;
use std::fmt::Write;

use glasswing_reflect::vocabulary::WgpuFeature;

use crate::back::decimal;
use crate::context::Context;
use crate::ir::*;
use crate::options::Style;
use crate::source::Span;

/// Something that has a name in a scope.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Variable(VariableId),
    Function(FunctionId),
    Struct(StructId),
    /// The struct of the stage's outputs.
    OutputStruct,
    /// The variable that holds them.
    Outputs,
    /// The result of one try at a compare-and-swap.
    Attempt,
}

/// The text of one declaration at module scope.
pub struct Draft {
    pub symbol: Symbol,
    pub text: String,
}

pub struct Writer<'a, 'o> {
    pub context: &'a mut Context<'o>,
    pub shader: &'a Shader,
    pub is_minified: bool,
    pub out: String,
    /// The construct that is being written, for errors.
    pub span: Span,
    /// The symbols that have been named and are not declared yet.
    pub pending: Vec<Symbol>,
    /// By the number of a symbol: whether anything has named it.
    pub is_named: Vec<bool>,
    /// By variable: whether anything writes it.
    pub is_written: Vec<bool>,
    /// The names of the members of each struct that has been named.
    pub members: HashMap<StructId, Vec<String>>,
    /// The stage's outputs, each with its name in their struct.
    pub outputs: Vec<(VariableId, String)>,
    /// Whether only the entry point writes them, so that their variable is one of its locals.
    pub outputs_are_local: bool,
    /// The group and binding of each resource that has been declared, with the least size of a block.
    pub bindings: HashMap<(u32, u32), u32>,
    /// Whether the next call on an image is a whole statement.
    pub is_result_unused: bool,
    pub features: Vec<WgpuFeature>,
    /// The `enable` directives and the like, in the order of first need.
    directives: Vec<&'static str>,
    /// The function that is being written, and how many blocks and expressions are open in it.
    pub function: Option<FunctionId>,
    pub result: Type,
    pub open_blocks: usize,
    pub open_exprs: usize,
    pub is_in_loop: bool,
    /// Whether some invocations may not reach what is being written.
    pub may_diverge: bool,
}

impl<'a, 'o> Writer<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, shader: &'a Shader) -> Self {
        let symbols = shader.variables.count() + shader.functions.count() + shader.structs.count() + 3;
        Writer {
            is_minified: context.options.style == Style::Minified,
            context,
            shader,
            out: String::with_capacity(1024),
            span: shader.place_of_main(),
            pending: Vec::new(),
            is_named: vec![false; symbols],
            is_written: shader.written_variables(&shader.defined_functions()),
            members: HashMap::new(),
            outputs: Vec::new(),
            outputs_are_local: false,
            bindings: HashMap::new(),
            is_result_unused: false,
            result: Type::Void,
            features: Vec::new(),
            directives: Vec::new(),
            function: None,
            open_blocks: 0,
            open_exprs: 0,
            is_in_loop: false,
            may_diverge: false,
        }
    }

    pub fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub fn put_number(&mut self, number: impl std::fmt::Display) {
        _ = write!(self.out, "{number}");
    }

    pub fn put_digits(&mut self, value: u64) {
        decimal::for_each_digit(value, &mut |digit| self.out.push(digit.into()));
    }

    /// Writes the name of `symbol`, and sees to its declaration.
    pub fn name(&mut self, symbol: Symbol) {
        let number = self.number(symbol);
        if !std::mem::replace(&mut self.is_named[number], true) && !self.is_local(symbol) {
            self.pending.push(symbol);
        }
        self.out.push('$');
        self.put_digits(number as u64);
    }

    /// Whether it is declared within a function. The inputs are the entry point's parameters.
    pub fn is_local(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Variable(id) => {
                let variable = &self.shader.variables[id];
                matches!(variable.origin, Origin::Local | Origin::Parameter)
                    || variable.qualifiers.storage == Storage::In
            }
            Symbol::Attempt => true,
            Symbol::Outputs => self.outputs_are_local,
            Symbol::Function(_) | Symbol::Struct(_) | Symbol::OutputStruct => false,
        }
    }

    pub fn number(&self, symbol: Symbol) -> usize {
        let (variables, functions) = (self.shader.variables.count(), self.shader.functions.count());
        match symbol {
            Symbol::OutputStruct => 0,
            Symbol::Outputs => 1,
            Symbol::Attempt => 2,
            Symbol::Variable(id) => 3 + id.index(),
            Symbol::Function(id) => 3 + variables + id.index(),
            Symbol::Struct(id) => 3 + variables + functions + id.index(),
        }
    }

    /// The symbol that has `number`.
    pub fn symbol(&self, number: usize) -> Symbol {
        let (variables, functions) = (self.shader.variables.count(), self.shader.functions.count());
        match number.checked_sub(3) {
            None => [Symbol::OutputStruct, Symbol::Outputs, Symbol::Attempt][number],
            Some(index) if index < variables => Symbol::Variable(VariableId::new(index)),
            Some(index) if index < variables + functions => Symbol::Function(FunctionId::new(index - variables)),
            Some(index) => Symbol::Struct(StructId::new(index - variables - functions)),
        }
    }

    /// Where a declaration goes. WGSL takes any order, so this is for readers: types, variables, functions, entry point.
    pub fn position(&self, symbol: Symbol) -> (u8, u32, usize) {
        let (group, span) = match symbol {
            Symbol::Struct(id) => (0, self.shader.structs[id].span),
            Symbol::OutputStruct => (1, self.shader.span),
            Symbol::Variable(id) => (2, self.shader.variables[id].span),
            Symbol::Outputs | Symbol::Attempt => (3, self.shader.span),
            Symbol::Function(id) => (4 + u8::from(Some(id) == self.shader.main), self.shader.functions[id].span),
        };
        (group, span.first, self.number(symbol))
    }

    /// Takes what has been written as the declaration of `symbol`.
    pub fn finish(&mut self, symbol: Symbol) -> Draft {
        let draft = Draft { symbol, text: self.out.clone() };
        // The next draft gets the room that this one has grown.
        self.out.clear();
        draft
    }

    pub fn require(&mut self, feature: WgpuFeature) {
        if self.features.contains(&feature) {
            return;
        }
        self.features.push(feature);
        self.add_directive(match feature {
            WgpuFeature::ShaderF16 => "enable f16;\n",
            WgpuFeature::ShaderF64 => "enable wgpu_f64;\n",
            WgpuFeature::ShaderI16 => "enable wgpu_int16;\n",
            WgpuFeature::ClipDistances => "enable clip_distances;\n",
            WgpuFeature::DualSourceBlending => "enable dual_source_blending;\n",
            WgpuFeature::PrimitiveIndex => "enable primitive_index;\n",
            WgpuFeature::ShaderDrawIndex => "enable draw_index;\n",
            WgpuFeature::ShaderPerVertex => "enable wgpu_per_vertex;\n",
            _ => "",
        });
    }

    pub fn add_directive(&mut self, directive: &'static str) {
        if !self.directives.contains(&directive) {
            self.directives.push(directive);
        }
    }

    pub fn directives(&self) -> String {
        self.directives.concat()
    }

    /// GLSL leaves a derivative undefined only if the invocations do diverge. WGSL refuses one wherever they might.
    pub fn take_derivative(&mut self) {
        if self.may_diverge {
            self.add_directive("diagnostic(off, derivative_uniformity);\n");
        }
    }

    /// Reports that wgpu has no `what`.
    #[cold]
    pub fn refuse(&mut self, what: &str) {
        self.context.refuse_for_wgpu(self.span, what);
    }
}
