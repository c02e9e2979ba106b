#version 330
struct Lamp { float power; bool isOn; };
uniform Palette { bool isLit; vec3 base; mat2 turn; };
uniform Lamp lamps[2];
uniform sampler2D picture;
uniform vec4 dropped;
in float level;
in vec2 unread;
out vec4 color;
void main() {
    color = vec4(turn * base.xy, base.z, texture(picture, vec2(0.5)).a * level);
    for (int index = 0; index < 2; index++) {
        if (isLit && lamps[index].isOn) color.z += lamps[index].power;
    }
    if (false) color += dropped + unread.x;
}
