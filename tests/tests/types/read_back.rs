//! A shader reads each field that Rust wrote, and writes it under another layout for Rust to read.

use glasswing::{Block, RuntimeArray, shader};
use glasswing_core::Stage;
use glasswing_tests::Mesa;

shader! {
    mod copy,
    compute = r"
        #version 450
        #extension GL_ARB_gpu_shader_int64 : require
        layout(local_size_x = 1) in;

        struct Inner { vec3 at; bool on; mat2 turn; };
        struct All {
            float f; vec2 v2; vec3 v3; int i; uvec3 u3; bvec2 b2;
            mat3 m3; mat2x4 m24; mat4x3 m43[2];
            double d; dvec3 d3; dmat3x2 dm; int64_t l; u64vec2 l2;
            float grid[2][3]; Inner inner; Inner inners[2][2];
        };

        uniform Shared { All all_of; } from_shared;
        layout(std140, row_major) uniform Placed {
            layout(offset = 20) float late;
            layout(align = 64) vec2 aligned;
            mat2x3 by_rows;
            layout(column_major) mat2x3 by_columns;
            All rows;
        };
        layout(std140) uniform Each { vec3 part; } each[2];
        layout(std430, binding = 0) buffer Result {
            All copies[2];
            float late_copy; vec2 aligned_copy; mat2x3 matrices[2]; vec3 parts[2];
        };
        layout(std430, binding = 1) buffer Growing { uint count; Inner items[]; };

        void main() {
            copies[0] = from_shared.all_of;
            copies[1] = rows;
            late_copy = late;
            aligned_copy = aligned;
            matrices = mat2x3[](by_rows, by_columns);
            parts = vec3[](each[0].part, each[1].part);
            count = items.length();
            Inner first = items[0];
            items[0] = items[count - 1];
            items[count - 1] = first;
        }
    ",
}

/// Gives numbers that are all different.
struct Counter(u16);

impl Counter {
    fn next<T: From<u16>>(&mut self) -> T {
        self.0 += 1;
        self.0.into()
    }

    fn vector<T: From<u16>, const N: usize>(&mut self) -> [T; N] {
        std::array::from_fn(|_| self.next())
    }

    fn matrix<T: From<u16>, const R: usize, const C: usize>(&mut self) -> [[T; R]; C] {
        std::array::from_fn(|_| self.vector())
    }

    fn inner(&mut self) -> copy::Inner {
        copy::Inner { at: self.vector(), on: self.0.is_multiple_of(2), turn: self.matrix() }
    }

    fn all(&mut self) -> copy::All {
        copy::All {
            f: self.next(),
            v2: self.vector(),
            v3: self.vector(),
            i: -self.next::<i32>(),
            u3: self.vector(),
            b2: [false, true],
            m3: self.matrix(),
            m24: self.matrix(),
            m43: [self.matrix(), self.matrix()],
            d: self.next::<f64>() / 3.0,
            d3: self.vector(),
            dm: self.matrix(),
            l: -self.next::<i64>() << 40,
            l2: [u64::MAX, self.next()],
            grid: self.matrix(),
            inner: self.inner(),
            inners: [[self.inner(), self.inner()], [self.inner(), self.inner()]],
        }
    }
}

#[test]
#[ignore = "needs Mesa"]
fn the_shader_sees_every_field() {
    use glow::HasContext;

    let mut n = Counter(0);
    let shared = copy::Shared { all_of: n.all() };
    let placed = copy::Placed {
        late: n.next(),
        aligned: n.vector(),
        by_rows: n.matrix(),
        by_columns: n.matrix(),
        rows: n.all(),
    };
    let each = [copy::Each { part: n.vector() }, copy::Each { part: n.vector() }];
    let items = [n.inner(), n.inner(), n.inner()];

    let mesa = Mesa::desktop();
    let program = mesa.link(&[(Stage::Compute, copy::COMPUTE)]).unwrap();
    let uniforms: [(&str, &[u8]); 4] = [
        ("Shared", &shared.to_bytes()),
        ("Placed", &placed.to_bytes()),
        ("Each[0]", &each[0].to_bytes()),
        ("Each[1]", &each[1].to_bytes()),
    ];
    for (binding, (name, bytes)) in (0..).zip(uniforms) {
        unsafe {
            mesa.gl.uniform_block_binding(program, mesa.gl.get_uniform_block_index(program, name).unwrap(), binding)
        };
        mesa.bind(glow::UNIFORM_BUFFER, binding, bytes);
    }
    let growing = copy::Growing::default().to_vec(&items);
    let buffers = mesa.compute(program, &[&copy::Result::default().to_bytes(), &growing], [1, 1, 1]);

    let expected = copy::Result {
        copies: [shared.all_of, placed.rows],
        late_copy: placed.late,
        aligned_copy: placed.aligned,
        matrices: [placed.by_rows, placed.by_columns],
        parts: each.map(|it| it.part),
    };
    assert_eq!(copy::Result::from_bytes(&buffers[0]), expected);
    assert_eq!(copy::Growing::from_bytes(&buffers[1]).count, 3);
    let swapped: Vec<_> = copy::Growing::read_elements(&buffers[1][copy::Growing::BYTE_SIZE..]).collect();
    assert_eq!(swapped, [items[2], items[1], items[0]]);
}

// Copying from one layout to another would hide a fault that reading and writing share, such as a transposed matrix.
shader! {
    mod probe,
    compute = r"
        #version 450
        layout(local_size_x = 1) in;
        layout(std140, binding = 1) buffer In { layout(row_major) mat2x3 rows; mat2x3 columns; float grid[2][3]; bool on; };
        layout(std430, binding = 0) buffer Out { float seen[]; };
        void main() { seen[0] = rows[1][0]; seen[1] = columns[1][0]; seen[2] = grid[1][0]; seen[3] = on ? 1.0 : 0.0; }
    ",
}

#[test]
#[ignore = "needs Mesa"]
fn indices_mean_the_same_in_both_languages() {
    let numbers = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]];
    let input = probe::In { rows: numbers, columns: numbers, grid: numbers, on: true };
    let mesa = Mesa::desktop();
    let program = mesa.link(&[(Stage::Compute, probe::COMPUTE)]).unwrap();
    let buffers = mesa.compute(program, &[&[0; 16], &input.to_bytes()], [1, 1, 1]);
    assert_eq!(crate::floats(&buffers[0]), [4.0, 4.0, 4.0, 1.0]);
}
