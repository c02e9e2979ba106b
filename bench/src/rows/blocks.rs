//! Writing a block's bytes, beside a copy of a struct padded by hand, and beside encase and crevice.

use std::hint::black_box;

use anyhow::{Result, ensure};
use crevice::std140::AsStd140;
use glam::{Mat3, Mat4, Vec3, Vec4};
use glasswing::Block;

use crate::Bench;
use crate::clock::time;
use crate::row::{Cost, Goal, Row};

glasswing::shader! {
    mod shader,
    vertex = r"
        #version 330
        struct Light { vec3 at; float range; vec3 color; };
        layout(std140) uniform Object { mat4 model; mat3 normal; vec4 tint; vec3 eye; float time; Light sun; };
        void main() { gl_Position = model * tint; }
    ",
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Padded {
    model: [[f32; 4]; 4],
    normal: [[f32; 4]; 3],
    tint: [f32; 4],
    eye_and_time: [f32; 4],
    sun: [[f32; 4]; 2],
}

#[derive(Clone, Copy, Default, encase::ShaderType)]
struct EncaseLight {
    at: Vec3,
    range: f32,
    color: Vec3,
}

#[derive(Clone, Copy, Default, encase::ShaderType)]
struct EncaseObject {
    model: Mat4,
    normal: Mat3,
    tint: Vec4,
    eye: Vec3,
    time: f32,
    sun: EncaseLight,
}

#[derive(Clone, Copy, AsStd140)]
struct CreviceLight {
    at: mint::Vector3<f32>,
    range: f32,
    color: mint::Vector3<f32>,
}

#[derive(Clone, Copy, AsStd140)]
struct CreviceObject {
    model: mint::ColumnMatrix4<f32>,
    normal: mint::ColumnMatrix3<f32>,
    tint: mint::Vector4<f32>,
    eye: mint::Vector3<f32>,
    time: f32,
    sun: CreviceLight,
}

const SIZE: usize = shader::Object::BYTE_SIZE;
/// The blocks of one frame, each in its own part of a buffer.
const OBJECTS: usize = 1000;
const FRAMES: usize = 2000;

/// The time to write every object in every frame.
fn time_frames<T: Copy>(object: T, write: impl Fn(&T, &mut [u8; SIZE])) -> Cost {
    let (objects, mut buffer) = (vec![object; OBJECTS], vec![[0; SIZE]; OBJECTS]);
    Cost::Time(time(15, || {
        for _ in 0..FRAMES {
            black_box(&objects).iter().zip(black_box(&mut buffer)).for_each(|(object, bytes)| write(object, bytes));
        }
    }))
}

pub fn measure(_: &Bench) -> Result<Vec<Row>> {
    let ours = shader::Object::default();
    let shader::Object { model, normal, tint, eye, time, sun } = ours;
    let sun = CreviceLight { at: sun.at.into(), range: sun.range, color: sun.color.into() };
    let crevice =
        CreviceObject { model: model.into(), normal: normal.into(), tint: tint.into(), eye: eye.into(), time, sun };
    let encase_size = <EncaseObject as encase::ShaderType>::min_size().get() as usize;
    ensure!([size_of::<Padded>(), encase_size, CreviceObject::std140_size_static()] == [SIZE; 3], "the sizes differ");

    let ours = time_frames(ours, |object, bytes| object.write_bytes(bytes));
    let padded = time_frames(bytemuck::Zeroable::zeroed(), |object: &Padded, bytes| {
        bytes.copy_from_slice(bytemuck::bytes_of(object));
    });
    let encase = time_frames(EncaseObject::default(), |object, bytes| {
        encase::UniformBuffer::new(bytes).write(object).expect("the size has been checked");
    });
    let crevice = time_frames(crevice, |object, bytes| bytes.copy_from_slice(object.as_std140().as_bytes()));
    let what = format!("Write {} million blocks of {SIZE} bytes", OBJECTS * FRAMES / 1_000_000);
    let peers = [("a struct padded by hand", padded, 1.1), ("encase", encase, 1.0), ("crevice", crevice, 1.0)];
    Ok(peers.map(|(peer, theirs, goal)| Row::new(&what, ours, peer, theirs, Goal::Within(goal))).into())
}
