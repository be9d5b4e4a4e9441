#include "cook/host/inputs/sources.hpp"

#include "common/read_file.hpp"
#include "cook/host/inputs/picture_file.hpp"
#include "cook/host/inputs/sound_file.hpp"
#include "readers/command_line.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>

namespace demo::cook {
namespace {

template <class Range>
std::vector<std::byte> bytes_of(const Range& elements) {
    const auto bytes = std::as_bytes(std::span{elements});
    return {bytes.begin(), bytes.end()};
}

Source sound_source(const std::string& name, const Sound& sound) {
    if (sound.truncated) {
        std::cerr << name << ": it seems to be truncated; using the " << sound.length
                  << " samples per track that are there\n";
    }
    Value value{.bytes = bytes_of(sound.samples),
                .size = {static_cast<long long>(sound.length), sound.tracks, 1},
                .rate = sound.rate};
    for (int track = 1; track <= sound.tracks; ++track) {
        value.names.push_back(std::to_string(track));
    }
    if (sound.tracks == 2) value.names = {"left", "right"};
    return {name, {{Kind::channels}}, std::move(value)};
}

Source volume_source(const std::string& name, const volume::Scan& scan) {
    const volume::Voxels voxels = scan.voxels();
    const volume::ValueRange range = choose_contrast(voxels).value_or(volume::Contrast{}).range;
    const std::size_t count = volume::voxel_count(scan.size);
    Value value{std::vector<std::byte>(count * sizeof(float)),
                {scan.size.x, scan.size.y, scan.size.z}};
    for (std::size_t index = 0; index < count; ++index) {
        const float density = range.normalize(voxels[index]);
        std::memcpy(&value.bytes[index * sizeof density], &density, sizeof density);
    }
    const std::array placement{glm::mat4{glm::inverse(world_from_texture(scan))}};
    return {name,
            {{Kind::volume}, "r", StorageKind::texture},
            std::move(value),
            Value{bytes_of(placement)},
            scan.files};
}

/// Whether the file starts like a picture in a format whose signature cannot be chance.
bool starts_like_a_picture(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return false;
    std::string start(4, '\0');
    std::ifstream{file, std::ios::binary}.read(start.data(), std::ssize(start));
    const std::optional<ImageFormat> format = format_of_image(start);
    return format == ImageFormat::png || format == ImageFormat::gif || format == ImageFormat::psd ||
           start.starts_with("\xFF\xD8\xFF\xE0") || start.starts_with("\xFF\xD8\xFF\xE1");
}

Kind kind_of_file(const std::filesystem::path& file) {
    // Formats that cook cannot decode are listed too, so that the error is about pictures or audio.
    constexpr std::string_view pictures[]{".png",  ".apng", ".jpg", ".jpeg", ".jpe",  ".jfif",
                                          ".bmp",  ".dib",  ".tga", ".gif",  ".psd",  ".pbm",
                                          ".pgm",  ".ppm",  ".pnm", ".pam",  ".webp", ".heic",
                                          ".avif", ".jxl",  ".exr", ".svg"};
    constexpr std::string_view sounds[]{".wav",  ".wave", ".bwf", ".rf64", ".w64",  ".aif", ".aiff",
                                        ".aifc", ".au",   ".snd", ".caf",  ".flac", ".ogg", ".oga",
                                        ".opus", ".mp3",  ".m4a", ".aac",  ".wma"};
    const std::string extension = lower_case_extension(file);
    if (std::ranges::count(sounds, extension) > 0) return Kind::channels;
    if (std::ranges::count(pictures, extension) > 0) return Kind::image;
    return extension != ".raw" && starts_like_a_picture(file) ? Kind::image : Kind::volume;
}

}  // namespace

Source load_source(const std::filesystem::path& file, const volume::LoadOptions& volumes) {
    const std::string name = file.string();
    const Kind kind = kind_of_file(file);
    if (kind == Kind::volume) return volume_source(name, volume::load_with_progress(file, volumes));
    Source source = kind == Kind::image ? image_source(name, read_picture(file))
                                        : sound_source(name, read_sound(file));
    source.files = {file};
    return source;
}

Source image_source(std::string name, const Image& image) {
    return {std::move(name),
            {{Kind::image, Scalar::uint8, 4}, "rgba", StorageKind::texture},
            {bytes_of(image.pixels), {image.size.width, image.size.height, 1}}};
}

Value camera_value(const Camera& camera, float aspect) {
    const glm::mat4 view = camera.view();
    const glm::mat4 projection = camera.projection(aspect);
    const std::array matrices{view, projection, glm::inverse(view), glm::inverse(projection)};
    static_assert(sizeof matrices == sizeof(GlcuCamera));
    return {bytes_of(matrices)};
}

}  // namespace demo::cook
