//! The vectors and matrices of each library give the same bytes and constants as arrays.

macro_rules! module_with {
    ($name:ident) => {
        glasswing::shader! {
            pub mod $name,
            fragment = r"
                #version 450
                layout(std140) uniform B { vec3 v; mat3 m; mat2x3 tall; bvec2 b; ivec4 i[2]; dmat2 d; };
                const vec3 V = vec3(1, 2, 3);
                const mat3 M = mat3(1, 2, 3, 4, 5, 6, 7, 8, 9);
                const mat2x3 TALL = mat2x3(1, 2, 3, 4, 5, 6);
                const bvec2 BOOLS = bvec2(false, true);
                const ivec4 I[2] = ivec4[](ivec4(1, 2, 3, 4), ivec4(-5));
                const dmat2 D = dmat2(1, 2, 3, 4);
                void main() {}
            ",
            types = $name,
        }

        pub const BLOCK: $name::B =
            $name::B { v: $name::V, m: $name::M, tall: $name::TALL, b: $name::BOOLS, i: $name::I, d: $name::D };

        #[test]
        fn has_the_bytes_of_arrays() {
            assert_eq!(BLOCK.to_bytes(), super::with_arrays::BLOCK.to_bytes());
            assert_eq!($name::B::from_bytes(&BLOCK.to_bytes()), BLOCK);
        }
    };
}

mod with_arrays {
    module_with!(arrays);
}

mod with_glam {
    module_with!(glam);
}

mod with_mint {
    module_with!(mint);
}

#[cfg(feature = "nalgebra")]
mod with_nalgebra {
    module_with!(nalgebra);
}

#[test]
fn columns_are_columns_in_each_library() {
    assert_eq!(with_arrays::BLOCK.tall[1], [4.0, 5.0, 6.0]);
    assert_eq!(with_glam::BLOCK.m.y_axis, glam::vec3(4.0, 5.0, 6.0));
    assert_eq!(with_mint::BLOCK.tall.y, mint::Vector3 { x: 4.0, y: 5.0, z: 6.0 });
    #[cfg(feature = "nalgebra")]
    assert_eq!(with_nalgebra::BLOCK.tall[(2, 1)], 6.0);
}
