#pragma once

// An operator's manifest, parsed and checked. Whatever the file leaves out is filled in here, so a
// host applies no defaults of its own. Every failure is a demo::BadInput of one line.

#include "cook/manifest/type.hpp"

#include <glcu/operator.h>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace demo::cook {

/// The newest "manifestVersion" that this release reads. A file without the key is of version 1.
constexpr int manifest_version = 1;

/// The size limit of a manifest, and of the source or PTX that `cook check` reads.
constexpr std::size_t max_text_megabytes = 16;

enum class Memory { cpu, cuda };
enum class ImageAccess { surface, sampler, linear };  ///< An output is never a sampler.
enum class Filter { linear, nearest };
enum class Wrap { clamp, repeat, mirror, border };

/// Data of a Type, on the host.
struct Value {
    /// Packed elements, exactly as the operator sees them: texels are in the attribute's own scalar
    /// and order, bottom row first, and a camera has its inverses.
    std::vector<std::byte> bytes;
    /// {1, 1, 1} for a kind without a size. With no elements, x is 0.
    GlcuSize size{1, 1, 1};
    std::vector<std::string> names;  ///< Of channels: one a track.
    float rate = 0.0F;               ///< Of channels: samples a second.
};

/// How large an output is, before a library's glcu_operator_output_size has its say.
struct SizeRule {
    /// An index into Manifest::inputs. Either that input has a size, which the output takes (z
    /// becomes 1 for an image), or it is a `cpu` int, int[2] or int[3], whose value is the size.
    std::optional<std::size_t> input;
    /// Applies where there is no `input`. With neither, an image has the size of the host's
    /// picture (in a test, that of the expected value), and anything else is empty.
    std::optional<GlcuSize> fixed;
};

struct Attribute {
    std::string name;    ///< As in the manifest. One under "state" is the output "state:NAME".
    std::string member;  ///< Its identifier in the generated header.
    std::string label;   ///< "uiName", or else the name.
    std::string description;
    std::string type_name;  ///< As in the manifest, for messages.
    Type type;
    Memory memory = Memory::cpu;  ///< Always cuda for an image or a volume.
    /// "default", or else zero, empty, or for a transform and a camera the identity. An output
    /// without a size starts with it, and keeps what it holds from one cook to the next.
    Value initial;
    bool optional = false;        ///< An image, volume or channels input that may be absent.
    std::vector<double> minimum;  ///< Empty, or one number a component.
    std::vector<double> maximum;

    ImageAccess access = ImageAccess::surface;
    /// The channels of a texel in memory order, type.components letters: "r", "rg", "rgba", "bgra",
    /// "argb" or "abgr". Empty for what is not an image or a volume.
    std::string order;
    Filter filter = Filter::linear;
    Wrap wrap = Wrap::clamp;

    SizeRule size;  ///< For an output whose type has a size.
};

/// How a kernel is launched: with enough blocks for one thread an element, and at least one block.
/// The kernel checks its own bounds.
struct Launch {
    std::string kernel = "cook";  ///< extern "C" __global__ void cook(Inputs, Outputs)
    /// The attribute whose size, as a GlcuSize, counts the threads. At most one of the two is set.
    std::optional<std::size_t> over_input;
    std::optional<std::size_t> over_output;
    GlcuSize threads{1, 1, 1};  ///< Applies where neither is.
    std::array<unsigned, 3> block{1, 1, 1};
    unsigned shared_bytes = 0;
};

/// A value for the input or output of this index.
struct Setting {
    std::size_t attribute = 0;
    Value value;
};

/// A new instance, with `inputs` set and the others at their initial values, cooks `cooks` times.
/// Cook n, from 0, has the time {seconds + n / 60.0, 1 / 60.0, n}.
struct Test {
    std::string description;  ///< May be empty.
    std::vector<Setting> inputs;
    std::vector<Setting> outputs;  ///< What is expected after the last cook; see mismatch().
    double seconds = 0.0;
    int cooks = 1;
    std::optional<double> tolerance;
};

struct Manifest {
    std::filesystem::path file;
    std::string name;
    std::string label;  ///< "uiName", or else the name.
    std::string description;
    int version = 1;  ///< The operator's own.
    bool time_dependent = false;
    std::vector<Attribute> inputs;  ///< In the order of the file.
    std::vector<Attribute> outputs;
    std::filesystem::path code;  ///< "code" as it is written, or empty; see find_code().
    Launch launch;
    std::vector<Test> tests;
};

[[nodiscard]] Manifest load_manifest(const std::filesystem::path& file);

/// `file` is for messages and for finding the code. It is not read.
[[nodiscard]] Manifest parse_manifest(std::string_view text, const std::filesystem::path& file);

[[nodiscard]] std::optional<std::size_t> find_attribute(const std::vector<Attribute>& attributes,
                                                        std::string_view name);

/// The value of `--set name=TEXT`: JSON as in a "default", where the outer brackets and the quotes
/// of a text may be left out ("0.5", "true", "1,0,0"). It is checked against the limits, and the
/// message of a failure names the attribute.
[[nodiscard]] Value parse_value(const Attribute& attribute, std::string_view text);

/// Nothing if the values agree, else the first difference: "element 2, component 1 is 4, not 5".
/// Only sizes and bytes count. Without a tolerance, floats may differ by a few roundings, the bytes
/// of a texel by 1, and integers not at all.
[[nodiscard]] std::optional<std::string> mismatch(const Type& type, const Value& actual,
                                                  const Value& expected,
                                                  std::optional<double> tolerance);

}  // namespace demo::cook
