#pragma once

#include "unit/files/nifti_file.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace demo::test {

/// Builds DICOM data with explicit VRs, independently of the library that the demo reads it with.
class DicomFile {
public:
    static constexpr std::uint32_t position = 0x0020'0032;
    static constexpr std::uint32_t orientation = 0x0020'0037;
    static constexpr std::uint32_t slope = 0x0028'1053;
    static constexpr std::uint32_t pixels = 0x7FE0'0010;

    template <class Number>
    static std::string binary(Number value) {
        return bytes_of(&value, 1);
    }

    static std::string tag_bytes(std::uint32_t tag) { return binary((tag << 16U) | (tag >> 16U)); }

    static std::string item(const std::string& content) {
        return tag_bytes(0xFFFE'E000) + binary(static_cast<std::uint32_t>(content.size())) +
               content;
    }

    DicomFile& set(std::uint32_t tag, const std::string& vr, std::string value) {
        if (value.size() % 2 != 0) value += vr == "UI" ? '\0' : ' ';
        const bool is_long = vr == "OB" || vr == "OW" || vr == "OF" || vr == "SQ";
        const std::string length =
            is_long ? std::string(2, '\0') + binary(static_cast<std::uint32_t>(value.size()))
                    : binary(static_cast<std::uint16_t>(value.size()));
        elements[tag] = tag_bytes(tag) + vr + length + value;
        return *this;
    }

    DicomFile& set(std::uint32_t tag, std::uint16_t value) { return set(tag, "US", binary(value)); }

    /// Stores one frame of 16-bit pixels, at most 128, with run-length encoding.
    void set_compressed(const std::string& little_endian) {
        const auto count = static_cast<std::uint32_t>(little_endian.size() / 2);
        std::string segments;
        for (const std::size_t byte : {1U, 0U}) {
            segments += static_cast<char>(count - 1);  // One literal run.
            for (std::size_t at = byte; at < little_endian.size(); at += 2)
                segments += little_endian[at];
            segments.resize(segments.size() + (segments.size() % 2));
        }
        const std::array<std::uint32_t, 16> offsets{
            2, 64, 64 + static_cast<std::uint32_t>(segments.size() / 2)};
        set_fragment("1.2.840.10008.1.2.5", bytes_of(offsets.data(), 16) + segments);
    }

    /// Stores one frame that is already compressed.
    void set_fragment(const std::string& syntax, const std::string& fragment) {
        elements[pixels] = tag_bytes(pixels) + std::string{"OB\0\0\xFF\xFF\xFF\xFF", 8} + item("") +
                           item(fragment) + tag_bytes(0xFFFE'E0DD) + binary(0U);
        syntax_ = syntax;
    }

    [[nodiscard]] std::string data_set() const {
        std::string all;
        for (const auto& [tag, element] : elements) all += element;
        return all;
    }

    [[nodiscard]] std::string bytes() const { return preamble(syntax_) + data_set(); }

    /// Returns all that comes before the data set.
    static std::string preamble(const std::string& syntax) {
        DicomFile meta;
        meta.set(0x0002'0010, "UI", syntax);
        meta.set(0x0002'0000, "UL", binary(static_cast<std::uint32_t>(meta.data_set().size())));
        return std::string(128, '\0') + "DICM" + meta.data_set();
    }

    std::map<std::uint32_t, std::string> elements;

private:
    std::string syntax_ = "1.2.840.10008.1.2.1";
};

}  // namespace demo::test
