#include "readers/decoder/stack.hpp"

#define MINC2 1  // Makes the netCDF calls of minc.h work on MINC 2 files too.

#include <fcntl.h>
#include <minc.h>
#include <netcdf_mem.h>
#include <sys/mman.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

// libminc's first interface reads both MINC 1, which is netCDF, and MINC 2, which is HDF5. Its
// handles stay open until the decoder exits.

namespace demo::volume {
namespace {

/// From a file, netCDF reads zeros past the end. From memory it reports an error.
bool holds_last_voxel(const Path& path, const std::vector<long>& sides) {
    const std::size_t size = std::filesystem::file_size(path);
    void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, open(path.c_str(), O_RDONLY), 0);
    std::vector<std::size_t> last(sides.size());
    std::ranges::transform(sides, last.begin(),
                           [](long side) { return static_cast<std::size_t>(side - 1); });
    int file = 0;
    int image = 0;
    double value = 0.0;
    return memory != MAP_FAILED &&
           nc_open_mem("minc", NC_NOWRITE, size, memory, &file) == NC_NOERR &&
           nc_inq_varid(file, MIimage, &image) == NC_NOERR &&
           nc_get_var1_double(file, image, last.data(), &value) == NC_NOERR;
}

/// Returns a spatial dimension's step. MINC's world is RAS, as that of `Scan::axes` is.
glm::dvec3 minc_step(int file, const std::string& name) {
    glm::dvec3 direction = glm::dmat3{1.0}[name[0] - 'x'];
    double step = 1.0;
    if (const int variable = ncvarid(file, name.c_str()); variable != MI_ERROR) {
        miattget1(file, variable, MIstep, NC_DOUBLE, &step);
        miattget(file, variable, MIdirection_cosines, NC_DOUBLE, 3, &direction.x, nullptr);
        std::array<char, 16> spacing{};
        miattgetstr(file, variable, MIspacing, spacing.size(), spacing.data());
        if (spacing.data() == std::string_view{MI_IRREGULAR})
            notify("its " + name + " is unevenly spaced, and is shown with its mean step");
    }
    return direction * step;
}

/// Each slice may have its own scale, so libminc converts the voxels to their real values.
std::pair<int, VoxelType> attach_converter(const Path& path, int file, int image, nc_type stored) {
    const bool wide = stored == NC_DOUBLE || stored == NC_INT;
    const int converter = miicv_create();
    miicv_setint(converter, MI_ICV_TYPE, wide ? NC_DOUBLE : NC_FLOAT);
    miicv_setint(converter, MI_ICV_DO_NORM, 1);
    if (miicv_attach(converter, file, image) == MI_ERROR)
        refuse(path, "its MINC header is damaged");
    return {converter, wide ? VoxelType::float64 : VoxelType::float32};
}

}  // namespace

Stack read_minc(Request& request) {
    const Path path = request.path;
    send(Message::Kind::file, path.native());
    const std::string magic = InputFile{path}.read(4);
    const bool netcdf = magic.starts_with("CDF");
    if (!netcdf && magic != "\x89HDF") refuse(path, "truncated or not a MINC file");
    ncopts = 0;  // By default an error ends the program.
    // netCDF would take a relative path that looks like a URL for one.
    const int file = miopen(std::filesystem::absolute(path).c_str(), NC_NOWRITE);
    const int image = file == MI_ERROR ? MI_ERROR : ncvarid(file, MIimage);
    nc_type stored{};
    int count = 0;
    std::array<int, MAX_VAR_DIMS> dimensions{};
    if (image == MI_ERROR ||
        ncvarinq(file, image, nullptr, &stored, &count, dimensions.data(), nullptr) == MI_ERROR) {
        refuse(path, "truncated, damaged or not a MINC file");
    }

    // `start` and `extent` select one slice. The slowest dimension comes first.
    std::vector<long> sides(static_cast<std::size_t>(count));
    std::vector<long> start(sides.size(), 0);
    std::vector<long> extent(sides.size(), 1);
    std::vector<std::size_t> spatial;
    std::size_t frames = 1;
    Stack stack{.axes = glm::dmat3{1.0}, .anatomical = true};
    for (std::size_t index = sides.size(); index-- > 0;) {
        std::array<char, MAX_NC_NAME + 1> name{};
        ncdiminq(file, dimensions.at(index), name.data(), &sides[index]);
        if (!search(name.data(), "^[xyz](space|frequency)$").empty() && spatial.size() < 3) {
            stack.axes[static_cast<int>(spatial.size())] = minc_step(file, name.data());
            if (spatial.size() < 2) extent[index] = sides[index];
            spatial.push_back(index);
        } else if (name.data() == std::string_view{MIvector_dimension}) {
            start[index] = static_cast<long>(
                choose_channel(path, sides[index], std::exchange(request.channel, {})));
        } else {
            frames *= static_cast<std::size_t>(sides[index]);
        }
    }
    if (spatial.size() < 2) refuse(path, "it has fewer than two dimensions of space");
    if (spatial.size() == 2)
        stack.axes[2] = glm::normalize(glm::cross(stack.axes[0], stack.axes[1]));
    const int3 size = checked_size(
        path,
        {{sides[spatial[0]]}, {sides[spatial[1]]}, {spatial.size() > 2 ? sides[spatial[2]] : 1}});
    if (netcdf && !holds_last_voxel(path, sides))
        refuse(path, "truncated: it holds fewer voxels than it promises");
    notify_of_frames(frames);

    const auto [converter, type] = attach_converter(path, file, image, stored);
    for (int z = 0; z < size.z; ++z) {
        if (spatial.size() > 2) start[spatial[2]] = z;
        Slice slice{path, size.x, size.y, type};
        slice.decode = [=, converter = converter, bytes = slice.bytes()]() mutable -> Samples {
            auto values = std::make_unique_for_overwrite<char[]>(bytes);
            if (miicv_get(converter, start.data(), extent.data(), values.get()) == MI_ERROR)
                refuse(path, "the MINC data is truncated or damaged");
            return values;
        };
        stack.slices.push_back(std::move(slice));
    }
    return stack;
}

}  // namespace demo::volume
