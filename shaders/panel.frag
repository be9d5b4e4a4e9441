#version 450

layout(binding = 0) uniform sampler2D font;

in vec2 glyph;
in vec4 tint;

out vec4 color;

void main() { color = tint * texture(font, glyph); }
