#include "cook/host/program/commands.hpp"

#include "cook/host/program/host.hpp"
#include "readers/command_line.hpp"

#include <CLI/App.hpp>

namespace demo::cook {
namespace {

/// A subcommand with its own options. The parent command owns it through a shared pointer.
struct Command {
    Command(const std::string& name, const std::string& description) : program{name, description} {}

    Program program;
    RunOptions options;
};

Command& add_command(Program& parent, const std::string& name, const std::string& description) {
    const auto command = std::make_shared<Command>(name, description);
    CLI::App& app = command->program.app();
    app.add_option("manifests", command->options.manifests, "The operators' manifests, in order")
        ->type_name("OP.json")
        ->required();
    parent.app().add_subcommand(CLI::App_p{command, &app});
    return *command;
}

}  // namespace

void add_run_command(Program& program) {
    auto& [command, options] =
        add_command(program, "run", "Cook a chain of operators and show the result");
    CLI::App& app = command.app();
    app.add_option("--input", options.inputs,
                   "An image, an audio file or a volume; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    app.add_option("--set", options.settings,
                   "Set an input of every operator, or with 2.NAME or OPERATOR.NAME of one")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command.add("--no-panel", options.no_panel, "Show the picture alone");
    command.add(options.common);
    volume::add_load_options(command, options.volumes);
    app.callback([&parsed = options] { run_chain(parsed); });
}

void add_test_command(Program& program) {
    auto& [command, options] =
        add_command(program, "test", "Run the tests that the manifests list, on the GPU");
    command.app().callback([&parsed = options] { test_operators(parsed.manifests); });
}

}  // namespace demo::cook
