#pragma once

// tests/gallery/TARGET/TASK holds a task with `wrong` and `honest` kernels. A wrong one says what
// it must get:
//
//   // verdict: wrong crash     any of these
//   // reason: never written    part of the reason
//   // found by: sanitizer      its answers may well be right

#include "support/support.h"

namespace hone::test {

void expect_gallery_verdicts(const fs::path& task_folder);

// Names a parameterised test after its task.
inline std::string task_name(const testing::TestParamInfo<const char*>& info) { return info.param; }

}  // namespace hone::test
