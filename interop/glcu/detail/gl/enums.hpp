#pragma once

// The GL constants that glcu uses, in lower case so that no GL header's macros can touch them.

namespace glcu::detail::gl {

using Enum = unsigned;

// Strings
constexpr Enum vendor = 0x1F00;
constexpr Enum renderer = 0x1F01;
constexpr Enum version = 0x1F02;
constexpr Enum extensions = 0x1F03;
constexpr Enum num_extensions = 0x821D;

// Errors and debug output
constexpr Enum invalid_enum = 0x0500;
constexpr Enum invalid_value = 0x0501;
constexpr Enum debug_output = 0x92E0;

// Targets, and the namespaces of labels
constexpr Enum buffer = 0x82E0;
constexpr Enum texture = 0x1702;
constexpr Enum copy_read_buffer = 0x8F36;
constexpr Enum copy_write_buffer = 0x8F37;
constexpr Enum texture_1d = 0x0DE0;
constexpr Enum texture_2d = 0x0DE1;
constexpr Enum texture_3d = 0x806F;
constexpr Enum texture_1d_array = 0x8C18;
constexpr Enum texture_2d_array = 0x8C1A;
constexpr Enum texture_rectangle = 0x84F5;
constexpr Enum texture_cube_map = 0x8513;
constexpr Enum texture_cube_map_positive_x = 0x8515;
constexpr Enum texture_cube_map_array = 0x9009;
constexpr Enum texture_buffer = 0x8C2A;
constexpr Enum texture_2d_multisample = 0x9100;
constexpr Enum texture_2d_multisample_array = 0x9102;
constexpr Enum sampler = 0x82E6;
constexpr Enum renderbuffer = 0x8D41;
constexpr Enum pixel_pack_buffer = 0x88EB;
constexpr Enum pixel_unpack_buffer = 0x88EC;

// Properties of objects
constexpr Enum buffer_size = 0x8764;
constexpr Enum buffer_access_flags = 0x911F;
constexpr Enum buffer_immutable_storage = 0x821F;
constexpr Enum buffer_usage = 0x8765;
constexpr Enum buffer_storage_flags = 0x8220;
constexpr Enum buffer_gpu_address_nv = 0x8F1D;
constexpr Enum texture_immutable_format = 0x912F;
constexpr Enum texture_immutable_levels = 0x82DF;
constexpr Enum texture_view_min_level = 0x82DB;
constexpr Enum texture_view_min_layer = 0x82DD;
constexpr Enum texture_min_lod = 0x813A;
constexpr Enum texture_compare_func = 0x884D;
constexpr Enum never = 0x0200;
constexpr Enum lequal = 0x0203;
constexpr Enum texture_luminance_size = 0x8060;
constexpr Enum texture_intensity_size = 0x8061;
constexpr Enum texture_alpha_type = 0x8C13;
constexpr Enum texture_luminance_type = 0x8C14;
constexpr Enum texture_target = 0x1006;
constexpr Enum texture_width = 0x1000;
constexpr Enum texture_height = 0x1001;
constexpr Enum texture_depth = 0x8071;
constexpr Enum texture_internal_format = 0x1003;
constexpr Enum texture_view_num_levels = 0x82DC;
constexpr Enum texture_base_level = 0x813C;
constexpr Enum texture_red_size = 0x805C;
constexpr Enum texture_green_size = 0x805D;
constexpr Enum texture_blue_size = 0x805E;
constexpr Enum texture_alpha_size = 0x805F;
constexpr Enum texture_red_type = 0x8C10;
constexpr Enum texture_depth_size = 0x884A;
constexpr Enum texture_stencil_size = 0x88F1;
constexpr Enum texture_compressed = 0x86A1;
constexpr Enum texture_samples = 0x9106;
constexpr Enum texture_min_filter = 0x2801;
constexpr Enum texture_mag_filter = 0x2800;
constexpr Enum nearest = 0x2600;
constexpr Enum renderbuffer_width = 0x8D42;
constexpr Enum renderbuffer_height = 0x8D43;
constexpr Enum renderbuffer_internal_format = 0x8D44;
constexpr Enum renderbuffer_samples = 0x8CAB;
constexpr Enum renderbuffer_red_size = 0x8D50;
constexpr Enum renderbuffer_alpha_size = 0x8D53;

// Profiles
constexpr Enum context_profile_mask = 0x9126;
constexpr Enum context_flags = 0x821E;
constexpr int context_core_profile_bit = 1;
constexpr int context_forward_compatible_bit = 1;

// Bindings and pixel-store state
constexpr Enum active_texture = 0x84E0;
constexpr Enum texture0 = 0x84C0;
constexpr Enum max_combined_texture_image_units = 0x8B4D;
constexpr Enum sampler_binding = 0x8919;
constexpr Enum renderbuffer_binding = 0x8CA7;
constexpr Enum pixel_pack_buffer_binding = 0x88ED;
constexpr Enum pixel_unpack_buffer_binding = 0x88EF;
constexpr Enum pack_alignment = 0x0D05;
constexpr Enum pack_row_length = 0x0D02;
constexpr Enum pack_image_height = 0x806C;
constexpr Enum pack_skip_pixels = 0x0D04;
constexpr Enum pack_skip_rows = 0x0D03;
constexpr Enum pack_skip_images = 0x806B;
constexpr Enum pack_swap_bytes = 0x0D00;
constexpr Enum pack_invert_mesa = 0x8758;
constexpr Enum unpack_alignment = 0x0CF5;
constexpr Enum unpack_row_length = 0x0CF2;
constexpr Enum unpack_image_height = 0x806E;
constexpr Enum unpack_skip_pixels = 0x0CF4;
constexpr Enum unpack_skip_rows = 0x0CF3;
constexpr Enum unpack_skip_images = 0x806D;
constexpr Enum unpack_swap_bytes = 0x0CF0;

// Layouts and types of pixels
constexpr Enum red = 0x1903;
constexpr Enum rg = 0x8227;
constexpr Enum rgb = 0x1907;
constexpr Enum rgba = 0x1908;
constexpr Enum srgb_alpha = 0x8C42;
constexpr Enum alpha = 0x1906;
constexpr Enum luminance = 0x1909;
constexpr Enum luminance_alpha = 0x190A;
constexpr Enum intensity = 0x8049;
constexpr Enum alpha_integer = 0x8D97;
constexpr Enum luminance_alpha_integer = 0x8D9D;
constexpr Enum red_integer = 0x8D94;
constexpr Enum rg_integer = 0x8228;
constexpr Enum rgb_integer = 0x8D98;
constexpr Enum rgba_integer = 0x8D99;
constexpr Enum depth_component = 0x1902;
constexpr Enum r8 = 0x8229;
constexpr Enum rgba4 = 0x8056;
constexpr Enum rgb10_a2ui = 0x906F;
constexpr Enum srgb8_alpha8 = 0x8C43;
constexpr Enum type_byte = 0x1400;
constexpr Enum type_unsigned_byte = 0x1401;
constexpr Enum type_short = 0x1402;
constexpr Enum type_unsigned_short = 0x1403;
constexpr Enum type_int = 0x1404;
constexpr Enum type_unsigned_int = 0x1405;
constexpr Enum type_half_float = 0x140B;
constexpr Enum type_float = 0x1406;

// Mapping and ordering
constexpr Enum map_read_bit = 0x0001;
constexpr Enum map_write_bit = 0x0002;
constexpr Enum map_persistent_bit = 0x0040;
constexpr Enum map_coherent_bit = 0x0080;
constexpr Enum stream_read = 0x88E1;
constexpr Enum static_read = 0x88E5;
constexpr Enum dynamic_read = 0x88E9;
constexpr Enum static_copy = 0x88E6;
constexpr Enum dynamic_storage_bit = 0x0100;
constexpr Enum client_storage_bit = 0x0200;
constexpr Enum pixel_buffer_barrier_bit = 0x0080;
constexpr Enum texture_update_barrier_bit = 0x0100;
constexpr Enum buffer_update_barrier_bit = 0x0200;
constexpr Enum client_mapped_buffer_barrier_bit = 0x4000;
constexpr Enum all_barrier_bits = 0xFFFFFFFF;
constexpr Enum sync_gpu_commands_complete = 0x9117;
constexpr Enum sync_flush_commands_bit = 0x0001;
constexpr Enum timeout_expired = 0x911B;
constexpr Enum wait_failed = 0x911D;
constexpr unsigned long long timeout_ignored = ~0ULL;

}  // namespace glcu::detail::gl
