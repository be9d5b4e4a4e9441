#include "readers/load.hpp"

#include "readers/formats/formats.hpp"
#include "readers/io/decoder.hpp"
#include "readers/io/text.hpp"

#include <ios>
#include <new>

namespace demo::volume {
namespace {

using Reader = Scan (*)(const std::filesystem::path&, const Progress&);

Reader reader_for_extension(const std::string& extension) {
    if (extension == ".nii" || extension == ".hdr" || extension == ".img") return read_nifti;
    if (extension == ".nrrd" || extension == ".nhdr") return read_nrrd;
    if (extension == ".mha" || extension == ".mhd") return read_metaimage;
    return nullptr;
}

Reader reader_for_content(InputFile& file) {
    std::string start(1024, '\0');
    start.resize(
        make_decoder(file, gzip_or_raw(file))->read(std::as_writable_bytes(std::span{start})));
    const auto has = [&](std::string_view word, std::size_t at) { return start.find(word) == at; };
    if (start.find("NRRD000") <= 3) return read_nrrd;
    if (has("n+1", 344) || has("n+2", 4)) return read_nifti;
    if (lower_case(start).find("ndims") != std::string::npos) return read_metaimage;
    return nullptr;
}

Scan read_any(const std::filesystem::path& path, const RawLayout& raw, const Progress& progress) {
    const bool described = raw.size || raw.type || raw.big_endian;
    const std::string extension = format_extension(path);
    std::error_code ignored;  // Opening the file will report the error.
    Reader reader = read_png_slices;
    if (!std::filesystem::is_directory(path, ignored)) {
        InputFile file{path};
        reader = reader_for_extension(extension);
        if (extension == ".raw" || (described && (reader == nullptr || extension == ".img"))) {
            return read_raw(path, raw, progress);
        }
        if (extension == ".png") refuse(path, "it is one picture; give the folder of the slices");
        if (reader == nullptr) reader = reader_for_content(file);
        if (reader == nullptr && layout_in_name(path).size) return read_raw(path, raw, progress);
    }
    if (reader == nullptr) {
        refuse(path,
               "not a NIfTI, NRRD or MetaImage file; if it has no header, give --dims and --type");
    }
    if (described) {
        refuse(path, "it describes itself; --dims, --type and --big-endian are for raw files");
    }
    return reader(path, progress);
}

}  // namespace

std::filesystem::path without_gz(std::filesystem::path path) {
    if (lower_case(path.extension().string()) == ".gz") path.replace_extension();
    return path;
}

std::string format_extension(const std::filesystem::path& path) {
    return lower_case(without_gz(path).extension().string());
}

Scan load(const std::filesystem::path& path, const RawLayout& raw, const Progress& progress) {
    try {
        Scan scan = read_any(path, raw, progress);
        scan.statistics = measure(scan.voxels());
        return scan;
    } catch (const std::bad_alloc&) {
        refuse(path, "its voxels do not fit in this machine's memory");
    } catch (const std::filesystem::filesystem_error& error) {
        refuse(path, error.code().message());
    } catch (const std::ios::failure& error) {
        refuse(path, error.code().message());
    }
}

}  // namespace demo::volume
