#include "export/submission.h"

#include <fmt/format.h>

#include "export/default_queue.h"
#include "export/library.h"
#include "export/operator_source.h"
#include "export/signature.h"
#include "export/writing.h"
#include "util/hash.h"
#include "util/text.h"

namespace hone {
namespace {

std::string moved_to_default_queue(const std::string& source) {
  auto moved = on_default_queue(source);
  if (moved) return std::move(*moved);
  throw UsageError(fmt::format(
      "GPU MODE allows only the default stream and refuses a file with that word, and this kernel "
      "cannot do without it: {}. Take that out of the kernel, or export it --as torch",
      moved.error()));
}

// load_inline makes one file of all CUDA sources, so each precision is a build of its own.
std::string build_of(Exportable what, const BestKernel& kernel) {
  what.task.precisions = {kernel.precision};
  what.kernels = {kernel};
  // Two submissions may be loaded into one process.
  what.name += fmt::format("_{}_{}", kTypeNames[kernel.precision],
                           hash_of({kernel.source, what.task.files.at("task.toml")}).substr(0, 8));
  const std::string whole_header = library_header(what);
  // The file's top has the introduction already.
  const std::string header = whole_header.substr(whole_header.find("\n#ifndef") + 1);
  const std::string host = header + fill("arithmetic.h") + fill("call.h") +
                           operator_source(what, OperatorUse::submission);
  return "    " +
         fill("submission_build.py.in",
              {{"dtype", std::string(torch_type(kernel.precision))},
               {"name", what.name},
               {"flags", as_python_list(compile_flags(what, kernel))},
               {"libraries", as_python_list(kernel.link_flags)},
               {"cuda",
                as_python_block(moved_to_default_queue(header + library_source(what, kernel)))},
               {"host", as_python_block(moved_to_default_queue(host))}});
}

std::string names_of(const std::vector<const Argument*>& arguments) {
  std::vector<std::string> names;
  names.reserve(arguments.size());
  for (const Argument* argument : arguments) names.push_back(argument->name);
  return as_python_list(names);
}

}  // namespace

std::string submission(Exportable what) {
  if (!what.is_cuda()) throw UsageError("GPU MODE runs CUDA, and this task's target is the CPU");
  const Signature signature = signature_of(what.task);
  // Nothing in `data` would choose among the precisions.
  if (signature.typed_by == nullptr) what.kernels.resize(1);
  std::string builds;
  for (const BestKernel& kernel : what.kernels) builds += build_of(what, kernel);
  std::vector<const Argument*> updated = signature.tensors;
  std::erase_if(updated, [](const Argument* tensor) { return !tensor->is_written(); });
  return without_the_word(fill(
      "submission.py.in",
      {{"introduction", as_comment(introduction(what), "#")},
       {"builds", builds},
       {"inputs", names_of(signature.tensors)},
       {"updated", names_of(updated)},
       {"outputs", names_of(signature.outputs)},
       {"scalars", names_of(signature.scalars)},
       {"typed_by", as_literal(signature.typed_by == nullptr ? "" : signature.typed_by->name)}}));
}

}  // namespace hone
