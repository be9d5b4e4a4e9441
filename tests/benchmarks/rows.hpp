#pragma once

// Each of these adds one family of rows.

namespace bench {

void add_array_views_row();
void add_compile_row();
void add_cook_rows();
void add_fill_rows();
void add_filter_rows();
void add_hand_off_rows();
void add_pack_rows();
void add_layout_rows();
void add_particle_rows();
void add_ray_rows();
void add_swap_chain_rows();
void add_splat_rows();
void add_transfer_rows();
void add_viewer_rows();

}  // namespace bench
