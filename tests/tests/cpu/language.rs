//! The meaning is GLSL's, with and without the optimizer.

macro_rules! tests {
    ($module:ident) => {
        mod $module {
            glasswing::include_shader! {
                mod code,
                header = "shaders/language.glsl",
                api = vulkan,
                opt = $module,
                types = glam,
                functions = [
                    prime, tint, wrapping, undefined_integers, to_integers, undefined_floats, unfused, in_order, unset,
                    cases, either, loops, counted, only_counter, in_sequence, swizzles, same, matrices, row, narrow, halves, third,
                    past_the_end, is_unchanged, code,
                ],
            }
            use glam::{Mat2, ivec2, ivec3, ivec4, vec2, vec3};

            #[test]
            fn tables_are_read() {
                assert_eq!((code::prime(4), code::tint(1)), (11, vec3(3.0, 3.75, 4.5)));
                assert_eq!([code::same(vec3(1.0, 2.0, 3.0)), code::same(vec3(1.0, 2.0, 4.0))], [true, false]);
            }

            #[test]
            fn an_index_out_of_range_names_its_line() {
                let message = crate::panic_message(|| code::prime(-1));
                assert!(message.ends_with("language.glsl:5: the index is -1, but the length is 5"), "{message}");
                assert!(crate::panic_message(|| code::tint(2)).contains("language.glsl:9:"));
                assert!(crate::panic_message(|| code::past_the_end(vec2(1.0, 2.0))).ends_with("the length is 2"));
            }

            #[test]
            fn integers_wrap() {
                assert_eq!(code::wrapping(i32::MIN, -1), ivec4(i32::MAX, i32::MIN, i32::MIN, i32::MIN));
                assert_eq!(code::narrow(200, -4), 112);
            }

            #[test]
            fn what_is_undefined_has_the_result_of_the_manual() {
                assert_eq!(code::undefined_integers(7, 0), ivec4(0, 0, 7, 7));
                assert_eq!(code::undefined_integers(-70, 33), ivec4(-2, -4, -140, -35));
                assert_eq!(code::undefined_integers(i32::MIN, -1), ivec4(i32::MIN, 0, 0, -1));
                assert_eq!([-1e20, f32::NAN].map(code::to_integers), [ivec2(i32::MIN, 0), ivec2(0, 0)]);
                assert_eq!(format!("{:?}", code::undefined_floats(2.5).to_array()), "[2.0, -1.0, -2.5, 2.5]");
                assert_eq!([false, true].map(code::unset), [vec3(0.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0)]);
            }

            #[test]
            fn each_operation_rounds() {
                let x = 1.0 + f32::EPSILON;
                assert_eq!(code::unfused(x, x, -(x * x)), 0.0);
                assert_eq!(code::in_order(0.75, 8_388_608.0), 1.0);
                assert_eq!(code::halves(2048.9), 2048.0);
                assert_eq!(code::third(1 << 40), (1u64 << 40) as f64 / 3.0);
            }

            #[test]
            fn control_flows() {
                assert_eq!([0, -1, 3, 7, 8].map(code::cases), [200_091, 200_091, 112_000, 111_000, -1]);
                assert_eq!(([0, 4].map(code::loops), [true, false].map(code::either)), ([100, 405], [1, 2]));
            }

            #[test]
            fn each_call_starts_with_fresh_globals() {
                assert_eq!([code::counted(), code::counted(), code::only_counter()], [1110, 1110, 11]);
            }

            #[test]
            fn effects_come_in_order() {
                assert_eq!(code::in_sequence(0), ivec3(5, 1, 10));
                assert!(!code::is_unchanged());
                assert_eq!(code::code_2(), 0.0);
                assert_eq!(code::swizzles(0), vec3(9.0, 8.0, 1.5));
            }

            #[test]
            fn matrices_are_columns() {
                let product = code::matrices(Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]), vec3(1.0, 2.0, 3.0));
                assert_eq!(product, [[7.5, 10.0], [14.0, 20.5], [21.0, 30.0]]);
                assert_eq!(code::row(vec2(1.0, 0.5), product), vec3(25.0, 48.5, 72.0));
            }
        }
    };
}

tests!(none);
tests!(full);
