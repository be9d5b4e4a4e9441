// glcu-decode-volume reads the formats whose libraries print messages, abort on damaged files and
// are slow to load: DICOM, TIFF, MINC and PNG. `load` runs it, and protocol.hpp describes its use.

#include "common/errors.hpp"
#include "readers/decoder/stack.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace demo::volume {
namespace {

std::FILE* messages = nullptr;

std::string shape_of(const Slice& slice) {
    return std::to_string(slice.width) + "x" + std::to_string(slice.height) + " " +
           type_name(slice.type);
}

/// Returns one channel. If none was chosen, a colour picture is accepted only if it is all grey.
std::string pick_channel(const Slice& slice, const char* samples, std::optional<int> channel) {
    const std::size_t width = stored_bytes(slice.type);
    const std::size_t pixel_stride = slice.planar ? width : width * slice.samples;
    const std::size_t channel_stride = slice.planar ? width * slice.pixels() : width;
    const auto plane = [&](std::size_t index) {
        if (pixel_stride == width)
            return std::string{samples + (index * channel_stride), slice.pixels() * width};
        std::string bytes(slice.pixels() * width, '\0');
        for (std::size_t pixel = 0; pixel < slice.pixels(); ++pixel) {
            std::memcpy(&bytes[pixel * width],
                        samples + (pixel * pixel_stride) + (index * channel_stride), width);
        }
        return bytes;
    };
    const auto count = static_cast<std::int64_t>(slice.samples);
    std::string chosen = plane(channel ? choose_channel(slice.file, count, channel) : 0);
    for (std::size_t other = 1; !channel && other < slice.samples - (slice.has_alpha ? 1 : 0);
         ++other) {
        if (plane(other) != chosen) choose_channel(slice.file, count, channel);
    }
    return chosen;
}

/// Applies the slice's own slope and intercept, and returns the values as floats.
std::string rescale(const Slice& slice, const std::string& stored) {
    const Voxels voxels{reinterpret_cast<const std::byte*>(stored.data()),
                        {},
                        slice.type,
                        slice.slope,
                        slice.intercept};
    std::string bytes(slice.pixels() * sizeof(float), '\0');
    for (std::size_t pixel = 0; pixel < slice.pixels(); ++pixel) {
        const auto value = static_cast<float>(voxels[pixel]);
        std::memcpy(&bytes[pixel * sizeof value], &value, sizeof value);
    }
    return bytes;
}

void send_stack(const Stack& stack, const Request& request) {
    if (stack.slices.empty()) refuse(request.path, "it holds no slices");
    const Slice& first = stack.slices.front();
    bool scales_differ = false;
    for (const Slice& slice : stack.slices) {
        if (shape_of(slice) != shape_of(first)) {
            refuse(request.path,
                   "its slices differ in size or depth: " + first.file.filename().string() +
                       " is " + shape_of(first) + ", and " + slice.file.filename().string() +
                       " is " + shape_of(slice));
        }
        scales_differ =
            scales_differ || slice.slope != first.slope || slice.intercept != first.intercept;
    }
    const int3 size =
        checked_size(request.path, {{first.width}, {first.height}, {std::ssize(stack.slices)}});
    const Summary summary =
        scales_differ
            ? Summary{size, VoxelType::float32, 1.0, 0.0, stack.axes, stack.anatomical}
            : Summary{size, first.type, first.slope, first.intercept, stack.axes, stack.anatomical};
    send(Message::Kind::summary, {reinterpret_cast<const char*>(&summary), sizeof summary});
    for (const Slice& slice : stack.slices) {
        const Samples samples = slice.decode();
        if (slice.samples == 1 && !request.channel && !scales_differ) {
            send(Message::Kind::voxels, {samples.get(), slice.bytes()});  // Saves a copy.
        } else {
            const std::string plane = pick_channel(slice, samples.get(), request.channel);
            send(Message::Kind::voxels, scales_differ ? rescale(slice, plane) : plane);
        }
    }
}

void decode(std::string_view format, Request request) {
    try {
        const Stack stack = format == "folder"  ? read_folder(request)
                            : format == "DICOM" ? read_dicom(request)
                            : format == "MINC"  ? read_minc(request)
                                                : read_tiff(request.path, request);
        send_stack(stack, request);
    } catch (const BadInput&) {
        throw;
    } catch (const std::bad_alloc&) {
        refuse(request.path, "its voxels do not fit in this machine's memory");
    } catch (const std::exception& error) {
        refuse(request.path, std::string{"it cannot be read: "} + error.what());
    }
}

}  // namespace

void send(Message::Kind kind, std::string_view payload) {
    const Message message{kind, payload.size()};
    std::fwrite(&message, sizeof message, 1, messages);
    std::fwrite(payload.data(), 1, payload.size(), messages);
    if (std::fflush(messages) != 0) std::_Exit(1);
}

}  // namespace demo::volume

int main(int argc, char** argv) {
    namespace volume = demo::volume;
    using Kind = volume::Message::Kind;
    if (argc != 6) {
        std::puts("glcu-decode-volume decodes files for glcu-volume and glcu-cook, which run it.");
        const bool printed = std::fflush(stdout) == 0;
        if (!printed) std::perror("glcu-decode-volume: cannot write to standard output");
        return printed && argc == 2 && argv[1] == std::string_view{"--help"} ? 0 : 2;
    }
    // Whatever the libraries print is discarded, and an abort leaves no core file.
    volume::messages = fdopen(dup(STDOUT_FILENO), "w");
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    try {
        volume::decode(argv[1],
                       {argv[2], volume::to_number<int>(argv[3]), argv[4], *argv[5] != '\0'});
        volume::send(Kind::end, "");
    } catch (const std::exception& error) {
        volume::send(Kind::refusal, error.what());
    }
}
