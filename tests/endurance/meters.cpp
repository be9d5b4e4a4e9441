#include "endurance/meters.hpp"

#include <malloc.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>

#include "endurance/gl_census.hpp"
#include "endurance/runtime.hpp"
#include "support/checks.hpp"

namespace glcu::test {
namespace {

using Folder = std::filesystem::directory_iterator;

std::int64_t heap_bytes() {
    const auto heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

/// Reads smaps, which counts the pages exactly. The kernel's other figures are estimates.
std::int64_t resident_bytes() {
    malloc_trim(0);
    constexpr std::string_view label = "Rss:";
    std::int64_t kibibytes = 0;
    std::ifstream file{"/proc/self/smaps"};
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(label)) kibibytes += std::stoll(line.substr(label.size()));
    }
    return kibibytes * 1024;
}

/// The device memory that is in use, by all processes together.
std::int64_t device_bytes() {
    std::size_t unused = 0;
    std::size_t total = 0;
    EXPECT_TRUE(succeeds(cudaMemGetInfo(&unused, &total)));
    return static_cast<std::int64_t>(total - unused);
}

std::int64_t mappings() {
    std::int64_t count = 0;
    std::ifstream file{"/proc/self/maps"};
    for (std::string line; std::getline(file, line);) ++count;
    return count;
}

std::int64_t descriptors() { return std::distance(Folder{"/proc/self/fd"}, Folder{}); }

/// A thread that has been joined may stay listed a little longer, marked as exiting.
bool is_running(const std::filesystem::directory_entry& thread) {
    std::string line;
    if (!std::getline(std::ifstream{thread.path() / "stat"}, line)) return false;
    std::istringstream fields{line.substr(line.rfind(')') + 1)};
    constexpr int fields_before_flags = 6;
    std::string skipped;
    for (int i = 0; i < fields_before_flags; ++i) fields >> skipped;
    constexpr unsigned exiting = 4;  // PF_EXITING
    unsigned flags = 0;
    fields >> flags;
    return (flags & exiting) == 0;
}

std::int64_t threads() { return std::count_if(Folder{"/proc/self/task"}, Folder{}, is_running); }

template <GlKind kind>
std::int64_t gl_objects() {
    return live_gl_objects(kind);
}

}  // namespace

std::vector<Meter> all_meters() {
    constexpr std::int64_t kibibyte = 1024;
    constexpr double half_a_block = 16;  // The smallest malloc block takes 32 bytes.
    // Over thousands of maps, NVIDIA's driver accumulates up to 512 pages and then frees them.
    const Slack pooled_pages = on_stand_in() ? Slack{} : Slack{16, 1.0 / 256};
    std::vector<Meter> meters{{"heap", heap_bytes, Slack{32 * kibibyte, half_a_block}},
                              {"resident", resident_bytes, Slack{1024 * kibibyte, half_a_block}},
                              {"device", device_bytes, Slack{1024 * kibibyte, half_a_block}},
                              {"mappings", mappings, pooled_pages},
                              {"descriptors", descriptors},
                              {"threads", threads},
                              {"buffers", gl_objects<GlKind::buffer>},
                              {"textures", gl_objects<GlKind::texture>},
                              {"samplers", gl_objects<GlKind::sampler>},
                              {"imports", gl_objects<GlKind::memory>},
                              {"syncs", gl_objects<GlKind::sync>}};
    if (on_stand_in()) meters.push_back({"handles", live_cuda_objects});
    return meters;
}

}  // namespace glcu::test
