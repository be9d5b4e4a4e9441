#version 450

#include "probe.glsl"

void main() { drawn = serial; }
