#include "cook/host/inputs/wav.hpp"

#include "common/errors.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

namespace demo::cook {
namespace {

constexpr std::size_t file_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

enum class Coding : std::uint64_t { integer = 1, floating = 3, extensible = 0xFFFE };

std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (int shift = 0; const char byte : bytes) {
        value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
        shift += 8;
    }
    return value;
}

std::optional<std::string_view> find_chunk(std::string_view file, std::string_view name) {
    for (std::size_t at = file_header_bytes; at + chunk_header_bytes <= file.size();) {
        const std::size_t size = little_endian(file.substr(at + 4, 4));
        if (file.substr(at, 4) == name) return file.substr(at + chunk_header_bytes, size);
        at += chunk_header_bytes + size + (size % 2);
    }
    return std::nullopt;
}

float decode_sample(std::string_view bytes, Coding coding) {
    const std::uint64_t bits = little_endian(bytes);
    if (coding == Coding::floating) {
        const float value = bytes.size() == sizeof(float)
                                ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                : static_cast<float>(std::bit_cast<double>(bits));
        return std::isfinite(value) ? value : 0.0F;
    }
    // In WAV files, 8-bit samples are unsigned and all wider ones are signed.
    if (bytes.size() == 1) return (static_cast<float>(bits) - 128.0F) / 128.0F;
    const auto widened = static_cast<std::int64_t>(bits << (64 - (8 * bytes.size())));
    return std::ldexp(static_cast<float>(widened), -63);
}

}  // namespace

Sound decode_wav(std::string_view bytes, const std::string& name) {
    const auto require = [&name](bool condition, const std::string& cause) {
        if (!condition) throw BadInput{name + " " + cause};
    };
    require(bytes.starts_with("RIFF") && bytes.size() >= file_header_bytes &&
                bytes.substr(8, 4) == "WAVE",
            "is not a WAV file");
    const std::string_view format = find_chunk(bytes, "fmt ").value_or("");
    require(format.size() >= 16, "is damaged: it does not say what its samples are");
    const auto field = [format](std::size_t at, std::size_t size) {
        return little_endian(format.substr(at, size));
    };

    Coding coding{field(0, 2)};
    if (coding == Coding::extensible && format.size() >= 26) coding = Coding{field(24, 2)};
    const std::size_t width = (field(14, 2) + 7) / 8;
    require((coding == Coding::integer && width >= 1 && width <= 4) ||
                (coding == Coding::floating && (width == 4 || width == 8)),
            "is compressed, or has an unusual sample size; save it as PCM or as floats");
    const std::size_t tracks = field(2, 2);
    require(tracks > 0 && field(4, 4) > 0, "is damaged: it has no channels, or no sample rate");

    const std::string_view data = find_chunk(bytes, "data").value_or("");
    Sound sound{.tracks = static_cast<int>(tracks),
                .length = data.size() / (tracks * width),
                .rate = static_cast<float>(field(4, 4))};
    require(sound.length > 0, "has no samples");
    sound.samples.reserve(sound.length * tracks);
    for (std::size_t track = 0; track < tracks; ++track) {
        for (std::size_t i = 0; i < sound.length; ++i) {
            sound.samples.push_back(
                decode_sample(data.substr(((i * tracks) + track) * width, width), coding));
        }
    }
    return sound;
}

}  // namespace demo::cook
