#include "cook/host/inputs/sources.hpp"

#include "common/read_file.hpp"
#include "cook/host/inputs/wav.hpp"
#include "readers/command_line.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cctype>
#include <cstring>

namespace demo::cook {
namespace {

template <class Range>
std::vector<std::byte> bytes_of(const Range& elements) {
    const auto bytes = std::as_bytes(std::span{elements});
    return {bytes.begin(), bytes.end()};
}

Source sound_source(const std::string& name, const Sound& sound) {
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
            Value{bytes_of(placement)}};
}

}  // namespace

Source load_source(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 9> image_extensions{
        ".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif", ".ppm", ".pgm", ".psd"};
    const std::string name = file.string();
    std::string extension = file.extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    if (extension == ".wav") return sound_source(name, decode_wav(read_file(file), name));
    if (std::ranges::count(image_extensions, extension) > 0)
        return image_source(name, read_image(file));
    return volume_source(name, volume::load_with_progress(file, {}));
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
