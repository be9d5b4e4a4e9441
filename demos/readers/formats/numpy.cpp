#include "readers/formats/formats.hpp"

#include <algorithm>

namespace demo::volume {

Layout describe_numpy(const Path& path) {
    InputFile file = InputFile::unpacked(path);
    const std::string start = file.read(10);
    if (start.size() < 10 || !start.starts_with("\x93NUMPY"))
        refuse(path, "truncated or not a NumPy file");
    // From version 2 on the length has four bytes. Only a structured type would need the upper two.
    const std::size_t padding = file.read(start[6] > 1 ? 2U : 0U).size();
    const std::size_t length =
        static_cast<std::uint8_t>(start[8]) + (256U * static_cast<std::uint8_t>(start[9]));
    const std::string header = file.read(std::min<std::size_t>(length, 4096));
    if (header.size() < std::min<std::size_t>(length, 4096))
        refuse(path, "truncated within its header");
    const auto field = [&](const std::string& key, const std::string& value) {
        auto groups = search(header, key + "['\"] *: *" + value);
        if (groups.empty()) refuse(path, "its header has no plain '" + key + "'");
        return groups;
    };
    const auto type = field("descr", "['\"]([<>|=]?)([a-zA-Z])([0-9]{0,4})");
    const std::string kind =
        type[2] == "f"
            ? "float"
            : (type[2] == "i" ? "int" : (type[2] == "u" || type[2] == "b" ? "uint" : type[2]));
    const auto stored = type_named(kind + std::to_string(8 * to_number<int>(type[3]).value_or(0)));
    if (!stored) refuse_type(path, excerpt(type[2] + type[3]));

    const std::string shape = field("shape", "\\(([^)]*)\\)")[1];
    std::vector<std::int64_t> sides = to_numbers<std::int64_t>(split(shape, ", L"));
    if (sides.empty())
        refuse(path, "its shape is " + excerpt(shape) + ", and must be a list of sizes");
    Layout layout{.header = path,
                  .type = *stored,
                  .big_endian = type[1] == ">",
                  .codec = file.codec(),
                  .offset = start.size() + padding + length};
    layout.add_axes(sides);
    // With four axes or more, a short last one holds colour. If four remain, the slowest one counts
    // frames.
    if (sides.size() > 3 && sides.back() <= 4) layout.axes.back().role = Role::colour;
    if (field("fortran_order", "(True|False)")[1] == "False") std::ranges::reverse(layout.axes);
    if (std::ranges::count(layout.axes, Role::space, &Axis::role) > 3 &&
        layout.axes.back().role == Role::space)
        layout.axes.back().role = Role::component;
    return layout;
}

}  // namespace demo::volume
