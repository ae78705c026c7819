#pragma once

// A user's function, as far as a task needs to know it, whatever its language.

#include "task/task.h"
#include "util/files.h"

namespace hone {

// Stands for what is not known yet.
constexpr const char* kOpen = "?";

// How a task's argument reaches the routine.
enum class Passing {
  directly,
  one_element,     // the routine takes a scalar that it writes
  container,       // a std::vector, or a Fortran array of assumed shape
  result,          // what the routine returns
  stream,          // the routine's own stream, which is no argument of the task
  global,          // a variable that is assigned before the call, and read back if it is written
  global_element,  // in Fortran, such a scalar that is written
  global_pointer,  // one that is made to point at the array
  device_global,   // a __constant__ or __device__ variable
  size_only,       // a shape needs it, and the routine does not
};

struct Parameter {
  std::string name;      // in the task
  std::string own_name;  // in the user's code
  Passing passing = Passing::directly;
  ElementType type = ElementType::i64;  // never `real`
  Role role = Role::scalar;
  std::vector<std::string> shape = {};  // row-major
  // In C, the pointer type that the routine takes, or a vector's element. In Fortran, the module
  // of a global.
  std::string detail = {};
  std::vector<std::string> range = {};  // both ends or none; for a scalar, its domain
  std::string value = {};               // of a scalar in the timed case; for an array, a .npy file

  bool is_array() const { return role != Role::scalar; }
  bool is_written() const { return role == Role::out || role == Role::inout; }
  bool is_global() const { return passing >= Passing::global && passing <= Passing::device_global; }
};

enum class SourceKind { c, cpp, cuda, fortran };

// By the file's extension.
std::optional<SourceKind> source_kind_of(const fs::path& file);

struct Routine {
  SourceKind kind = SourceKind::c;
  std::string name;
  std::string file_name;
  std::string source = {};  // all that it needs, standing alone
  std::string callee = {};  // with its namespace and template arguments; in Fortran, its module
  std::vector<Parameter> parameters = {};
  std::string common_blocks = {};  // Fortran's, as the wrapper declares them
  std::vector<std::string> libraries = {};
  bool needs_host = false;
  bool keeps_precision = false;  // its reference has no second form
  std::vector<std::string> notes = {};
};

// Where a routine is to be found.
struct Whereabouts {
  fs::path file;
  std::string function = {};  // empty for the only one that could be meant
  std::vector<std::string> other_files = {};
  std::vector<std::string> include_folders = {};
  std::vector<std::string> definitions = {};  // NAME or NAME=VALUE
  std::vector<std::string> left_alone = {};   // globals that are not to become arguments
};

// The name, changed if C++ or the task format has a use for it.
std::string argument_name(std::string_view own_name);

// What `real` stands for: the type of the first float output, or else of the first float.
std::optional<ElementType> real_type_of(const Routine& routine);

// The parameters that are the task's arguments.
std::vector<Parameter> arguments_of(const Routine& routine);

// A `#define` line for each NAME or NAME=VALUE.
std::string define_lines(const std::vector<std::string>& definitions);

}  // namespace hone
