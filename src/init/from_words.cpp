#include "init/from_words.h"

#include <fmt/format.h>

#include "init/task_text.h"
#include "model/reply.h"
#include "search/prompt_templates.h"
#include "task/task_format.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::array kFileNames = {"task.toml", "reference.cpp", "inputs.cpp", "check.cpp"};
constexpr std::string_view kUnapproved =
    "? This task is model-written. Read its files, and then say: hone init FOLDER --approve\n";

// A block is known by what it defines, since models label blocks in many ways.
std::string file_name_of(const std::string& code) {
  if (contains("\n" + code, "\nargs") || contains(code, "[[args]]") ||
      contains("\n" + code, "\nname ="))
    return "task.toml";
  for (const std::string_view start :
       {"void reference", "void inputs", "char* check", "char *check"}) {
    const size_t at = code.find(std::string(start) + "(");
    const size_t end = code.find_first_of("{;", at);
    if (end != std::string::npos && code[end] == '{')
      return std::string(start.substr(start.find_last_of(" *") + 1)) + ".cpp";
  }
  return "";
}

// Of two blocks for one file, the later counts.
TaskFiles blocks_in(const std::string& reply) {
  TaskFiles files;
  for (const std::string& code : code_blocks_in(reply)) files[file_name_of(code)] = code;
  std::erase_if(files, [](const auto& file) { return !is_one_of(file.first, kFileNames); });
  return files;
}

}  // namespace

std::string request_for_task(const std::string& words, const std::string& name, Target target) {
  return PromptTemplates({}).render("init_task.md",
                                    {{"words", fenced(words)},
                                     {"name", toml_string(name)},
                                     {"target", std::string(kTargetNames[target])}});
}

TaskFiles files_in_reply(const std::string& reply, Target target) {
  // What is shown for approval has to be all there is.
  TaskFiles files = blocks_in(printable(reply));
  if (!files.contains("task.toml")) throw UsageError("the reply had no code block with task.toml");
  if (!files.contains("reference.cpp"))
    throw UsageError("the reply had no code block with a whole file that defines `reference`");
  const Task task = parse_task_toml(files["task.toml"], "task.toml");
  if (task.target != target)
    throw UsageError(fmt::format("task.toml must say target = \"{}\"", kTargetNames[target]));
  if (task.project || task.reference_file != "reference.cpp")
    throw UsageError("task.toml must leave out `kind` and `reference`");
  for (const Case& at : task.timed) {
    if (!at.files.empty()) throw UsageError("a timed case names a data file, and there is none");
  }
  return files;
}

TaskFiles awaiting_approval(TaskFiles files, const std::string& model, const std::string& words) {
  for (auto& [name, text] : files) {
    const bool is_toml = name == "task.toml";
    const std::string_view mark = is_toml ? "#" : "//";
    std::string head =
        comment_line(mark, fmt::format("{} model-written, by {}, from these words:",
                                       is_toml ? "This task and its reference are" : "This file is",
                                       shorten(model, 80)));
    for (const std::string_view line : split_lines(trim(words)))
      head += comment_line(mark, "  " + std::string(line));
    text.insert(0, std::string(is_toml ? kUnapproved : "") + head);
  }
  return files;
}

bool awaits_approval(const fs::path& folder) {
  return contains(read_text(folder / "task.toml").value_or(""), kUnapproved);
}

void approve(const fs::path& folder) {
  const fs::path path = folder / "task.toml";
  write_file(path, replace_all(read_text_or_throw(path), kUnapproved, ""));
}

}  // namespace hone
