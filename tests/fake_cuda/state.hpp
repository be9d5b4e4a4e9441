#pragma once

// The fake runtime's data. All of it is guarded by State::mutex.

#include <cuda_runtime_api.h>

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "fake_cuda/fake_cuda.hpp"
#include "support/bytes.hpp"
#include "support/gl_transfer.hpp"

namespace fake_cuda {

using glcu::test::Bytes;

/// Handles and moments (positions in a stream's work) come from one counter, so no handle is ever
/// used twice.
using Serial = std::uintptr_t;
using Work = std::function<void()>;

struct Context {
    int device = 0;
    Serial id = 0;  ///< Zero while the context is not active.
    std::size_t retains = 0;
    cudaError_t fault = cudaSuccess;
    Serial awaited = 0;  ///< The host has waited for all work up to this moment.
};

struct Capture {
    cudaStreamCaptureMode mode;
    std::thread::id thread;
    bool ruined = false;
    std::vector<Work> work;
};

struct Stream {
    Context* context = nullptr;
    Serial id = 0;
    bool blocking = true;
    bool legacy = false;
    std::thread::id thread;  ///< Set for a cudaStreamPerThread.
    std::deque<std::pair<Serial, Work>> queue;
    Serial awaited = 0;
    std::optional<Capture> capture;
};

/// A position in a stream's work, such as an event records.
struct Mark {
    std::shared_ptr<Stream> stream;
    Serial moment = 0;
};

struct Event {
    Context* context = nullptr;
    Mark mark;
};

struct Graph {
    Context* context = nullptr;
    std::vector<Work> work;
};

/// Memory that the device can address.
struct Block {
    enum class Kind { device, mapped, page_locked };

    Context* context = nullptr;
    Kind kind = Kind::device;
    std::size_t size = 0;
    std::shared_ptr<Bytes> storage;  ///< Null for the caller's own memory.
};

struct Array {
    Context* context = nullptr;
    cudaChannelFormatDesc format{};
    cudaExtent extent{};
    unsigned flags = 0;
    std::shared_ptr<Bytes> storage;
    std::size_t offset = 0;
    Serial resource = 0;  ///< The registration that it belongs to, if any.
    std::shared_ptr<Mark> last_map = std::make_shared<Mark>();
};

struct MipmappedArray {
    Context* context = nullptr;
    std::vector<Serial> levels;
    Serial resource = 0;
};

/// A surface or texture object.
struct Object {
    Context* context = nullptr;
    std::shared_ptr<Mark> last_map;
    Array array;
};

/// One mip level of a registered image, or the whole of a registered buffer.
struct Level {
    int3 extent{};
    std::shared_ptr<Bytes> storage;
    Serial whole = 0;
    std::vector<Serial> layers;
};

struct Resource {
    Context* context = nullptr;
    GLuint name = 0;
    GLenum target = GL_ARRAY_BUFFER;
    GLenum claimed_target = GL_ARRAY_BUFFER;
    GLenum format = 0;
    unsigned flags = 0;
    GLsync share_group = nullptr;
    std::string share_group_label;
    std::vector<Level> levels;
    Serial mipmapped = 0;
    bool mapped = false;
    bool was_mapped = false;
    bool is_offset_view = false;  ///< A texture view that starts at a later level or layer.
    bool is_persistent = false;
};

struct Injection {
    int calls_before = -1;
    cudaError_t status = cudaSuccess;
    std::string hit;
};

struct State {
    std::mutex mutex;
    Settings settings;
    Activity activity;
    Injection injection;
    std::vector<std::string> violations;
    const char* call = "";
    Serial serial = 0x1000;

    std::map<int, Context> primaries;
    std::deque<Context> created_contexts;
    std::map<Serial, std::shared_ptr<Stream>> streams;
    std::map<Serial, Event> events;
    std::map<Serial, Graph> graphs;
    std::map<const std::byte*, Block> blocks;
    std::map<Serial, Array> arrays;
    std::map<Serial, MipmappedArray> mipmapped_arrays;
    std::map<Serial, Object> objects;
    std::map<Serial, Resource> resources;
};

/// Trivially destructible, so that the destructors of statics can still call CUDA.
struct ThreadState {
    std::array<Context*, 16> stack{};
    std::size_t top = 0;
    cudaError_t last_error = cudaSuccess;
    cudaStreamCaptureMode capture_mode = cudaStreamCaptureModeGlobal;

    Context*& context() { return stack.at(top); }
};

State& state();
ThreadState& this_thread();
inline Serial next_serial() { return ++state().serial; }

}  // namespace fake_cuda
