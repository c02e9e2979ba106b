//! The functions of textures and images. Their arguments have no side effects, and so may come in any order.

use super::builtin::as_vector;
use super::writer::{Writer, after};
use crate::ir::*;
use crate::language::builtins::{ImageAccess, Lookup};

impl Writer<'_, '_> {
    pub fn lookup(&mut self, lookup: Lookup, arguments: &[ExprId], result: Type) -> Option<String> {
        let Type::Image(image) = self.shader.exprs[arguments[0]].ty else { return None };
        if lookup.contains(Lookup::SPARSE) {
            return None;
        }
        let (texture, coordinates) = (self.expr(arguments[0]), self.operand(arguments[1]));
        let rest = Vec::from_iter(arguments[2..].iter().map(|&argument| self.operand(argument)));
        let mut rest = rest.into_iter();
        if lookup.contains(Lookup::FETCH) {
            let has_level = !matches!(image.dimension, Dimension::Rect | Dimension::Buffer);
            let level = if has_level { rest.next()?.0 } else { "0".into() };
            let (position, offset) = (as_vector(coordinates), rest.next().map_or("[]".into(), as_vector));
            return Some(format!("rt::fetch({texture}.texture, &{position}, &{offset}, {level})"));
        }
        let (count, axes, mut steps) = (coordinates.1.components(), image.dimension.coordinates(), String::new());
        let at = self.bind(&as_vector(coordinates), &mut steps);
        let mut text = format!("rt::Lookup::new(rt::Dimension::{:?}, &{at}[..{axes}])", image.dimension);
        if image.array {
            text += &format!(".layer({at}[{axes}])");
        }
        if image.shadow {
            let index = (axes + u8::from(image.array)).max(2);
            let is_apart = index == 4 || lookup.contains(Lookup::GATHER);
            text += &format!(".reference({})", if is_apart { rest.next()?.0 } else { format!("{at}[{index}]") });
        }
        if lookup.contains(Lookup::PROJ) {
            text += &format!(".project({at}[{}])", count - 1);
        }
        if lookup.contains(Lookup::LOD) {
            text += &format!(".level({})", rest.next()?.0);
        }
        if lookup.contains(Lookup::GRAD) {
            text += &format!(".gradients(&{}, &{})", as_vector(rest.next()?), as_vector(rest.next()?));
        }
        if lookup.contains(Lookup::OFFSET) {
            text += &format!(".offset(&{})", as_vector(rest.next()?));
        }
        let offsets = if lookup.contains(Lookup::OFFSETS) { rest.next() } else { None };
        if lookup.contains(Lookup::CLAMP) {
            text += &format!(".least_level({})", rest.next()?.0);
        }
        let component = if lookup.contains(Lookup::GATHER) { rest.next() } else { None };
        let component = component.map_or("0".into(), |component| component.0);
        // A bias is added to level 0.
        text.extend(rest.next().map(|bias| format!(".level({})", bias.0)));
        text += &match offsets {
            Some((offsets, _)) => format!(".gather_at({texture}, {offsets}, {component})"),
            None if lookup.contains(Lookup::GATHER) => format!(".gather({texture}, {component})"),
            None => format!(".sample({texture}){}", if result.components() == 1 { "[0]" } else { "" }),
        };
        Some(after(steps, text))
    }

    pub fn image_access(&mut self, access: ImageAccess, arguments: &[ExprId], result: Type) -> Option<String> {
        let Type::Image(image) = self.shader.exprs[arguments[0]].ty else { return None };
        let mut operands = Vec::from_iter(arguments.iter().map(|&argument| self.operand(argument))).into_iter();
        let texture = operands.next()?.0 + if image.class == ImageClass::Storage { "" } else { ".texture" };
        Some(match access {
            ImageAccess::TextureSize | ImageAccess::Size => {
                let level = operands.next().map_or("0".into(), |level| level.0);
                let faces = if image.dimension == Dimension::Cube { 6 } else { 1 };
                let size = format!("rt::size({texture}, {level}, {faces})");
                match usize::from(result.components()) {
                    1 => size + "[0]",
                    count => format!("rt::swizzle({size}, {:?})", &[0, 1, 2][..count]),
                }
            }
            ImageAccess::TextureLevels | ImageAccess::TextureSamples | ImageAccess::Samples => {
                format!("rt::levels({texture})")
            }
            ImageAccess::Load | ImageAccess::LoadLod => {
                let position = as_vector(operands.next()?);
                format!("rt::fetch({texture}, &{position}, &[], {})", operands.next().map_or("0".into(), |it| it.0))
            }
            ImageAccess::Store if !image.multisample => {
                format!("rt::store_texel({texture}, &{}, {})", as_vector(operands.next()?), operands.next()?.0)
            }
            _ => return None,
        })
    }
}
