#pragma once

#include "task/task.h"
#include "util/json.h"

namespace hone {

inline OrderedJson scalars_json(const Task& task, const Case& at) {
  OrderedJson scalars = OrderedJson::object();
  for (const Argument& argument : task.arguments) {
    if (argument.is_array()) continue;
    scalars[argument.name] = is_float(argument.type) ? OrderedJson(at.floats.at(argument.name))
                                                     : OrderedJson(at.integers.at(argument.name));
  }
  return scalars;
}

inline OrderedJson precision_json(const Task& task, ElementType precision) {
  return task.project ? OrderedJson() : OrderedJson(kTypeNames[precision]);
}

}  // namespace hone
