// A host that knows nothing of glcu loads, uses and unloads two plug-ins that each embed it.
// With --expect-fallback, Route::automatic must report its fallback; otherwise it must be direct.

#include <dlfcn.h>

#include "common/headless.hpp"
#include "plugins/host_state.hpp"
#include "plugins/plugin.hpp"

namespace {

constexpr int width = 37;
constexpr int height = 21;
constexpr int picture_bytes = width * height * 4;

struct Trial {
    int binding = RTLD_LOCAL;
    bool symbolic = false;  ///< Loads the libraries that were linked with -Bsymbolic.
    bool copy_route = false;
    bool pending_error = false;

    /// Whether a plug-in may end up using the other's copy of the standard library's templates.
    [[nodiscard]] bool entangles() const { return binding == RTLD_GLOBAL && !symbolic; }
};

constexpr Trial trials[]{
    {},
    {.pending_error = true},
    {.copy_route = true},
    {.copy_route = true, .pending_error = true},
    {.binding = RTLD_GLOBAL},
    {.binding = RTLD_GLOBAL, .symbolic = true, .pending_error = true},
    {.binding = RTLD_GLOBAL, .symbolic = true, .copy_route = true},
};

struct Host {
    bool expects_fallback;
    HostState state;
    host::Stream stream;
};

/// Loads, runs and unloads one plug-in.
class Slot {
public:
    enum class Kind { converter, inverter };

    Slot(Kind kind, const Host& host, const Trial& trial)
        : kind_{kind}, host_{host}, trial_{trial} {
        input_ = make_texture(kind == Kind::converter ? GL_RGB8 : GL_RGBA8);
        if (kind == Kind::converter) {
            output_ = make_texture(GL_RGBA8);
        } else {
            glCreateBuffers(1, &output_);
            glNamedBufferData(output_, picture_bytes, nullptr, GL_DYNAMIC_COPY);
        }
    }

    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;

    ~Slot() {
        glDeleteTextures(1, &input_);
        (kind_ == Kind::converter ? glDeleteTextures : glDeleteBuffers)(1, &output_);
        expect_heard("its end", nullptr);
    }

    void load() {
        step("dlopen", [&] { library_ = open(trial_.binding); });
        if (library_ != nullptr) plugin_ = static_cast<const Plugin*>(dlsym(library_, "plugin"));
        if (library_ == nullptr || plugin_ == nullptr) throw std::runtime_error{dlerror()};
        host::expect(is_loaded(), "RTLD_NOLOAD misses a library that is there");
        const Setup setup{input_, output_, host_.stream.get(), trial_.copy_route, hear, this};
        step(
            "start", [&] { plugin_->start(&setup); },
            host_.expects_fallback && !trial_.copy_route ? "taking the copy route" : nullptr);
    }

    void use() {
        static int frame = 0;
        host::Picture wanted = host::test_picture(width, height, ++frame);
        glTextureSubImage2D(input_, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                            wanted.data());
        step("provoke_message", plugin_->provoke_message, "the capture was abandoned");
        step("render", plugin_->render);

        host::Picture seen(wanted.size());
        if (kind_ == Kind::converter) {
            glGetTextureImage(output_, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture_bytes, seen.data());
        } else {
            glGetNamedBufferSubData(output_, 0, picture_bytes, seen.data());
            for (uchar4& pixel : wanted) pixel.x ^= 0xFFU;
        }
        host::expect_same(seen, wanted, label("output"));
    }

    void unload() {
        step("stop", plugin_->stop);
        step("dlclose", [&] { dlclose(library_); });
    }

    void expect_gone() const { host::expect(!is_loaded(), label("library is still loaded")); }

private:
    static GLuint make_texture(GLenum format) {
        GLuint name = 0;
        glCreateTextures(GL_TEXTURE_2D, 1, &name);
        glTextureStorage2D(name, 1, format, width, height);
        return name;
    }

    static void hear(void* slot, const char* text) {
        static_cast<Slot*>(slot)->heard_.emplace_back(text);
    }

    std::string title() const { return kind_ == Kind::converter ? "converter" : "inverter"; }
    std::string label(const char* part) const { return "the " + title() + "'s " + part; }

    void* open(int flags) const {
        const std::string file = title() + (trial_.symbolic ? "-symbolic.so" : ".so");
        return dlopen(("$ORIGIN/lib" + file).c_str(), RTLD_NOW | flags);
    }

    bool is_loaded() const {
        void* found = open(RTLD_NOLOAD);
        if (found != nullptr) dlclose(found);
        return found != nullptr;
    }

    template <class Work>
    void step(const char* name, const Work& work, const char* message = nullptr) {
        host_.state.step(label(name), trial_.pending_error, work);
        expect_heard(name, message);
    }

    /// The log must hold exactly one message that contains `message`, or none if that is null.
    void expect_heard(const char* name, const char* message) {
        for (const std::string& text : std::exchange(heard_, {})) {
            if (message != nullptr && text.find(message) != std::string::npos) {
                message = nullptr;
            } else {
                host::fail(label(name) + " logged: " + text);
            }
        }
        if (message != nullptr) host::fail(label(name) + " did not log: " + message);
    }

    Kind kind_;
    const Host& host_;
    const Trial& trial_;
    GLuint input_ = 0;
    GLuint output_ = 0;
    void* library_ = nullptr;
    const Plugin* plugin_ = nullptr;
    std::vector<std::string> heard_;
};

void take_turns(const Trial& trial, Slot& first, Slot& second) {
    first.load();
    first.use();
    second.load();
    first.use();
    second.use();
    first.unload();
    if (!trial.entangles()) first.expect_gone();
    second.use();

    first.load();
    first.use();
    second.unload();
    if (!trial.entangles()) second.expect_gone();
    first.use();
    first.unload();
    first.expect_gone();
    second.expect_gone();
}

void run_trial(const Host& host, const Trial& trial) {
    std::printf("%s%s, %s route%s\n", trial.binding == RTLD_LOCAL ? "RTLD_LOCAL" : "RTLD_GLOBAL",
                trial.symbolic ? " with -Bsymbolic" : "", trial.copy_route ? "copy" : "automatic",
                trial.pending_error ? ", a GL error pending" : "");
    Slot converter{Slot::Kind::converter, host, trial};
    Slot inverter{Slot::Kind::inverter, host, trial};
    take_turns(trial, converter, inverter);
    take_turns(trial, inverter, converter);
}

}  // namespace

int main(int argc, char** argv) {
    return host::run([&] {
        if (!start_headless_gl(0)) throw std::runtime_error{"no EGL device offers OpenGL 4.5"};
        std::printf("drawn by %s\n", glGetString(GL_RENDERER));
        const Host host{argc > 1 && std::string_view{argv[1]} == "--expect-fallback"};
        for (const Trial& trial : trials) run_trial(host, trial);
    });
}
