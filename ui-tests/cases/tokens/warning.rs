#![deny(warnings)]

pub const CODE: &str = glasswing::shader! {
    fragment = {
        #version 330
        out float color;
        void main() { float sum; color = sum; }
    },
};

pub const ALLOWED: &str = glasswing::shader! {
    fragment = "#version 330\nout float color; void main() { float sum; color = sum; }",
    allow = [unset_variable],
};

fn main() {}
