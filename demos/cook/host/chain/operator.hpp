#pragma once

#include "common/errors.hpp"
#include "cook/manifest/manifest.hpp"

#include <span>

namespace demo::cook {

/// What one cook hands to an operator.
struct Call {
    GlcuCall abi{};
    std::span<const std::byte> arguments;  ///< Inputs and then Outputs, which `abi` points into.
    GlcuSize threads{1, 1, 1};             ///< What a kernel is launched over.
};

/// One instance of an operator's code.
class Operator {
public:
    struct Traits {
        bool runs_on_host = false;  ///< It reads and writes `cpu` data in host memory.
        bool has_queries = false;   ///< wants() and output_size() are worth asking.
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

/// For code whose stamp is not that of the manifest's layout.
inline BadInput stamp_mismatch(const Manifest& manifest, const std::filesystem::path& code) {
    return BadInput{code.string() + " was built for other attributes than " +
                    manifest.file.string() + " has; run `cook header` and build it again"};
}

}  // namespace demo::cook
