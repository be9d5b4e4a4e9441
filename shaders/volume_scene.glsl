// All that a frame's rays need, apart from textures. It is GLSL and C++ at once, and its members
// lie at the same offsets in a std140 block as in a GLM struct.

const int mode_glow = 0;
const int mode_unlit = 1;
const int mode_lit = 2;
const int mode_maximum = 3;
const int mode_surface = 4;
const int mode_slices = 5;

const int table_size = 256;  // entries of the transfer function
const int tile_side = 8;     // pixels a side of a work group
const int batch = 8;         // samples that a ray fetches at once
const int cut_samples = 4;   // how deep a cut shows its values

struct Scene {
    mat4 world_from_view;
    mat4 texture_from_world;
    vec4 clip;          // texture coordinates p are kept where dot(clip, vec4(p, 1)) >= 0
    vec3 size;          // in voxels
    float stride;       // between samples, in world units
    vec3 grid_scale;    // takes the volume's coordinates to those of the clearance grid
    float cell;         // voxels a side of that grid's cells; 0 skips nothing
    vec3 focus;         // the point of the world in which the slices cross
    float jitter;       // the part of a stride by which a ray may start late
    vec2 centre;        // the pixel that the camera looks at
    vec2 half_size;     // of the picture around it, in pixels
    vec2 window;        // scale and offset that spread the shown values over 0 to 1
    float level;        // of the isosurface; in emission, matter below it is densest where lowest
    float cutoff;       // a ray ends once it transmits no more than this
    float pixel_angle;  // a pixel's side, one unit from the eye
    float backdrop;     // brightness
    float shadow;       // takes the table's opacity to the part of a light that it blocks
    float run_weight;   // the part of a pixel up to which samples share a gradient; above 0
    int mode;
};
