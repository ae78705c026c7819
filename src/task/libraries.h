#pragma once

#include <array>
#include <string_view>

namespace hone {

// A library that a kernel may use only if its task lists it.
struct VendorLibrary {
  std::string_view name;
  std::string_view header;  // part of the path of its headers, and of no others
  std::string_view link_flags;
  std::string_view built_on = {};  // libraries that its own headers include
};

// A library stands before those it is built on, so that a refusal names the one that was asked for.
constexpr std::array<VendorLibrary, 8> kVendorLibraries{{
    {"cusolver", "/cusolver", "-lcusolver", "cublas cusparse"},
    {"cusparse", "/cusparse", "-lcusparse"},
    {"cublas", "/cublas", "-lcublas -lcublasLt"},
    {"cudnn", "/cudnn", "-lcudnn"},
    {"cufft", "/cufft", "-lcufft"},
    {"curand", "/curand", "-lcurand"},
    {"thrust", "/thrust/system/cuda/detail/util.h", "", "cub"},
    {"cub", "/cub/device/", ""},
}};

}  // namespace hone
