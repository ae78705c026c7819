#pragma once

#include <string>
#include <vector>

namespace hone::test {

// The bytes that numpy.save writes. `type` is as in "<f4", and `shape` as in "2, 3".
template <typename T>
std::string npy_text(const std::string& type, const std::string& shape,
                     const std::vector<T>& values, const std::string& fortran_order = "False") {
  std::string header = "{'descr': '" + type + "', 'fortran_order': " + fortran_order +
                       ", 'shape': (" + shape + "), }";
  header.resize(117, ' ');
  return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + "\n" +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

}  // namespace hone::test
