#pragma once

// How a case can end, and which refusals are acceptable.

#include <optional>
#include <string>
#include <string_view>

#include <glcu/error.hpp>

#include "variety/cases/case.hpp"

namespace glcu::test::variety {

enum class Verdict { right, refused, wrong };

/// The kinds of wrong outcome.
namespace symptom {
inline constexpr std::string_view cuda_reads = "CUDA reads wrong bytes";
inline constexpr std::string_view gl_reads = "GL reads wrong bytes";
inline constexpr std::string_view outside = "texels outside the owner's image changed";
inline constexpr std::string_view shape = "wrong extent or levels";
inline constexpr std::string_view gl_error = "GL error";
inline constexpr std::string_view cuda_error = "CUDA error";
inline constexpr std::string_view bad_refusal = "unjustified refusal";
inline constexpr std::string_view wrong_route = "unjustified route";
inline constexpr std::string_view message = "unexpected message";
inline constexpr std::string_view exception = "exception";
/// The fault is the GL driver's or this test's, since the case also fails with no owner at all.
inline constexpr std::string_view gl_alone = "fails in GL alone";
}  // namespace symptom

struct Outcome {
    Verdict verdict = Verdict::right;
    std::string label;  ///< The Reason of a refusal, or the symptom of a wrong outcome.
    std::string detail;
    std::optional<Route> taken;  ///< The owner's last route, if there was an owner.
};

/// Whether the object is of a kind that CUDA may be unable to share in place. Only then may
/// Route::direct refuse it, or Route::automatic copy it.
bool may_need_copying(const Case& drawn);

/// Judges an Error from an owner or a map. `level` is the mip level that was asked for, if any.
Outcome judge(const Case& drawn, const Error& error, std::optional<int> level = {});

}  // namespace glcu::test::variety
