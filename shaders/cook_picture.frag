#version 450 core

layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform sampler3D volume;
layout(location = 1) uniform bool is_volume;

in vec2 place;

out vec4 color;

void main() { color = is_volume ? texture(volume, vec3(place, 0.5)) : texture(picture, place); }
