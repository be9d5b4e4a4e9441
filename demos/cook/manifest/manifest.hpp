#pragma once

// An operator's manifest, parsed and validated. The parser fills in every default, so a host
// applies none of its own. Every error is a demo::BadInput with a one-line message.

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

/// The value of an attribute, in host memory.
struct Value {
    /// Tightly packed elements, exactly as the operator sees them. Texels have the attribute's
    /// scalar type and channel order, bottom row first. A camera includes its inverse matrices.
    std::vector<std::byte> bytes;
    /// {1, 1, 1} for a single-value type. x is 0 if there are no elements.
    GlcuSize size{1, 1, 1};
    std::vector<std::string> names;  ///< For channels, the name of each track.
    float rate = 0.0F;               ///< For channels, the samples per second.
};

/// Determines the size of an output. A library's glcu_operator_output_size can override the result.
struct SizeRule {
    /// An index into Manifest::inputs. If that input has a size, the output gets the same size,
    /// with z = 1 for an image. Otherwise the input is a `cpu` int, int[2] or int[3] that holds the
    /// size.
    std::optional<std::size_t> input;
    /// The size to use if `input` is not set. If neither is set, an image has the size of the
    /// canvas (in a test, the size of the expected value), and any other output is empty.
    std::optional<GlcuSize> fixed;
};

struct Attribute {
    /// The manifest's key. An attribute under "state" is the output "state:NAME".
    std::string name;
    std::string member;  ///< The identifier in the generated header.
    std::string label;   ///< "uiName", or else the name.
    std::string description;
    std::string type_name;  ///< The type as the manifest spells it, for messages.
    Type type;
    Memory memory = Memory::cpu;  ///< Always cuda for an image or a volume.
    /// The "default" value. Without one it is zero or empty, or the identity for a transform, a
    /// camera or an input matrix of an .ogn file. A single-value output starts with this value, and
    /// keeps its contents between cooks.
    Value initial;
    bool optional = false;        ///< Whether an image, volume or channels input may be absent.
    std::vector<double> minimum;  ///< Empty, or one number per component.
    std::vector<double> maximum;

    ImageAccess access = ImageAccess::surface;
    /// A texel's channels in memory order, with one letter per component: "r", "rg", "rgba",
    /// "bgra", "argb" or "abgr". Empty unless the attribute is an image or a volume.
    std::string order;
    Filter filter = Filter::linear;
    Wrap wrap = Wrap::clamp;

    SizeRule size;  ///< Used only for outputs whose type has a variable size.
};

/// How a kernel is launched. The grid has at least one thread per element, and at least one block,
/// so the kernel must check its own bounds.
struct Launch {
    std::string kernel = "cook";  ///< extern "C" __global__ void cook(Inputs, Outputs)
    /// The index of the attribute whose size gives the number of threads. At most one is set.
    std::optional<std::size_t> over_input;
    std::optional<std::size_t> over_output;
    GlcuSize threads{1, 1, 1};  ///< The number of threads if neither index is set.
    std::array<unsigned, 3> block{1, 1, 1};
    unsigned shared_bytes = 0;
};

/// The value that a test gives to an input, or expects from an output.
struct Setting {
    std::size_t attribute = 0;
    Value value;
};

/// A test creates a new instance, sets `inputs`, leaves the other inputs at their initial values,
/// and cooks `cooks` times. Cook n, counted from 0, gets the GlcuTime
/// {seconds + n / 60.0, 1 / 60.0, n}.
struct Test {
    std::string description;  ///< May be empty.
    std::vector<Setting> inputs;
    std::vector<Setting> outputs;  ///< The expected values after the last cook; see mismatch().
    double seconds = 0.0;
    int cooks = 1;
    std::optional<double> tolerance;
    /// Why the test cannot run here, or empty if it can. A skipped test has no settings.
    std::string skip_reason;
};

struct Manifest {
    std::filesystem::path file;
    std::string name;
    std::string label;  ///< "uiName", or else the name.
    std::string description;
    int version = 1;  ///< The version of the operator, not of the manifest format.
    bool time_dependent = false;
    std::vector<Attribute> inputs;  ///< In the order of the file.
    std::vector<Attribute> outputs;
    std::filesystem::path code;  ///< The value of "code", or empty; see find_code().
    Launch launch;
    std::vector<Test> tests;
};

[[nodiscard]] Manifest load_manifest(const std::filesystem::path& file);

/// `file` is not read. It appears in messages, and the code is looked for beside it. If it ends in
/// .ogn, OmniGraph's defaults apply.
[[nodiscard]] Manifest parse_manifest(std::string_view text, const std::filesystem::path& file);

[[nodiscard]] std::optional<std::size_t> find_attribute(const std::vector<Attribute>& attributes,
                                                        std::string_view name);

/// Parses the TEXT of `--set name=TEXT`. It is JSON, as in a "default", but the outer brackets and
/// the quotes around a string are optional: "0.5", "true" and "1,0,0" are all valid. The value is
/// checked against the attribute's limits, and any error message names the attribute.
[[nodiscard]] Value parse_value(const Attribute& attribute, std::string_view text);

/// Describes the first difference between two values, as in "element 2, component 1 is 4, not 5",
/// or returns nothing if they match. Track names and rates are not compared. Without a tolerance,
/// floats may differ by a few rounding errors and byte texels by 1, and integers must be equal.
[[nodiscard]] std::optional<std::string> mismatch(const Type& type, const Value& actual,
                                                  const Value& expected,
                                                  std::optional<double> tolerance);

}  // namespace demo::cook
