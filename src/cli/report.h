#pragma once

#include <string>

namespace hone {

struct ReportOptions {
  std::string folder;
  std::string out;
};

int run_report(const ReportOptions& options);

}  // namespace hone
