// However a GL object is made and used, glcu must give the right bytes or a justified refusal.
//
//   GLCU_VARIETY_SEED      the first seed (default 1)
//   GLCU_VARIETY_CASES     how many seeds to run
//   GLCU_VARIETY_ONLY      runs only the cases that have all these words, such as "view=nested"
//   GLCU_VARIETY_SKIP      leaves out the cases that have any of these words
//   GLCU_VARIETY_LOG       a file that gets one line for every case
//   GLCU_VARIETY_GL_ALONE  if it is set, the cases run without glcu
//
// The first failing cases go to standard error as they happen, and the summary to standard output.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <optional>
#include <sstream>

#include "contract/contract_test.hpp"
#include "variety/frames.hpp"
#include "variety/report/crash_note.hpp"
#include "variety/report/report.hpp"
#include "variety/runtime.hpp"

namespace glcu::test::variety {
namespace {

std::string setting(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

unsigned number_setting(const char* name, unsigned otherwise) {
    const std::string text = setting(name);
    if (text.empty()) return otherwise;
    if (text.size() > 9 || text.find_first_not_of("0123456789") != std::string::npos) {
        throw std::invalid_argument{std::string{name} + " must be a number of up to nine digits"};
    }
    return static_cast<unsigned>(std::stoul(text));
}

std::vector<std::string> words_setting(const char* name) {
    std::istringstream words{setting(name)};
    return {std::istream_iterator<std::string>{words}, {}};
}

/// The cases that the environment asks for. Sparse objects come last, because they are the most
/// likely to cost the CUDA context.
std::vector<Case> chosen_cases() {
    const unsigned first = number_setting("GLCU_VARIETY_SEED", 1);
    const unsigned count = number_setting("GLCU_VARIETY_CASES", default_case_count());
    const std::vector<std::string> only = words_setting("GLCU_VARIETY_ONLY");
    const std::vector<std::string> skip = words_setting("GLCU_VARIETY_SKIP");
    std::vector<Case> cases;
    for (unsigned seed = first; seed < first + count; ++seed) {
        Case drawn = draw_case(seed);
        const std::string description = describe(drawn);
        const auto has = [&](const std::string& word) {
            return description.find(' ' + word + ' ') != std::string::npos;
        };
        if (std::ranges::all_of(only, has) && std::ranges::none_of(skip, has)) {
            cases.push_back(std::move(drawn));
        }
    }
    std::ranges::sort(cases, {},
                      [](const Case& drawn) { return std::pair{drawn.sparse, drawn.seed}; });
    return cases;
}

class Variety : public ContractTest {
protected:
    void SetUp() override {
        ContractTest::SetUp();
        if (!ready()) return;
        ASSERT_TRUE(succeeds(cudaMallocHost(&host_memory_, host_bytes)));
        shaders_.emplace();
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glDisable(GL_DITHER);
    }

    void TearDown() override {
        if (!ready()) return;
        glEnable(GL_DITHER);
        glPixelStorei(GL_PACK_ALIGNMENT, 4);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
        shaders_.reset();
        EXPECT_TRUE(succeeds(cudaFreeHost(host_memory_)));
        ContractTest::TearDown();
    }

    Outcome run(const Case& drawn, Planted planted = Planted::nothing) {
        const std::span memory{static_cast<std::byte*>(host_memory_), host_bytes};
        return run_case({stream(), *shaders_, messages(), memory}, drawn, planted);
    }

    /// Plants a fault in the first cases that suit it and are otherwise right.
    void expect_noticed(Planted planted, std::string_view expected, bool (*suits)(const Case&)) {
        constexpr int wanted = 8;
        int tried = 0;
        for (unsigned seed = 1; seed < 1000 && tried < wanted; ++seed) {
            const Case drawn = draw_case(seed);
            if (drawn.sparse || !suits(drawn) || run(drawn).verdict != Verdict::right) continue;
            ++tried;
            const Outcome outcome = run(drawn, planted);
            EXPECT_EQ(outcome.label, expected) << log_line(drawn, outcome);
        }
        EXPECT_EQ(tried, wanted);
    }

private:
    static constexpr std::size_t host_bytes = 16 << 20;

    void* host_memory_ = nullptr;
    std::optional<Shaders> shaders_;
};

TEST_F(Variety, ControlNoticesStaleBytesInCuda) {
    expect_noticed(Planted::stale_for_cuda, symptom::cuda_reads, [](const Case& drawn) {
        return drawn.options.access == Access::read_write && !may_need_copying(drawn);
    });
}

TEST_F(Variety, ControlNoticesOneWrongBitInGl) {
    expect_noticed(Planted::bit_from_cuda, symptom::gl_reads,
                   [](const Case& drawn) { return !drawn.read_only && !may_need_copying(drawn); });
}

TEST_F(Variety, ControlNoticesOneWrongBitOutsideAView) {
    expect_noticed(Planted::bit_outside, symptom::outside, [](const Case& drawn) {
        const auto* image = std::get_if<ImageCase>(&drawn.object);
        if (image == nullptr || drawn.options.route != Route::copy) return false;
        const Window& owned = image->windows[image->owned];
        return owned.first_level > 0 || owned.first_layer > 0;
    });
}

TEST_F(Variety, ControlRejectsRefusalsWithoutACause) {
    for (unsigned seed = 1; seed <= 200; ++seed) {
        const Case drawn = draw_case(seed);
        const auto verdict = [&](Reason reason) { return judge(drawn, Error{reason, ""}).verdict; };
        EXPECT_EQ(verdict(Reason::cuda_failure), Verdict::wrong) << describe(drawn);
        EXPECT_EQ(verdict(Reason::out_of_range), Verdict::wrong) << describe(drawn);
        if (drawn.options.route != Route::direct) {
            EXPECT_EQ(verdict(Reason::direct_unavailable), Verdict::wrong) << describe(drawn);
        }
    }
}

TEST_F(Variety, ControlNamesTheFeaturesBehindAFault) {
    std::vector<Record> records;
    for (unsigned seed = 1; seed <= 1000; ++seed) {
        const Case drawn = draw_case(seed);
        const auto* image = std::get_if<ImageCase>(&drawn.object);
        const bool fails = image != nullptr && image->swizzled && drawn.read_only;
        records.push_back(
            make_record(drawn, {fails ? Verdict::wrong : Verdict::right, "fault"}, 0));
    }
    EXPECT_TRUE(mentions(group_failures(records, 1000), {"with swizzle=yes access=const; seed"}));
}

TEST_F(Variety, EveryCaseIsRightOrRefusedWithACause) {
    const std::vector<Case> cases = chosen_cases();
    ASSERT_FALSE(cases.empty()) << "the GLCU_VARIETY_ variables leave no case to run";
    const std::string log_path = setting("GLCU_VARIETY_LOG");
    std::ofstream log{log_path};
    ASSERT_TRUE(log_path.empty() || log) << "cannot write " << log_path;

    // NVIDIA's EGL crashes in its exit handler after texture views have had resident bindless
    // handles, with or without glcu. This handler runs first, and keeps the exit status.
    if (mentions(reinterpret_cast<const char*>(glGetString(GL_VENDOR)), {"NVIDIA"})) {
        on_exit(
            [](int status, void* /*unused*/) {
                std::fflush(nullptr);
                std::_Exit(status);
            },
            nullptr);
    }

    std::vector<Record> records;
    records.reserve(cases.size());
    const CrashNote note{[&] {
        const Case& last = cases[std::min(records.size(), cases.size() - 1)];
        return "in " + describe(last) + '\n' + summarise(records);
    }};
    constexpr int most_shown = 36;
    int failures = 0;
    for (const Case& drawn : cases) {
        CrashNote::still_running();
        const auto start = std::chrono::steady_clock::now();
        const Outcome outcome = run(drawn);
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        records.push_back(make_record(drawn, outcome, time.count()));
        if (log) log << log_line(drawn, outcome) << '\n' << std::flush;
        if (outcome.verdict != Verdict::wrong) continue;
        if (++failures <= most_shown) std::cerr << log_line(drawn, outcome) << '\n';
        if (cudaDeviceSynchronize() != cudaSuccess) {
            ADD_FAILURE() << "the CUDA context was lost in " << log_line(drawn, outcome);
            break;
        }
    }
    std::cout << summarise(records) << std::flush;
    EXPECT_EQ(failures, 0) << "of " << records.size() << " cases; to repeat one, set "
                           << "GLCU_VARIETY_SEED to its seed and GLCU_VARIETY_CASES to 1";
}

}  // namespace
}  // namespace glcu::test::variety
