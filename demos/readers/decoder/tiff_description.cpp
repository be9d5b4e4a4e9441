#include "readers/decoder/tiff_description.hpp"

namespace demo::volume {
namespace {

Role role_of_letter(char letter) {
    if (letter == 'Z' || letter == 'C') return letter == 'Z' ? Role::space : Role::colour;
    return letter == 'T' ? Role::frame : Role::component;
}

/// Micrometres are the default, and have too many spellings to list.
double micrometres_in(const std::string& unit) {
    if (unit == "nm" || unit == "mm") return unit == "nm" ? 1e-3 : 1e3;
    return unit == "cm" ? 1e4 : 1.0;
}

/// Returns the axes of tifffile's "shape" that count pages. The faster ones lie within a page.
std::vector<Axis> axes_of_shape(const std::string& text, const Slice& page) {
    const auto shape = search(text, R"("shape": *\[([0-9, ]+)])");
    if (shape.empty()) return {};
    const std::vector<int> sides = to_numbers<int>(split(shape[1], ", "));
    const auto names = search(text, R"re("axes": *"([A-Z]+)")re");
    const bool named = !names.empty() && names[1].size() == sides.size();
    std::vector<Axis> axes;
    std::size_t within = page.pixels() * page.samples;
    for (std::size_t index = sides.size(); index-- > 0;) {
        if (sides[index] == 0) break;
        if (within > 1) {
            within /= static_cast<std::size_t>(sides[index]);
        } else {
            axes.push_back({sides[index], role_of_letter(named ? names[1][index] : '?')});
        }
    }
    return axes;
}

}  // namespace

Arrangement parse_tiff_description(const std::string& text, const Slice& page,
                                   const glm::dvec2& pixel_size) {
    const auto field = [&](const std::string& key) {
        const auto groups = search(text, "[[:space:]]" + key + "=[\"']?([^\"'[:space:]]+)");
        return groups.empty() ? "" : groups[1];
    };
    const auto count = [&](const std::string& key) -> std::int64_t {
        return to_number<int>(field(key)).value_or(1);
    };
    const auto length = [&](const std::string& key) {
        return to_number<double>(field(key)).value_or(1.0);
    };
    Arrangement found;
    std::array<std::string, 3> units;
    if (text.starts_with("ImageJ=")) {
        const bool plain = count("channels") == 1 && count("frames") == 1;
        found.axes = {{count("channels"), Role::colour},
                      {count(plain && count("slices") == 1 ? "images" : "slices"), Role::space},
                      {count("frames"), Role::frame}};
        if (!field("unit").empty() || !field("spacing").empty())
            found.spacing = {pixel_size, length("spacing")};
        units = {field("unit"), field("yunit"), field("zunit")};
        for (std::string& unit : units) unit = unit.empty() ? units[0] : unit;
    } else if (const auto order = search(text, "DimensionOrder=.XY([CTZ]{3})"); !order.empty()) {
        for (const char letter : order[1]) {
            // SizeC also counts the samples of a colour page.
            const auto share = static_cast<std::int64_t>(letter == 'C' ? page.samples : 1);
            found.axes.push_back(
                {count(std::string{"Size"} + letter) / share, role_of_letter(letter)});
        }
        found.spacing = {length("PhysicalSizeX"), length("PhysicalSizeY"), length("PhysicalSizeZ")};
        units = {field("PhysicalSizeXUnit"), field("PhysicalSizeYUnit"),
                 field(field("PhysicalSizeZ").empty() ? "PhysicalSizeXUnit" : "PhysicalSizeZUnit")};
        found.is_ome = true;
    } else {
        found.axes = axes_of_shape(text, page);
    }
    found.spacing.y *= micrometres_in(units[1]) / micrometres_in(units[0]);
    found.spacing.z *= micrometres_in(units[2]) / micrometres_in(units[0]);
    std::erase_if(found.axes, [](const Axis& axis) { return axis.size < 2; });
    return found;
}

}  // namespace demo::volume
