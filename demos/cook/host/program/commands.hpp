#pragma once

#include "common/program.hpp"

namespace demo::cook {

// Each function adds a subcommand, which runs as a callback while `program` parses its arguments.

/// `run OP.json...`: cooks a chain of operators and shows the result.
void add_run_command(Program& program);

/// `test OP.json...`: runs the tests that the manifests list.
void add_test_command(Program& program);

}  // namespace demo::cook
