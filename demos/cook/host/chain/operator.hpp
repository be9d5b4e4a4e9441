#pragma once

#include "common/errors.hpp"
#include "cook/manifest/manifest.hpp"

#include <span>

namespace demo::cook {

/// The arguments that an operator receives for one cook.
struct Call {
    GlcuCall abi{};
    std::span<const std::byte> arguments;  ///< Inputs followed by Outputs. `abi` points into it.
    GlcuSize threads{1, 1, 1};  ///< The number of threads that a kernel needs along each axis.
};

/// One instance of an operator's code.
class Operator {
public:
    struct Traits {
        bool runs_on_host = false;  ///< It accesses `cpu` data in host memory, as a library does.
        bool has_queries = false;   ///< It implements wants() or output_size().
    };

    Operator() = default;
    Operator(const Operator&) = delete;
    Operator& operator=(const Operator&) = delete;
    virtual ~Operator() = default;

    [[nodiscard]] virtual Traits traits() const = 0;

    [[nodiscard]] virtual bool wants(const Call& /*call*/, const Attribute& /*input*/) {
        return true;
    }

    [[nodiscard]] virtual GlcuSize output_size(const Call& /*call*/, const Attribute& /*output*/,
                                               GlcuSize by_rule) {
        return by_rule;
    }

    virtual void execute(const Call& call) = 0;
};

/// The error for code whose stamp differs from that of the manifest's layout.
inline BadInput stamp_mismatch(const Manifest& manifest, const std::filesystem::path& code) {
    return BadInput{code.string() + " was built for other attributes than " +
                    manifest.file.string() + " has; run `cook header` and build it again"};
}

}  // namespace demo::cook
