#pragma once

#include "judge/judge.h"

namespace hone {

// What a pass rests on, in phrases. A check that did not run is never left unsaid.
struct Coverage {
  std::vector<std::string> checked = {};
  std::vector<std::string> not_checked = {};

  // Adds the phrases that are new.
  void add(const Coverage& other);
};

// Of the judge's exam alone.
Coverage coverage_of(Judge& judge);

}  // namespace hone
