#pragma once

#include "cook/host/program/session.hpp"

namespace demo::cook {

/// Builds the Dear ImGui panel. For each operator it shows a control for each unconnected input
/// that is a number, a tuple or a matrix, a summary of the outputs, and the log of a failed reload.
void show_controls(Session& session);

}  // namespace demo::cook
