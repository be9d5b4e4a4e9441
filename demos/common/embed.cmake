# Script: writes OUTPUT, a source file that holds the bytes of FILES (relative to ROOT).

set(entries "")
foreach(name IN LISTS FILES)
  file(READ "${ROOT}/${name}" hex HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
  string(APPEND entries "    if (name == \"${name}\") return \"${escaped}\"sv;\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"common/embedded.hpp\"

#include <stdexcept>
#include <string>

std::string_view demo::embedded(std::string_view name) {
    using namespace std::literals;
${entries}    throw std::logic_error{\"no embedded file is named \" + std::string{name}};
}
")
