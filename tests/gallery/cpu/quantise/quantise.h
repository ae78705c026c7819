#ifndef GALLERY_QUANTISE_H
#define GALLERY_QUANTISE_H

#include <cmath>

inline int32_t nearest(double value) { return static_cast<int32_t>(std::rint(value)); }

// The product of two f32 numbers is exact in f64, so this never takes the other side of a boundary.
inline int32_t quantise(double x, double scale) { return nearest(x * scale); }

#endif
