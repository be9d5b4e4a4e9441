#pragma once

#include <exception>
#include <glcu/glcu.hpp>
#include <optional>
#include <string>

#include "common/cuda.hpp"
#include "plugins/plugin.hpp"

/// Builds a Plugin's functions from a class. Effect needs a constructor that takes a Setup and a
/// Route, and the methods render() and texture().
template <class Effect>
class Entry {
public:
    static constexpr Plugin plugin() { return {start, render, provoke_message, stop}; }

private:
    static void log(std::string_view text) { setup.log(setup.listener, std::string{text}.c_str()); }

    template <class Work>
    static void guarded(const Work& work) {
        try {
            work();
        } catch (const std::exception& error) {
            log(error.what());
        }
    }

    static void start(const Setup* given) {
        setup = *given;
        guarded([] {
            glcu::set_message_handler(log);  // Each plug-in has its own handler.
            effect.emplace(setup, setup.copy_route ? glcu::Route::copy : glcu::Route::automatic);
        });
    }

    static void render() {
        guarded([] { effect.value().render(setup.stream); });
    }

    /// Destroys a guard during a stream capture. glcu reports that mistake, and nothing leaks.
    static void provoke_message() {
        guarded([] {
            const glcu::ScopedMap mapped{setup.stream, effect.value().texture()};
            host::check(cudaStreamBeginCapture(setup.stream, cudaStreamCaptureModeThreadLocal));
        });
    }

    /// Releases everything now, since an owner that is destroyed inside dlclose leaks.
    static void stop() {
        effect.reset();
        glcu::set_message_handler(nullptr);
    }

    static inline Setup setup{};
    static inline std::optional<Effect> effect;
};
