const CODE: &str = glasswing::shader! {
    fragment = r#"
        #version 330
        out vec4 color;
        void main() { color = vec4(1.0) * / 2.0; }
    "#,
};

fn main() {
    println!("{}", CODE.len());
}
