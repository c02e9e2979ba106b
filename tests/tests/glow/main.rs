//! The `glow` and `reload` features, on Mesa. Every `unsafe` call has the context of a live [`Mesa`].

mod drawing;
mod reload;

use glasswing::Module;
use glasswing::glow::{Active, Program};
use glasswing_tests::{Mesa, Pixel};

/// The pixel that `program` draws, once `prepare` has given it its values.
fn shade<M: Module>(mesa: &Mesa, program: &Program<M>, prepare: impl FnOnce(&Active<M>)) -> Pixel {
    prepare(&unsafe { program.activate(&mesa.gl) });
    mesa.render([1, 1], |_| mesa.cover(program.raw()))[0]
}
