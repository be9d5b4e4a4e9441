#include "cook/host/loading/compiler.hpp"

#include "common/errors.hpp"
#include "common/read_file.hpp"

#include <glcu/jit.hpp>

#include <iostream>
#include <sstream>

namespace demo::cook {
namespace {

glcu::JitOptions options_for(const Manifest& manifest, const Code& code) {
    glcu::JitOptions options{.include_paths = {code.file.parent_path()}};
    for (Header& header : headers_for(manifest)) {
        options.headers.push_back({std::move(header.name), std::move(header.text)});
    }
    return options;
}

/// Whether an #include names its file through a macro. Such a file is missing from the cache key,
/// so the result must not be cached.
bool has_macro_include(const std::string& text) {
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t'; });
        if (line.starts_with("#include") && !line.starts_with("#include<") &&
            !line.starts_with("#include\"")) {
            return true;
        }
    }
    return false;
}

/// Builds the cache key: everything that the compiled code depends on, except the architecture.
std::string key_of(const glcu::Source& source, const glcu::JitOptions& options) {
    const glcu::JitVersion version = glcu::jit_version();
    std::string key =
        "NVRTC " + std::to_string(version.major) + "." + std::to_string(version.minor);
#if defined(GLCU_CHECKED)
    key += " checked";
#endif
    const auto add = [&key](const glcu::Source& part) {
        key += "\n" + part.name + " " + std::to_string(part.text.size()) + "\n" + part.text;
    };
    add(source);
    std::ranges::for_each(options.headers, add);
    std::ranges::for_each(glcu::jit_views(), add);
    for (const auto& file : glcu::included_files(source, options)) {
        add(glcu::Source::from_file(file));
    }
    return key;
}

}  // namespace

std::string Compiler::image_of(const Manifest& manifest, const Code& code) {
    const glcu::Source source{code.file.string(), read_file(code.file)};
    if (code.kind != CodeKind::source) return source.text;
    try {
        glcu::JitOptions options = options_for(manifest, code);
        options.architecture = architecture_;
        const std::string slot = "sm_" + std::to_string(architecture_.major) + "." +
                                 std::to_string(architecture_.minor) + " " + source.name + " " +
                                 std::filesystem::weakly_canonical(manifest.file).string();
        const std::string key = slot + "\n" + key_of(source, options);
        if (auto cached = cache_.find(slot, key)) return std::move(*cached);

        ++compilations_;
        const glcu::Compiled compiled = glcu::compile(source, options);
        std::cerr << compiled.log;
        std::string image{reinterpret_cast<const char*>(compiled.image.data()),
                          compiled.image.size()};
        // If a header was saved during the compilation, the image may not match the key.
        if (!has_macro_include(key) && key.ends_with(key_of(source, options))) {
            cache_.store(slot, key, image);
        }
        return image;
    } catch (const glcu::Error& error) {
        if (error.reason() == glcu::Reason::wrong_architecture) throw Unavailable{error.what()};
        throw BadInput{error.what()};
    }
}

std::vector<std::filesystem::path> files_of(const Manifest& manifest, const Code& code) {
    if (code.kind != CodeKind::source) return {code.file};
    try {
        std::vector files =
            glcu::included_files(glcu::Source::from_file(code.file), options_for(manifest, code));
        files.push_back(code.file);
        return files;
    } catch (const glcu::Error&) {
        return {code.file};
    }
}

}  // namespace demo::cook
