#include "common/errors.hpp"
#include "readers/decoder/protocol.hpp"
#include "readers/formats/formats.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace demo::volume {
namespace {

/// Runs the decoder program that lies beside this one, and stops it when destroyed.
class DecoderProcess {
public:
    DecoderProcess(const Path& path, std::array<std::string, 5> arguments) : culprit{path} {
        std::string program =
            std::filesystem::read_symlink("/proc/self/exe").replace_filename("glcu-decode-volume");
        std::vector<char*> words{program.data()};
        for (std::string& argument : arguments) words.push_back(argument.data());
        words.push_back(nullptr);
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
            throw std::system_error{errno, std::generic_category()};
        output_.reset(fdopen(ends[0], "r"));
        posix_spawn_file_actions_t actions{};
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        const int error =
            output_ ? posix_spawn(&id_, program.c_str(), &actions, nullptr, words.data(), environ)
                    : errno;
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        if (error != 0)
            refuse(path,
                   "reading it needs " + program + ": " + std::generic_category().message(error));
    }
    DecoderProcess(const DecoderProcess&) = delete;
    DecoderProcess& operator=(const DecoderProcess&) = delete;
    ~DecoderProcess() {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    void read(void* bytes, std::size_t count) {
        if (std::fread(bytes, 1, count, output_.get()) == count) return;
        siginfo_t ending{};
        waitid(P_PID, static_cast<id_t>(id_), &ending, WEXITED | WNOWAIT);
        if (ending.si_code == CLD_EXITED && ending.si_status == 127)  // From the dynamic linker.
            refuse(culprit, "reading it needs glcu-decode-volume, which lacks a shared library");
        refuse(culprit, "its decoder stopped; the data is probably truncated or damaged");
    }

    Path culprit;  ///< The file that is named if the decoder stops.

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> output_{nullptr, std::fclose};
    pid_t id_ = 0;
};

}  // namespace

Scan run_decoder(const Path& path, const std::string& format, const LoadOptions& options,
                 const Progress& progress) {
    DecoderProcess decoder{path,
                           {format, path, options.channel ? std::to_string(*options.channel) : "",
                            options.series.value_or(""), options.spacing ? "yes" : ""}};
    Scan scan;
    std::size_t total = 1;
    for (Message message; message.kind != Message::Kind::end;
         progress(static_cast<double>(scan.bytes.size()) / static_cast<double>(total))) {
        decoder.read(&message, sizeof message);
        if (message.kind == Message::Kind::voxels) {
            scan.bytes.reserve(total);  // Only now has the decoder found data behind the header.
            scan.bytes.resize(scan.bytes.size() + message.size);
            decoder.read(&scan.bytes[scan.bytes.size() - message.size], message.size);
        } else if (message.kind == Message::Kind::summary) {
            Summary summary;
            decoder.read(&summary, sizeof summary);
            std::tie(scan.size, scan.type, scan.slope, scan.intercept, scan.axes) = std::tie(
                summary.size, summary.type, summary.slope, summary.intercept, summary.axes);
            decoder.culprit = path;
            scan.anatomical = summary.anatomical;
            check_side_limit(path, scan, options);
            total = voxel_count(scan.size) * stored_bytes(scan.type);
        } else {
            std::string text(message.size, '\0');
            decoder.read(text.data(), text.size());
            if (message.kind == Message::Kind::refusal) throw BadInput{text};
            if (message.kind == Message::Kind::notice) scan.notices.push_back(text);
            if (message.kind == Message::Kind::file)
                decoder.culprit = scan.files.emplace_back(text);
        }
    }
    return scan;
}

}  // namespace demo::volume
