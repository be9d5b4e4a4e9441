#pragma once

// A program that is written against one release works with every later one.

// NOLINTBEGIN(modernize-macro-to-enum): these are for #if
#define GLCU_VERSION_MAJOR 1
#define GLCU_VERSION_MINOR 0
#define GLCU_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// One number that grows with each release: 10203 for 1.2.3.
#define GLCU_VERSION (GLCU_VERSION_MAJOR * 10000 + GLCU_VERSION_MINOR * 100 + GLCU_VERSION_PATCH)
