#pragma once

#include "cook/host/program/session.hpp"

namespace demo::cook {

/// Makes the Dear ImGui calls for each operator: a control for each single value that no output
/// feeds, its `cpu` results, and the log of a reload that failed.
void show_controls(Session& session);

}  // namespace demo::cook
