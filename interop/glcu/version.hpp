#pragma once

// A program written for one release of glcu also works with every later release.

// NOLINTBEGIN(modernize-macro-to-enum): these are for #if
#define GLCU_VERSION_MAJOR 1
#define GLCU_VERSION_MINOR 1
#define GLCU_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// The version as one number, for comparisons: 1.2.3 is 10203.
#define GLCU_VERSION (GLCU_VERSION_MAJOR * 10000 + GLCU_VERSION_MINOR * 100 + GLCU_VERSION_PATCH)
