//! Which output of a stage feeds each input of the next.

use std::collections::HashMap;

use super::*;
use crate::language::Api;
use crate::source::Name;

/// An input, and the output that feeds it if there is one.
#[derive(Clone, Copy)]
pub struct Connection<'a> {
    pub output: Option<Global<'a>>,
    pub input: Global<'a>,
}

/// What an input looks for among the outputs.
#[derive(PartialEq, Eq, Hash)]
enum Address {
    Variable(Name),
    Block(Name),
    Location(u32, u32),
}

impl Address {
    fn name(global: Global) -> Address {
        if global.block().is_some() { Address::Block(global.name()) } else { Address::Variable(global.name()) }
    }

    fn location(global: Global) -> Option<Address> {
        global.first_location().map(|(location, component)| Address::Location(location, component))
    }
}

impl Global<'_> {
    /// The location and component by which an input or output is matched, if it has them.
    pub fn first_location(self) -> Option<(u32, u32)> {
        let of =
            |layout: &Layout| Some((layout.get(LayoutKey::Location)?, layout.get(LayoutKey::Component).unwrap_or(0)));
        // OpenGL matches a block by its name unless the block itself has a location.
        let first_member = || self.block().filter(|_| self.shader.language.api == Api::Vulkan)?.members.first();
        of(&self.variable.qualifiers.layout).or_else(|| of(&first_member()?.qualifiers.layout))
    }
}

impl<'a> Connection<'a> {
    /// The inputs that `consumer` declares. One with a location is matched by that, and any other by name.
    pub fn between(producer: &'a Shader, consumer: &'a Shader) -> Vec<Connection<'a>> {
        let mut outputs = HashMap::new();
        for output in Global::stored(producer, Storage::Out) {
            outputs.insert(Address::name(output), output);
            outputs.extend(Address::location(output).map(|location| (location, output)));
        }
        let connect = |input| {
            let address = Address::location(input).unwrap_or_else(|| Address::name(input));
            Connection { output: outputs.get(&address).copied(), input }
        };
        Global::stored(consumer, Storage::In).map(connect).collect()
    }
}

/// Each stage of a linked program that feeds another, with that one.
pub fn neighbours(stages: &[Shader]) -> impl Iterator<Item = (&Shader, &Shader)> {
    stages.iter().enumerate().filter_map(|(index, producer)| {
        let is_fed = |consumer: &&Shader| producer.language.stage.feeds(consumer.language.stage);
        Some((producer, stages[index + 1..].iter().find(is_fed)?))
    })
}
