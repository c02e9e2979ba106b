#version 430
out vec4 color;
void main() {
    float bits = 0.0;
#ifdef UVS
    bits += 8192.0;
#endif
#ifdef NORMALS
    bits += 4096.0;
#endif
#ifdef TANGENTS
    bits += 2048.0;
#endif
#ifdef COLORS
    bits += 1024.0;
#endif
#ifdef ALBEDO
    bits += 512.0;
#endif
#ifdef CUTOUT
    bits += 256.0;
#endif
#ifdef NORMAL_MAP
    bits += 128.0;
#endif
#ifdef HEIGHT_MAP
    bits += 64.0;
#endif
#ifdef LIT
    bits += 32.0;
#endif
#ifdef SHADOWS
    bits += 16.0;
#endif
#ifdef SOFT
    bits += 8.0;
#endif
#ifdef FOG
    bits += 4.0;
#endif
#ifdef EMISSIVE
    bits += 2.0;
#endif
#ifdef DEBUG
    bits += 1.0;
#endif
    color = vec4(bits);
}
