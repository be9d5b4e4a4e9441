#pragma once

// The driver takes a binary without its length and trusts the offsets inside it. A truncated file
// would make it read out of bounds, so the offsets are checked here first.

#include <cstdint>
#include <cstring>
#include <string_view>

#include "glcu/detail/base/text.hpp"
#include "glcu/detail/module/strings.hpp"

namespace glcu::detail {

class BinaryCheck {
public:
    BinaryCheck(std::string_view image, std::string name) : image_{image}, name_{std::move(name)} {}

    /// Throws Reason::invalid_image unless this is PTX, or a complete cubin or fatbin.
    void run() const {
        if (image_.empty()) refuse("it is empty");
        if (has_prefix(image_, "\177ELF")) {
            check_cubin();
        } else if (has_prefix(image_, "\x50\xED\x55\xBA")) {
            check_fatbin();
        } else {
            check_ptx();
        }
    }

private:
    using Size = std::uint64_t;

    [[noreturn]] void refuse(const Text& cause) const {
        fail(Reason::invalid_image, {"cannot load ", name_, ": ", cause});
    }

    void require_inside(Size offset, Size bytes) const {
        if (offset <= image_.size() && bytes <= image_.size() - offset) return;
        refuse({"it is cut short or damaged: it has ", image_.size(), " bytes, but refers to ",
                bytes, " at offset ", offset});
    }

    template <class Field>
    [[nodiscard]] Size field(Size offset) const {
        require_inside(offset, sizeof(Field));
        Field value{};
        std::memcpy(&value, image_.data() + offset, sizeof value);
        return value;
    }
    [[nodiscard]] Size u16(Size offset) const { return field<std::uint16_t>(offset); }
    [[nodiscard]] Size u32(Size offset) const { return field<std::uint32_t>(offset); }
    [[nodiscard]] Size u64(Size offset) const { return field<std::uint64_t>(offset); }

    /// A cubin is a 64-bit ELF file, with tables of segments and of sections.
    void check_cubin() const {
        constexpr Size cuda_machine = 190;
        constexpr Size segment_bytes = 56;
        if (u16(18) != cuda_machine) {
            refuse("it is an ELF file for a CPU, not a cubin; make one with nvcc --cubin");
        }
        if (image_[4] != 2) refuse("it is not a 64-bit cubin");

        const Size segments = u64(32);
        const Size segment_count = u16(56);
        require_inside(segments, segment_count * segment_bytes);
        for (Size i = 0; i < segment_count; ++i) {
            const Size segment = segments + i * segment_bytes;
            require_inside(u64(segment + 8), u64(segment + 32));
        }
        check_sections();
    }

    void check_sections() const {
        constexpr Size section_bytes = 64;
        constexpr Size no_bits = 8;
        constexpr Size first_vendor_type = 0x70000000;
        const Size sections = u64(40);
        const Size count = u16(60);
        const Size names = u16(62);
        require_inside(sections, count * section_bytes);
        if (u16(58) != section_bytes || names >= count) refuse("its table of sections is damaged");

        const Size names_bytes = u64(sections + names * section_bytes + 32);
        for (Size i = 0; i < count; ++i) {
            const Size section = sections + i * section_bytes;
            if (u32(section) >= names_bytes) refuse({"the name of section ", i, " is damaged"});
            // Like SHT_NOBITS, some of NVIDIA's section types have a size but no bytes in the file.
            const Size type = u32(section + 4);
            if (type == no_bits) continue;
            require_inside(u64(section + 24), type < first_vendor_type ? u64(section + 32) : 0);
        }
    }

    /// A fatbin is a header followed by entries. Each entry gives the sizes of its header and code.
    void check_fatbin() const {
        constexpr Size least_header = 16;
        Size entry = u16(6);
        require_inside(entry, u64(8));
        const Size end = entry + u64(8);
        if (entry < least_header || entry == end) refuse("it is a fatbin with no code");
        while (entry < end) {
            const Size header = u32(entry + 4);
            const Size code = u64(entry + 8);
            if (header < least_header) refuse({"its entry at offset ", entry, " is damaged"});
            require_inside(entry + header, code);
            entry += header + code;
        }
    }

    void check_ptx() const {
        const std::string_view text = image_.substr(0, image_.find_last_not_of('\0') + 1);
        const auto has = [&](std::string_view part) { return text.find(part) != text.npos; };
        if (has({"\0", 1}) || !has(".version")) {
            refuse(has("__global__") ? "it is CUDA source; compile it with glcu::compile first"
                                     : "it is not PTX, a cubin or a fatbin");
        }
    }

    std::string_view image_;
    std::string name_;
};

}  // namespace glcu::detail
