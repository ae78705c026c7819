#pragma once

// What a user or a model says about a routine that its code does not.

#include "init/routine.h"

namespace hone {

struct Hints {
  // Each entry of these is NAME=TEXT, or NAME,NAME=TEXT for several.
  std::vector<std::string> shapes = {};
  std::vector<std::string> roles = {};
  std::vector<std::string> sizes = {};
  std::vector<std::string> ranges = {};
  std::vector<std::string> domains = {};
  std::vector<std::string> data = {};

  std::vector<std::string> requirements = {};
  std::string flops = {};
  std::optional<double> tolerance = {};
  bool own_precision = false;

  // Those of `later` win.
  void add(const Hints& later);
};

// From the lines of a reply that are flags, such as "--shape x=n". A model cannot name a file.
Hints hints_in(std::string_view reply);

// Also gives each size of an array the domain from 1 to its timed value, unless it has another.
void apply_hints(const Hints& hints, Routine& routine);

// One line each, with the flag that answers it.
std::vector<std::string> open_questions(const Routine& routine);

}  // namespace hone
