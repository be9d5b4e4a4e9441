#version 450

#include "probe.glsl"

layout(local_size_x = 1) in;

void main() { dispatched = serial; }
