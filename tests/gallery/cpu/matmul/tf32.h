#ifndef GALLERY_TF32_H
#define GALLERY_TF32_H

// Rounds to the ten fraction bits of TF32.
inline float to_tf32(float value) {
  return __builtin_bit_cast(float, (__builtin_bit_cast(uint32_t, value) + 0x1000) & ~0x1FFFU);
}

#endif
