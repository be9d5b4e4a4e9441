#include "cook/host/inputs/sound_file.hpp"

#include "common/errors.hpp"

#include <fcntl.h>
#include <sndfile.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <sstream>
#include <string>
#include <utility>

namespace demo::cook {
namespace {

/// Discards what is written to standard error. libsndfile's MP3 decoder prints notes there about
/// damaged files, and libsndfile has no setting that stops it.
class MutedErrors {
public:
    MutedErrors() {
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    MutedErrors(const MutedErrors&) = delete;
    MutedErrors& operator=(const MutedErrors&) = delete;
    ~MutedErrors() {
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }

private:
    int saved_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
};

/// libsndfile shortens the length in a header to fit the file, and mentions that only in its log.
bool logs_truncation(SNDFILE* audio) {
    // These name the length in WAV and CAF, RF64, Wave64, AIFF and AU.
    constexpr std::string_view lengths[]{"data :", "Riff size :", "riff :", "SSND :", "Data Size"};
    std::array<char, 16384> log{};
    sf_command(audio, SFC_GET_LOG_INFO, log.data(), log.size() - 1);
    std::istringstream lines{log.data()};
    for (std::string line; std::getline(lines, line);) {
        const auto has = [&](std::string_view part) {
            return line.find(part) != std::string::npos;
        };
        if (has("(should be") && std::ranges::any_of(lengths, has)) return true;
        if (has("lacks an end-of-stream bit")) return true;
    }
    return false;
}

Sound deinterleave(const std::vector<float>& frames, const SF_INFO& info) {
    const auto tracks = static_cast<std::size_t>(info.channels);
    Sound sound{.tracks = info.channels,
                .length = frames.size() / tracks,
                .rate = static_cast<float>(info.samplerate)};
    sound.samples.reserve(frames.size());
    for (std::size_t track = 0; track < tracks; ++track) {
        for (std::size_t at = track; at < frames.size(); at += tracks) {
            sound.samples.push_back(std::isfinite(frames[at]) ? frames[at] : 0.0F);
        }
    }
    return sound;
}

}  // namespace

Sound read_sound(const std::filesystem::path& file) {
    const auto require = [&file](bool condition, const std::string& cause) {
        if (!condition) throw BadInput{"cannot read " + file.string() + " as audio: " + cause};
    };
    const MutedErrors muted;
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, decltype(&sf_close)> audio{
        sf_open(file.c_str(), SFM_READ, &info), sf_close};
    require(audio != nullptr, sf_strerror(nullptr));

    // The length in the header can be missing or wrong, so memory grows with what is really there.
    constexpr sf_count_t chunk_frames = 4096;
    std::vector<float> chunk(static_cast<std::size_t>(chunk_frames * info.channels));
    std::vector<float> frames;
    for (sf_count_t count = 1, length = 0; count > 0; length += count) {
        require(length <= std::numeric_limits<int>::max(), "a track has 2^31 samples or more");
        count = sf_readf_float(audio.get(), chunk.data(), chunk_frames);
        require(sf_error(audio.get()) == SF_ERR_NO_ERROR, sf_strerror(audio.get()));
        frames.insert(frames.end(), chunk.begin(), chunk.begin() + (count * info.channels));
    }
    require(!frames.empty(), "it has no samples");
    Sound sound = deinterleave(frames, info);
    sound.truncated = std::cmp_less(sound.length, info.frames) || logs_truncation(audio.get());
    return sound;
}

}  // namespace demo::cook
