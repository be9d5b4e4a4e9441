// glcu-cook runs and tests operators, and helps to write them. An operator is a CUDA kernel or a
// shared library that declares its inputs and outputs in a JSON manifest. To "cook" an operator is
// to execute it once, as in Houdini and TouchDesigner.

#include "common/program.hpp"
#include "cook/check.hpp"
#include "cook/host/program/commands.hpp"
#include "cook/manifest/code/code.hpp"

#include <CLI/App.hpp>

#include <iostream>
#include <string>
#include <vector>

namespace demo::cook {
namespace {

struct Arguments {
    std::vector<std::string> manifests;
    std::string file;
    int architecture = 75;
};

void add_author_commands(CLI::App& app, Arguments& arguments) {
    CLI::App& check =
        *app.add_subcommand("check", "Validate manifests and compile their .cu files, with no GPU");
    check.add_option("OP.json", arguments.manifests, "The manifests")->required();
    check.add_option("--arch", arguments.architecture, "The architecture to compile for")
        ->check(CLI::Range(10, 9999))
        ->capture_default_str();
    check.callback([&] {
        for (const std::string& file : arguments.manifests) {
            check_operator(file, arguments.architecture, std::cout);
        }
    });

    CLI::App& header =
        *app.add_subcommand("header", "Print the declarations for an operator's code");
    header.add_option("OP.json", arguments.file, "The manifest")->required();
    header.callback([&] { std::cout << generate_header(load_manifest(arguments.file)); });

    CLI::App& create =
        *app.add_subcommand("new", "Write a working operator: NAME.json and NAME.cu");
    create.add_option("NAME", arguments.file, "The name, which may start with a folder")
        ->required();
    create.callback([&] {
        const auto [manifest, source] = write_template(arguments.file);
        std::cout << "Wrote " << manifest.string() << " and " << source.string() << '\n';
    });
}

}  // namespace
}  // namespace demo::cook

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws here only for a malformed option name.
int main(int argc, char** argv) {
    demo::Program program{"glcu-cook", "Runs CUDA kernels that declare their data in a manifest"};
    program.app().require_subcommand(1);
    demo::cook::add_run_command(program);
    demo::cook::add_test_command(program);
    demo::cook::Arguments arguments;
    demo::cook::add_author_commands(program.app(), arguments);
    return program.run(argc, argv, [] {});
}
