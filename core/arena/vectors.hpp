// Arithmetic on positions. It uses only operations that IEEE 754 defines exactly.
#pragma once

#include "core/base/portable_math.hpp"

#include <laglab/core/types.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace laglab {

inline Position operator+(Position a, Position b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Position operator-(Position a, Position b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Position operator*(Position a, double factor) {
    return {static_cast<float>(a.x * factor), static_cast<float>(a.y * factor),
            static_cast<float>(a.z * factor)};
}

inline double dot(Position a, Position b) {
    return (double{a.x} * b.x) + (double{a.y} * b.y) + (double{a.z} * b.z);
}

inline Position cross(Position a, Position b) {
    return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}

inline double length(Position a) {
    return std::sqrt(dot(a, a));
}

inline float distance(Position a, Position b) {
    return static_cast<float>(length(a - b));
}

inline Position level_part(Position a) {
    return {a.x, a.y, 0};
}

// `otherwise`, if it has no direction.
inline Position unit(Position a, Position otherwise = {1, 0, 0}) {
    const double size = length(a);
    return size < 1e-6 ? otherwise : a * (1 / size);
}

inline Position at_most(Position a, double size) {
    return length(a) > size ? unit(a) * size : a;
}

inline std::array<float, 3> coordinates(Position a) {
    return {a.x, a.y, a.z};
}

// False also if it is not finite.
inline bool is_in_world(Position a) {
    return std::abs(a.x) <= coordinate_max && std::abs(a.y) <= coordinate_max &&
           std::abs(a.z) <= coordinate_max;
}

inline double radians(double degrees) {
    return degrees * std::numbers::pi / 180;
}

// `from`, turned by the angle toward `side`, which stands at right angles to it.
inline Position turned(Position from, Position side, double angle) {
    return (from * portable::cos(angle)) + (side * portable::sin(angle));
}

inline double seconds_in(Duration duration) {
    return static_cast<double>(duration.count()) / 1e6;
}

} // namespace laglab
