float luma(vec3 color) {
    return dot(colour, vec3(0.3, 0.6, 0.1));
}
