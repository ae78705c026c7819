#include "search/briefing.h"

#include <fmt/format.h>

#include "compile/flags.h"
#include "compile/recipes.h"
#include "task/case.h"
#include "task/project_format.h"
#include "util/text.h"

namespace hone {
namespace {

std::string describe_array(const Argument& argument) {
  std::string line = fmt::format("- `{}`: {}, {}", argument.name, kRoleNames[argument.role],
                                 cpp_name(argument.type));
  for (const Expression& extent : argument.shape) line += "[" + extent.text() + "]";
  if (const auto& range = argument.float_range)
    line += fmt::format(", values from {} to {}", range->low, range->high);
  if (const auto& range = argument.integer_range) {
    line += fmt::format(", values from {} to {}", range->low.text(), range->high.text());
  }
  if (argument.tolerance && argument.is_written()) {
    line += fmt::format(", allowed a relative RMS error of {}", *argument.tolerance);
  }
  return line;
}

std::string describe_arguments(const Task& task) {
  std::vector<std::string> lines;
  for (const Argument& argument : task.arguments) {
    const auto span = [&](const auto& interval) {
      return fmt::format("- `{}`: any value from {} to {}", argument.name, interval.low,
                         interval.high);
    };
    if (argument.is_array()) {
      lines.push_back(describe_array(argument));
    } else if (task.integer_domain.contains(argument.name)) {
      lines.push_back(span(task.integer_domain.at(argument.name)));
    } else if (task.float_domain.contains(argument.name)) {
      lines.push_back(span(task.float_domain.at(argument.name)));
    } else {
      lines.push_back(fmt::format("- `{}`: only its timed values", argument.name));
    }
  }
  for (const Expression& requirement : task.requirements)
    lines.push_back("- always `" + requirement.text() + "`");
  return join(lines, "\n");
}

std::string describe_precisions(const Task& task) {
  std::vector<std::string> names;
  names.reserve(task.precisions.size());
  for (const ElementType precision : task.precisions)
    names.push_back(fmt::format("`{}`", cpp_name(precision)));
  std::string text = join(names, " and then ");
  if (task.target == Target::cuda && contains(text, "hone::")) {
    text += " (hone::f16 is __half and hone::bf16 is __nv_bfloat16)";
  }
  return text;
}

std::string describe_permissions(const Task& task) {
  std::string text =
      task.libraries.empty()
          ? ""
          : "- This task allows these libraries: " + join(task.libraries, ", ") + ".\n";
  if (task.allow_prepare) {
    text += fmt::format(
        "- You may define `{}` and `extern \"C\" void release()`. They run once for each "
        "shape, outside the timing and before the arrays hold data.\n",
        prepare_declaration(task));
  }
  if (task.host_in_loop) {
    text +=
        "- As an exception, this task's `run` is not captured: it is called each time, may "
        "synchronise, and is timed by the host's clock.\n";
  }
  return text;
}

// A whole program has its own build.
std::string describe_compiler(const Task& task, const DeviceFacts& facts,
                              const Toolchain& toolchain) {
  if (task.target == Target::cpu) {
    return first_line(toolchain.require_host().version) +
           (task.project ? "" : fmt::format(": `g++ {}`", join(host_flags(Language::cpp), " ")));
  }
  const CudaToolkit& toolkit = toolchain.require_cuda();
  const auto flags = nvcc_flags(toolkit, architecture_for(facts.capability, toolkit));
  return fmt::format("CUDA {}.{}{}", toolkit.major, toolkit.minor,
                     task.project ? "" : fmt::format(": `nvcc {}`", join(flags, " ")));
}

std::string describe_device(const Task& task, const Card& card, const Toolchain& toolchain) {
  const DeviceFacts& facts = card.facts;
  std::string text;
  if (task.target == Target::cuda) {
    text = fmt::format(
        "- {}, compute capability {}.{}: {} multiprocessors, each with {} threads, 65536 registers "
        "and {} KB of shared memory (at most {} KB for one block); {} MB of L2\n",
        facts.name, facts.capability / 10, facts.capability % 10, facts.multiprocessors,
        facts.threads_per_multiprocessor, facts.shared_bytes_per_multiprocessor >> 10,
        facts.shared_bytes_per_block >> 10, facts.l2_bytes >> 20);
  } else {
    text =
        fmt::format("- {}{}\n", facts.name,
                    card.vector_instructions.empty() ? "" : ", with " + card.vector_instructions);
  }
  text += "- Compiled by " + describe_compiler(task, facts, toolchain) + "\n";
  if (const auto bandwidth = card.bytes_per_second) {
    text +=
        fmt::format("- Measured: a copy moves {:.0f} GB/s, read plus written\n", *bandwidth / 1e9);
  }
  const FlopsUnit unit = flops_unit_for(task, task.precisions.front());
  if (const auto peak = card.flops_per_second) {
    text += fmt::format("- Measured: {:.3g} TFLOP/s in {}; this task counts `{}` flop\n",
                        *peak / 1e12, kFlopsUnitNames[unit], task.flops->text());
  }
  return std::string(trim(text));
}

std::string advice_for(const Task& task, const DeviceFacts& facts,
                       const PromptTemplates& templates) {
  if (task.target == Target::cpu) return templates.render("advice_cpu.md");
  std::string advice = templates.render("advice_cuda.md");
  if (facts.capability >= 80) {
    advice += "\n\n" + templates.render(facts.capability < 90    ? "advice_ampere.md"
                                        : facts.capability < 100 ? "advice_hopper.md"
                                                                 : "advice_blackwell.md");
  }
  return advice;
}

std::string describe_timed(const Task& task, const CaseResult& result) {
  if (task.project) return describe_case(task, result.at, result.precision);
  return fmt::format("{} ({}, {} inputs{})", describe_scalars(task, result.at),
                     kTypeNames[result.precision],
                     result.at.files.empty() ? result.at.input_kind : "the user's own",
                     result.at.label.empty() ? "" : ", \"" + result.at.label + "\"");
}

std::string show_reference(const Task& task) {
  const char* language = has_python_reference(task)    ? "python"
                         : has_fortran_reference(task) ? "fortran"
                                                       : "cpp";
  return fenced(task.files.at(task.reference_file), language);
}

std::string project_briefing(const Task& task, const Card& card, const Toolchain& toolchain,
                             const Peers& peers, const PromptTemplates& templates) {
  const std::string* context = task.file(kContextFile);
  return templates.render(
      "project.md",
      {{"name", task.name},
       {"description", task.description},
       {"build", fenced(task.project->build)},
       {"timed", describe_times(task, {}, peers)},
       {"context", context == nullptr ? "" : *context},
       {"rules", templates.render(fmt::format("project_{}.md", kTargetNames[task.target]))},
       {"flags", join(allowed_flags(task.target), " ")},
       {"tuner", templates.render("tuner.md")},
       {"device", describe_device(task, card, toolchain)},
       {"advice", advice_for(task, card.facts, templates)}});
}

}  // namespace

std::string describe_times(const Task& task, const Verdict& verdict, const Peers& peers) {
  std::vector<std::string> lines;
  for (const CaseResult& result : case_results(task, verdict, peers)) {
    std::vector<std::string> times;
    const auto add = [&](const char* whose, std::optional<double> microseconds) {
      if (microseconds)
        times.push_back(fmt::format("{} {}", whose, format_microseconds(*microseconds)));
    };
    add("this kernel", result.us);
    add("start", result.start_us);
    add("vendor library", result.vendor_us);
    add("estimated floor", result.floor_us);
    lines.push_back(fmt::format("- {}: {}", describe_timed(task, result),
                                times.empty() ? "not measured yet" : join(times, ", ")));
  }
  return join(lines, "\n");
}

std::string briefing(const Task& task, const Card& card, const Toolchain& toolchain,
                     const Peers& peers, const PromptTemplates& templates) {
  if (task.project) return project_briefing(task, card, toolchain, peers, templates);
  const std::string* check = task.file("check.cpp");
  const std::string rules = templates.render(fmt::format("rules_{}.md", kTargetNames[task.target]),
                                             {{"flags", join(allowed_flags(task.target), " ")}});
  return templates.render(
      "briefing.md",
      {{"language", task.target == Target::cuda ? "CUDA" : "C++"},
       {"name", task.name},
       {"description", task.description},
       {"arguments", describe_arguments(task)},
       {"timed", describe_times(task, {}, peers)},
       {"reference", show_reference(task)},
       {"accuracy", check == nullptr ? templates.render("accuracy.md")
                                     : templates.render("accuracy_check.md",
                                                        {{"check", fenced(*check, "cpp")}})},
       {"signature", declaration_of(task, Function::run)},
       {"workspace", workspace_declaration(task)},
       {"real", describe_precisions(task)},
       {"rules", std::string(trim(rules + "\n" + describe_permissions(task)))},
       {"tuner", templates.render("tuner.md")},
       {"device", describe_device(task, card, toolchain)},
       {"advice", advice_for(task, card.facts, templates)}});
}

}  // namespace hone
