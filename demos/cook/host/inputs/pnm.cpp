#include "common/errors.hpp"
#include "cook/host/inputs/picture_file.hpp"

#include <netpbm/pam.h>

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <memory>
#include <new>

namespace demo::cook {
namespace {

/// Runs `call`, and throws libnetpbm's message if it fails. The library reports a failure with
/// longjmp, so `call` must not have variables with destructors.
template <class Call>
void call_netpbm(const Call& call) {
    static std::string message;
    pm_setusererrormsgfn([](const char* text) { message = text; });
    std::jmp_buf on_failure;
    pm_setjmpbuf(&on_failure);
    if (setjmp(on_failure) != 0) {  // NOLINT(cert-err52-cpp, modernize-avoid-setjmp-longjmp)
        std::ranges::replace_if(message, [](char letter) { return letter < ' '; }, ' ');
        throw BadInput{message};
    }
    call();
}

/// One or two samples are grey, and three or four are RGB. With two or four, the last is alpha.
Rgba pixel_of(const pam& header, const sample* samples) {
    const auto scaled = [&](unsigned plane) {
        return static_cast<std::uint8_t>(pnm_scalesample(samples[plane], header.maxval, 255));
    };
    const bool grey = header.depth < 3;
    return {scaled(0), scaled(grey ? 0 : 1), scaled(grey ? 0 : 2),
            header.depth % 2 == 0 ? scaled(header.depth - 1) : std::uint8_t{255}};
}

Image read_pnm(std::FILE* file, std::size_t file_size) {
    pam header{};
    call_netpbm([&] { pnm_readpaminit(file, &header, PAM_STRUCT_SIZE(tuple_type)); });
    const auto width = static_cast<std::size_t>(header.width);
    const auto height = static_cast<std::size_t>(header.height);
    if (width == 0 || height == 0) throw BadInput{"it has no pixels"};
    if (header.depth > 4) throw BadInput{"it has more than four channels"};
    // Even a bitmap needs a byte for eight pixels.
    if (width * height / 8 > file_size) throw BadInput{"it is truncated"};

    std::vector<sample> samples(width * header.depth);
    std::vector<sample*> row(width);
    for (std::size_t x = 0; x < width; ++x) row[x] = &samples[x * header.depth];
    Image image = Image::blank({header.width, header.height});
    for (std::size_t y = height; y-- > 0;) {
        call_netpbm([&] { pnm_readpamrow(&header, row.data()); });
        for (std::size_t x = 0; x < width; ++x) {
            image.pixels[(y * width) + x] = pixel_of(header, row[x]);
        }
    }
    return image;
}

}  // namespace

Image decode_pnm(std::string bytes, const std::string& name) try {
    // libnetpbm wants white space after the last number of an ASCII file, which people leave out.
    if (bytes.starts_with("P2") || bytes.starts_with("P3")) bytes += '\n';
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file{
        fmemopen(bytes.data(), bytes.size(), "rb")};
    if (!file) throw std::bad_alloc{};
    return read_pnm(file.get(), bytes.size());
} catch (const BadInput& error) {
    throw BadInput{"cannot read " + name + " as a PNM file: " + error.what()};
}

}  // namespace demo::cook
