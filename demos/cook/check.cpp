#include "cook/check.hpp"

#include "common/read_file.hpp"
#include "cook/manifest/code/code.hpp"
#include "cook/manifest/code/layout.hpp"
#include "cook/manifest/messages.hpp"

#include <nvrtc.h>
#include <glcu/jit.hpp>

#include <algorithm>

namespace demo::cook {
namespace {

std::string counted(std::size_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

/// Returns the text between `start` and the next `end`, or nothing if `start` does not occur.
std::optional<std::string_view> between(std::string_view text, const std::string& start, char end) {
    const std::size_t at = text.find(start);
    if (at == std::string_view::npos) return std::nullopt;
    text.remove_prefix(at + start.size());
    return text.substr(0, text.find(end));
}

/// Checks the kernel's name, parameters and stamp against the manifest. PTX lists all three as
/// text, so a mismatch can be found without a GPU.
void check_ptx(std::string_view ptx, const Manifest& manifest) {
    const Layout layout = layout_of(manifest);
    const std::string& kernel = manifest.launch.kernel;
    const std::string wanted = "extern \"C\" __global__ void " + kernel + "(Inputs, Outputs)";
    const auto parameters = between(ptx, ".entry " + kernel + "(", ')');
    if (!parameters) throw BadInput{"it has no kernel " + wanted};

    // PTX may print the 64-bit stamp as a signed number.
    const auto stamp = between(ptx, std::string{module_stamp_name} + " = ", ';');
    if (stamp && *stamp != std::to_string(layout.stamp) &&
        *stamp != std::to_string(static_cast<std::int64_t>(layout.stamp))) {
        throw BadInput{"it was built for other attributes than the manifest has; build it again"};
    }
    if (std::ranges::count(*parameters, ',') != 1 ||
        between(*parameters, "_param_0[", ']') != std::to_string(layout.inputs.size) ||
        between(*parameters, "_param_1[", ']') != std::to_string(layout.outputs.size)) {
        throw BadInput{"its kernel has other parameters than " + wanted};
    }
}

/// For an architecture that NVRTC does not know, glcu::compile makes PTX for an earlier one. That
/// suits a program that has to run, but would prove nothing here.
void check_architecture(int architecture) {
    int count = 0;
    nvrtcGetNumSupportedArchs(&count);
    std::vector<int> known(static_cast<std::size_t>(count));
    nvrtcGetSupportedArchs(known.data());
    if (std::ranges::count(known, architecture) > 0) return;
    std::string list;
    for (const int number : known) list += (list.empty() ? "" : ", ") + std::to_string(number);
    throw BadInput{"--arch " + std::to_string(architecture) +
                   " is unknown to this NVRTC, which compiles for " + list};
}

glcu::Compiled compile_to_ptx(const Manifest& manifest, const Code& code, int architecture) {
    glcu::JitOptions options{.architecture = {{architecture / 10, architecture % 10}},
                             .output = glcu::JitOutput::ptx};
    options.include_paths.emplace_back(code.file.parent_path());
    for (Header& header : headers_for(manifest)) {
        options.headers.push_back({std::move(header.name), std::move(header.text)});
    }
    try {
        return glcu::compile({code.file.string(), read_file(code.file, max_text_megabytes)},
                             options);
    } catch (const glcu::Error& error) {
        throw BadInput{error.what()};
    }
}

std::string check_code(const Manifest& manifest, int architecture, std::ostream& out) {
    if (manifest.code.empty() && !look_for_code(manifest)) return "there is no code beside it";
    const Code code = find_code(manifest);
    const std::string name = code.file.filename().string();
    if (code.kind == CodeKind::source) {
        const glcu::Compiled compiled = compile_to_ptx(manifest, code, architecture);
        out << compiled.log;
        const std::string_view ptx{reinterpret_cast<const char*>(compiled.image.data()),
                                   compiled.image.size()};
        with_context(code.file.string(), [&] { check_ptx(ptx, manifest); });
        return name + " compiles";
    }
    if (code.file.extension() != ".ptx") return name + " is checked when it is loaded";
    const std::string ptx = read_file(code.file, max_text_megabytes);
    with_context(code.file.string(), [&] { check_ptx(ptx, manifest); });
    return name + " fits it";
}

}  // namespace

void check_operator(const std::filesystem::path& file, int architecture, std::ostream& out) {
    check_architecture(architecture);
    const Manifest manifest = load_manifest(file);
    const std::string code = check_code(manifest, architecture, out);
    const auto skipped = std::ranges::count_if(
        manifest.tests, [](const Test& test) { return !test.skip_reason.empty(); });
    out << file.string() << ": " << manifest.name << " is valid, with "
        << counted(manifest.inputs.size(), "input") << ", "
        << counted(manifest.outputs.size(), "output") << " and "
        << counted(manifest.tests.size(), "test")
        << (skipped > 0 ? " (" + std::to_string(skipped) + " skipped)" : "") << "; " << code
        << '\n';
}

}  // namespace demo::cook
