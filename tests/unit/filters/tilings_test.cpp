// Runs the kernels' steps on the host, one thread after another, and compares them with the
// reference.

#include "volume/filters/tilings.hpp"

#include <algorithm>
#include <stdexcept>

#include "unit/filters/cases.hpp"

namespace demo::volume::filters {
namespace {

/// Adapts an array to the Volume interface. It throws on an out-of-bounds access, and counts the
/// voxels written.
template <Voxel T>
struct ArrayVolume {
    int3 size;
    T* voxels;
    std::size_t* writes;

    int3 extent() const { return size; }
    T read(int x, int y, int z) const { return *run(x, y, z, 1); }
    void write(int x, int y, int z, T voxel) const {
        *run(x, y, z, 1) = voxel;
        ++*writes;
    }

    Group read_whole(int column, int y, int z) const {
        Group group{};
        std::memcpy(&group, run(column * group_voxels<T>, y, z, group_voxels<T>), sizeof group);
        return group;
    }
    void write_whole(int column, int y, int z, Group group) const {
        std::memcpy(run(column * group_voxels<T>, y, z, group_voxels<T>), &group, sizeof group);
        *writes += group_voxels<T>;
    }

    T* run(int x, int y, int z, int length) const {
        if (std::min({x, y, z}) < 0 || x + length > size.x || y >= size.y || z >= size.z)
            throw std::out_of_range{"an access outside the volume"};
        return voxels + (z * size.y + y) * size.x + x;
    }
};

template <class Tiling, class Volume>
void run_block(const Tiling& tiling, const Volume& from, const Volume& to, int3 origin) {
    constexpr unsigned poison = 0x4B5A69C3;
    std::vector<Group> tile(Tiling::tile_size, {{poison, poison, poison, poison}});
    for (unsigned i = 0; i < Tiling::threads; ++i) tiling.load(from, origin, i, tile.data());
    if constexpr (Transforms<Tiling>) {
        for (unsigned i = 0; i < Tiling::threads; ++i) tiling.transform(i, tile.data());
    }
    for (unsigned i = 0; i < Tiling::threads; ++i) tiling.store(to, origin, i, tile.data());
}

template <Voxel T>
std::vector<T> tiled(const Filter& filter, int3 extent, std::vector<T> source) {
    std::vector<T> target = noise<T>(extent, 2);
    std::vector<T> scratch = noise<T>(extent, 3);
    std::size_t writes = 0;
    const auto volume = [&](std::vector<T>& voxels) {
        return Groups<T, ArrayVolume<T>>{{extent, voxels.data(), &writes}};
    };
    const auto run_grid = [&]<class Tiling>(const Tiling& tiling, const auto& from,
                                            const auto& to) {
        const dim3 grid = grid_of<T, Tiling>(extent);
        for (unsigned i = 0; i < grid.x * grid.y * grid.z; ++i) {
            const uint3 block{i % grid.x, i / grid.x % grid.y, i / grid.x / grid.y};
            run_block(tiling, from, to, origin_of<Tiling>(block));
        }
        EXPECT_EQ(std::exchange(writes, 0), source.size());
    };
    run_passes<T>(filter, volume(source), volume(target), volume(scratch), run_grid);
    return target;
}

template <class T>
class Tilings : public testing::Test {};
TYPED_TEST_SUITE(Tilings, VoxelTypes);

TYPED_TEST(Tilings, EqualTheReference) {
    for (const int3 extent : {int3{1, 1, 1}, {17, 1, 3}, {21, 35, 37}, {256, 2, 9}, {275, 9, 2}}) {
        const auto source = noise<TypeParam>(extent);
        for (const auto& [name, filter] : named_filters()) {
            EXPECT_TRUE(same_voxels(extent, tiled(filter, extent, source),
                                    reference(filter, extent, source)))
                << name;
        }
    }
}

// A network that sorts every list of zeros and ones sorts every list.
TEST(SortingNetworks, FindTheMedianOfEveryListOfZerosAndOnes) {
    using Order = Keys<false>;
    const auto sorted = [](unsigned bits, unsigned (&keys)[9]) {
        for (unsigned i = 0; i < 9; ++i) keys[i] = bits >> i & 1;
        Order::sort(keys);
    };
    unsigned slices[3][9];
    for (unsigned bits = 0; bits < 512; ++bits) {
        sorted(bits, slices[0]);
        ASSERT_TRUE(std::ranges::is_sorted(slices[0])) << bits;
        ASSERT_EQ(std::ranges::count(slices[0], 1U), std::popcount(bits));
    }
    for (unsigned counts = 0; counts < 1000; ++counts) {
        const std::array ones{counts % 10, counts / 10 % 10, counts / 100};
        for (std::size_t i = 0; i < 3; ++i) sorted((1U << ones.at(i)) - 1, slices[i]);
        unsigned merged[18];
        Order::merge<9>(slices[0], slices[1], merged);
        ASSERT_EQ(Order::median(merged, slices[2]), ones[0] + ones[1] + ones[2] >= 14 ? 1U : 0U);
    }
}

TEST(RoundedRoot, IsTheNearestWholeNumber) {
    for (unsigned root = 0; root < 2048; ++root) {
        const float half = static_cast<float>(root) + 0.5F;
        ASSERT_EQ(rounded_root(static_cast<float>(root * root)), root);
        ASSERT_EQ(rounded_root(std::nextafter(half * half, 0.0F)), root);
        ASSERT_EQ(rounded_root(half * half), root + 1);
    }
}

}  // namespace
}  // namespace demo::volume::filters
