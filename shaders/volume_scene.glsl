// The parameters of a frame. This file compiles as both GLSL and C++, and the members have the same
// offsets in a std140 block as in a GLM struct.

const int mode_glow = 0;
const int mode_unlit = 1;
const int mode_lit = 2;
const int mode_maximum = 3;
const int mode_surface = 4;
const int mode_slices = 5;

const int table_size = 256;  // entries of the transfer function
const int tile_side = 8;     // the side of a work group, in pixels
const int batch = 8;         // samples that a ray fetches at once
const int cut_samples = 4;   // the depth, in samples, to which a cut is shaded by its values

struct Scene {
    mat4 world_from_view;
    mat4 texture_from_world;
    vec4 clip;          // texture coordinates p are kept where dot(clip, vec4(p, 1)) >= 0
    vec3 size;          // in voxels
    float stride;       // the distance between samples, in world units
    vec3 grid_scale;    // converts the volume's texture coordinates to the clearance grid's
    float cell;         // the side of that grid's cells, in voxels; 0 disables skipping
    vec3 focus;         // the point where the slices cross, in world space
    float jitter;       // the largest random start offset of a ray, in strides
    vec2 centre;        // the pixel that the camera looks at
    vec2 half_size;     // half the size of the picture around that pixel
    vec2 window;        // scale and offset that spread the shown values over 0 to 1
    float level;        // the isovalue; in emission, gradients below this value are flipped
    float cutoff;       // a ray ends when its transmittance falls to this
    float pixel_angle;  // the side of a pixel at a distance of 1
    float backdrop;     // the brightness of the background
    float shadow;       // scales the table's opacity to the fraction of light that it blocks
    float run_weight;   // samples share a gradient up to this contribution to the pixel; above 0
    vec3 pan;           // the point at the middle of the slices, in world space
    int mode;
};
