// Generates attributes.h. A manifest cannot inject code into it: the only text that is copied from
// the manifest is the identifiers that member_name() has validated.

#include "cook/manifest/code/code.hpp"
#include "cook/manifest/code/layout.hpp"

#include <algorithm>
#include <sstream>

namespace demo::cook {
namespace {

enum class Language { c, cpp };

std::string scalar_name(Scalar scalar, Language language) {
    const bool c = language == Language::c;
    switch (scalar) {
        case Scalar::boolean: return c ? "_Bool" : "bool";
        case Scalar::uint8: return "unsigned char";
        case Scalar::int32: return "int";
        case Scalar::uint32: return "unsigned";
        case Scalar::int64: return "long long";
        case Scalar::uint64: return "unsigned long long";
        case Scalar::float16: return c ? "unsigned short" : "__half";
        case Scalar::float32: return "float";
        default: return "double";
    }
}

std::string element_name(const Type& type, Language language) {
    if (type.kind == Kind::transform) return "GlcuTransform";
    if (type.kind == Kind::camera) return "GlcuCamera";
    std::string scalar = scalar_name(type.scalar, language);
    if (type.components == 1 || language == Language::c) return scalar;
    const std::string count = std::to_string(type.components);
    if (is_texture(type)) return (type.scalar == Scalar::uint8 ? "::uchar" : "::float") + count;
    if (type.role != Role::matrix) return "::glcu::op::Tuple<" + scalar + ", " + count + ">";
    return "::glcu::op::Matrix<" + scalar + ", " + std::to_string(matrix_side(type)) + ">";
}

std::string view_name(const Attribute& attribute, const std::string& texel) {
    const std::string axes = attribute.type.kind == Kind::image ? "2D<" : "3D<";
    switch (attribute.access) {
        case ImageAccess::surface: return "::glcu::op::Surface" + axes + texel + ">";
        case ImageAccess::sampler: return "::glcu::op::Sampler" + axes + texel + ">";
        default: return "::glcu::op::Linear<" + texel + ">";
    }
}

std::string declare(const Attribute& attribute, Passing passing, bool input, Language language) {
    const bool c = language == Language::c;
    const std::string element = element_name(attribute.type, language);
    const std::string target = (input ? "const " : "") + element;
    const std::string name = " " + attribute.member;
    switch (passing) {
        case Passing::by_value:
            if (c && attribute.type.kind == Kind::value && attribute.type.components > 1) {
                return element + name + "[" + std::to_string(attribute.type.components) + "]";
            }
            return element + name;
        case Passing::pointer: return target + "*" + name;
        case Passing::array: return (c ? "GlcuArray" : "::glcu::Span<" + target + ">") + name;
        case Passing::image: return (c ? "GlcuImage" : view_name(attribute, target)) + name;
        default: return (c ? "GlcuChannels" : "::glcu::op::Channels<" + target + ">") + name;
    }
}

struct Field {
    std::size_t offset = 0;
    std::string name;
    std::string declaration;
    std::string comment;
};

std::vector<Field> fields_of(const std::vector<Attribute>& attributes, const StructLayout& layout,
                             bool input, Language language) {
    std::vector<Field> fields;
    for (std::size_t at = 0; at < attributes.size(); ++at) {
        const Attribute& attribute = attributes[at];
        const Member& member = layout.members[at];
        const char* memory = attribute.memory == Memory::cpu ? "cpu" : "cuda";
        fields.push_back({member.offset, attribute.member,
                          declare(attribute, member.passing, input, language),
                          attribute.order.empty() ? memory : attribute.order});
    }
    std::ranges::sort(fields, {}, &Field::offset);
    return fields;
}

void print_struct(std::ostream& out, const std::string& name, std::vector<Field> fields,
                  std::size_t size, Language language) {
    if (fields.empty()) fields.push_back({0, "none", "char none", "A struct cannot be empty."});
    const bool c = language == Language::c;
    out << '\n' << (c ? "typedef struct " : "struct alignas(8) ") << name << " {\n";
    for (const Field& field : fields) {
        out << (c && field.offset == 0 ? "    _Alignas(8) " : "    ") << field.declaration
            << ";  // " << field.comment << '\n';
    }
    out << '}' << (c ? " " + name : "") << ";\n";
    const char* check = c ? "_Static_assert(" : "static_assert(";
    out << check << "sizeof(" << name << ") == " << size << ", \"the host's size\");\n";
    for (const Field& field : fields) {
        out << check << "GLCU_OFFSET_OF(" << name << ", " << field.name << ") == " << field.offset
            << ", \"the host's offset\");\n";
    }
}

void print_structs(std::ostream& out, const Manifest& manifest, const Layout& layout,
                   Language language) {
    std::vector<Field> inputs = fields_of(manifest.inputs, layout.inputs, true, language);
    if (layout.time_offset) inputs.push_back({*layout.time_offset, "time", "GlcuTime time", "cpu"});
    print_struct(out, "Inputs", inputs, layout.inputs.size, language);
    print_struct(out, "Outputs", fields_of(manifest.outputs, layout.outputs, false, language),
                 layout.outputs.size, language);
}

}  // namespace

std::string generate_header(const Manifest& manifest) {
    const Layout layout = layout_of(manifest);
    std::ostringstream out;
    out << "// Written by `cook header`. Edit the manifest instead.\n"
           "#pragma once\n\n"
           "#include <glcu/operator.h>\n\n"
           "#define GLCU_OPERATOR_STAMP "
        << layout.stamp
        << "ULL\n\n"
           "#if defined(__cplusplus)\n\n"
           "#include <glcu/operator_views.hpp>\n";
    print_structs(out, manifest, layout, Language::cpp);
    out << "\n#if defined(__CUDACC__)\n"
           "extern \"C\" {\n"
           "__device__ unsigned long long "
        << module_stamp_name
        << " = GLCU_OPERATOR_STAMP;\n"
           "}\n"
           "#endif\n\n"
           "#else\n";
    print_structs(out, manifest, layout, Language::c);
    out << "\n#endif\n";
    return out.str();
}

}  // namespace demo::cook
