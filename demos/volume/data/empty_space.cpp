#include "volume/data/empty_space.hpp"

#include "volume/data/texture.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace demo::volume {
namespace {

constexpr int group_side = 4;

int parts(int whole, int part) { return (whole + part - 1) / part; }

}  // namespace

EmptySpace::EmptySpace(int3 volume_size)
    : size_{volume_size},
      grid_{volume_size},
      bounds_{make_volume_texture(grid_.cells, {GL_RG32F, GL_RG, GL_FLOAT})},
      clearance_{make_volume_texture(grid_.cells, format_of(std::uint8_t{}))},
      scratch_{make_volume_texture(grid_.cells, format_of(std::uint8_t{}))} {
    glTextureParameteri(clearance(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(clearance(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void EmptySpace::run(const gl::Program& program, GLuint source, const gl::Texture& target) const {
    const auto groups = [](int cells) { return static_cast<GLuint>(parts(cells, group_side)); };
    glUseProgram(program.name());
    glBindTextureUnit(0, source);
    glBindImageTexture(0, target.name(), 0, GL_TRUE, 0, GL_WRITE_ONLY,
                       internal_format(target.name()));
    glDispatchCompute(groups(grid_.cells.x), groups(grid_.cells.y), groups(grid_.cells.z));
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

ValueRange EmptySpace::measure(GLuint volume) {
    glProgramUniform1i(find_bounds_.name(), 0, grid_.side);
    run(find_bounds_, volume, bounds_);
    ranges_ = read_floats(bounds_.name(), GL_RG, 0, grid_.cells.z);
    const auto [low, high] = std::ranges::minmax(ranges_);
    return {low, high};
}

void EmptySpace::classify(GLuint table, glm::vec2 window) {
    const auto pass = [this](int3 axis, const gl::Texture& source, const gl::Texture& target) {
        glProgramUniform3i(find_clearance_.name(), 0, axis.x, axis.y, axis.z);
        run(find_clearance_, source.name(), target);
    };
    glProgramUniform2f(find_clearance_.name(), 1, window.x, window.y);
    glBindTextureUnit(1, table);
    pass({0, 0, 0}, bounds_, scratch_);
    pass({1, 0, 0}, scratch_, clearance_);
    pass({0, 1, 0}, clearance_, scratch_);
    pass({0, 0, 1}, scratch_, clearance_);
}

float EmptySpace::reach(ValueRange background, const glm::mat3& world_from_texture) const {
    const glm::vec3 cell_sides =
        static_cast<float>(grid_.side) / glm::vec3{size_.x, size_.y, size_.z};
    float farthest = 0.0F;
    for (int i = 0; i < grid_.cells.x * grid_.cells.y * grid_.cells.z; ++i) {
        const std::size_t pair = 2 * static_cast<std::size_t>(i);
        if (ranges_[pair] >= background.low && ranges_[pair + 1] <= background.high) continue;
        const glm::vec3 cell{i % grid_.cells.x, i / grid_.cells.x % grid_.cells.y,
                             i / (grid_.cells.x * grid_.cells.y)};
        const glm::vec3 middle = glm::min((cell + 0.5F) * cell_sides, 1.0F) - 0.5F;
        const glm::vec3 corner =
            glm::clamp(middle + (0.5F * glm::sign(middle) * cell_sides), -0.5F, 0.5F);
        farthest = std::max(farthest, glm::length(world_from_texture * corner));
    }
    return farthest;
}

}  // namespace demo::volume
