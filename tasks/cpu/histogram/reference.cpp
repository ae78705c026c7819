extern "C" void reference(const uint8_t* data, uint32_t* counts, int64_t n) {
  for (int value = 0; value < 256; ++value) counts[value] = 0;
  for (int64_t i = 0; i < n; ++i) ++counts[data[i]];
}
