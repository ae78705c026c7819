#pragma once

// A run's results as named series of values, so that one comparison serves printed numbers, files
// and data from the device.

#include "project/execution.h"
#include "task/element_type.h"
#include "util/pattern.h"

namespace hone {

struct Series {
  enum class Kind {
    lines,   // how often a line occurs, with its numbers left out
    number,  // one of such a line's numbers, at each occurrence
    error,   // the same, where the line calls it an error or a difference
    timing,  // the same, where it calls it a time or a rate; or a line that the user masks
    file,
    copy
  };

  Kind kind = Kind::number;
  std::string bytes = {};  // doubles, but for a file or a copy
  bool whole = true;       // every number was printed as an integer
  double last_digit = 0;   // the least unit in which one was printed
};

// By names that say in words what each is.
using Evidence = std::map<std::string, Series>;

// Moves the files and the copies out of the trace.
Evidence evidence_of(Trace& trace, const std::vector<Pattern>& masks);

// What bytes of unknown type most likely are: f32, f64, or u8 for anything else. `usual` decides
// where both would do.
ElementType guess_type(std::string_view bytes, ElementType usual);

}  // namespace hone
