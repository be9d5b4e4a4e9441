#pragma once

#include "readers/decoder/stack.hpp"

namespace demo::volume {

/// One frame of a DICOM file. Positions and directions are in LPS coordinates.
struct DicomFrame {
    Slice slice;
    std::string series_uid;
    int series_number = 0;
    std::string description;
    std::string identity;  ///< Equal for two copies of the same frame.
    double instance = 0.0;
    std::size_t index = 0;  ///< Among the frames of its file.
    std::optional<glm::dvec3> position;
    bool alone = false;  ///< Its file's frames have no positions, so they are a stack of their own.
    /// The steps along a row and a column, and to the next slice where there are no positions.
    glm::dmat3 steps{1.0};
    std::string notice;
    std::string problem;  ///< Why this frame cannot be shown, if it cannot.
};

/// Reads a file's header. Returns no frames if it holds no picture, such as a report or an index.
std::vector<DicomFrame> read_dicom_frames(const Path& file);

}  // namespace demo::volume
