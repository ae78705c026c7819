#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
#include "init/confined_trial.h"
#include "init/consultation.h"
#include "init/draft_folder.h"
#include "init/from_function.h"
#include "init/from_python.h"
#include "init/from_words.h"
#include "init/task_text.h"
#include "init/trial.h"
#include "search/prompt_templates.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

class Init {
 public:
  explicit Init(const InitOptions& options)
      : options_(options),
        folder_(options.folder),
        target_(kTargetNames.parse(options.target).value_or(Target::cuda)),
        consultation_{folder_, options.model, options.max_calls},
        facilities_(options.on_cpu ? Facilities::Gpu::ignore : Facilities::Gpu::use) {}

  int from_folder() {
    if (!fs::exists(folder_ / "task.toml")) {
      throw UsageError(fmt::format(
          "{} holds no task to try: say what to make one of, with --from, --describe or --project",
          options_.folder));
    }
    if (awaits_approval(folder_) != options_.approve) {
      throw UsageError(options_.approve
                           ? options_.folder + " awaits no approval: leave out --approve"
                           : approval_line());
    }
    if (options_.approve) approve(folder_);
    const Task task = load_task(folder_);
    if (task.project)
      throw UsageError(options_.folder + " is a whole program's task: use `hone bench`");
    return conclude({{}, try_task(task, facilities_, progress_)});
  }

  int from_python() {
    const Hints& given = options_.hints;
    for (const auto* list :
         {&options_.functions, &options_.other_files, &options_.include_folders,
          &options_.definitions, &options_.left_alone, &given.shapes, &given.roles, &given.ranges,
          &given.domains, &given.data, &given.requirements}) {
      if (list->empty() && given.flops.empty() && !given.tolerance && !given.own_precision)
        continue;
      throw UsageError("a .py file takes only --size and --target; set the rest in its task.toml");
    }
    return conclude(tried(draft_from_python(options_.from, target_, given.sizes, progress_)));
  }

  int from_function() {
    if (options_.functions.size() > 1)
      throw UsageError("a task has one function: give one --function");
    const Routine routine =
        read_routine({options_.from, options_.functions.empty() ? "" : options_.functions[0],
                      options_.other_files, options_.include_folders, options_.definitions,
                      options_.left_alone});
    Routine answered = routine;
    apply_hints(options_.hints, answered);
    Draft draft = draft_of(answered, options_.hints);
    const auto questions = open_questions(answered);
    if (options_.model.name.empty() && !questions.empty()) ask_user(draft, questions);
    if (options_.model.name.empty()) return conclude(tried(std::move(draft)));

    const std::string request = PromptTemplates({}).render(
        "init_hints.md",
        {{"name", routine.name},
         {"source", fenced(shorten(read_text_or_throw(options_.from), 60000))},
         {"reference", fenced(shorten(draft.files[reference_file_of(routine)], 60000))},
         {"task", fenced(draft.files["task.toml"], "toml")}});
    const auto take = [&](const std::string& reply, const std::string& model) {
      Hints hints = hints_in(reply);
      hints.add(options_.hints);
      answered = routine;
      apply_hints(hints, answered);
      if (const auto open = open_questions(answered); !open.empty())
        throw UsageError("these are still open:\n" + join(open, "\n"));
      draft = draft_of(answered, hints);
      const std::string credit =
          "shapes, sizes and ranges that no flag gave are model-written, by " + shorten(model, 80);
      draft.files["task.toml"].insert(0, comment_line("#", "The " + credit + "."));
      draft.notes.push_back("the " + credit + ": see that they are yours");
      draft = tried(std::move(draft));
    };
    return consultation_.settle(request, take, progress_) ? conclude(draft) : kWaiting;
  }

  int from_words() {
    if (options_.model.name.empty())
      throw UsageError("--describe needs a --model to write the task");
    Draft draft;
    const std::string gaps = describe_gaps(facilities_.cpu().builder().protections());
    if (!gaps.empty()) progress_.warn(gaps);
    const auto take = [&](const std::string& reply, const std::string& model) {
      const TaskFiles files = files_in_reply(reply, target_);
      progress_.step("trying the model's task, with a candidate's rights");
      draft.notes = try_confined(files, facilities_.cpu());
      draft.files = awaiting_approval(files, model, options_.describe);
    };
    const std::string request =
        request_for_task(options_.describe, name_of_task_in(folder_), target_);
    if (!consultation_.settle(request, take, progress_)) return kWaiting;
    write_draft(folder_, draft);
    for (const auto& [name, text] : draft.files) {
      if (name != "task.toml") show(name, text);
    }
    describe(draft);
    std::cout << approval_line() << '\n';
    return kDone;
  }

 private:
  std::string approval_line() const {
    return fmt::format(
        "The reference is model-written, and every kernel will be held to it, right or "
        "wrong.\nOnce "
        "approved it runs with your rights. Read it, change what you like, and then say:\n"
        "  hone init {} --approve",
        options_.folder);
  }

  Draft draft_of(const Routine& routine, const Hints& hints) {
    progress_.step("drafting a task from " + routine.name);
    return draft_from_routine(routine, hints, name_of_task_in(folder_), target_, facilities_);
  }

  [[noreturn]] void ask_user(const Draft& draft, const std::vector<std::string>& questions) {
    write_draft(folder_, draft);
    describe(draft);
    throw UsageError(fmt::format(
        "the code leaves these open:\n  {}\nGive this command again with those flags, or with a "
        "--model to answer them",
        join(questions, "\n  ")));
  }

  // Writes it, and adds what its trial showed.
  Draft tried(Draft draft) {
    write_draft(folder_, draft);
    try {
      for (std::string& note : try_task(load_task(folder_), facilities_, progress_))
        draft.notes.push_back(std::move(note));
    } catch (const UsageError& error) {
      if (!options_.model.name.empty()) throw;
      describe(draft);
      throw UsageError(
          fmt::format("{0}\nThe draft is in {1}. Give this command again with other flags, or edit "
                      "the draft and "
                      "say `hone init {1}`",
                      error.what(), options_.folder));
    }
    return draft;
  }

  void show(const std::string& name, const std::string& text) {
    progress_.clear();
    std::cout << printable(fmt::format("--- {}\n{}\n", (folder_ / name).string(), text));
  }

  void describe(const Draft& draft) {
    progress_.clear();
    if (draft.files.contains("task.toml")) show("task.toml", draft.files.at("task.toml"));
    for (const std::string& note : draft.notes) std::cout << kNoteMark << printable(note) << '\n';
    std::cout << std::flush;
  }

  int conclude(const Draft& draft) {
    finish_draft(folder_);
    describe(draft);
    std::cout << fmt::format("Next: hone optimize {} --out runs/{} --model MODEL\n",
                             options_.folder, name_of_task_in(folder_));
    return kDone;
  }

  const InitOptions& options_;
  fs::path folder_;
  Target target_;
  Consultation consultation_;
  Facilities facilities_;
  Progress progress_;
};

}  // namespace

int run_init(const InitOptions& options) {
  check_model(options.model);
  if (options.from.empty() && !options.functions.empty())
    throw UsageError("--function needs --from or --project");
  const bool is_new = !options.from.empty() || !trim(options.describe).empty();
  if (!is_new && !options.model.name.empty())
    throw UsageError("--model needs something to write about: give --describe or --from");
  Init init(options);
  if (!is_new) return init.from_folder();
  refuse_used_folder(options.folder);
  if (options.from.empty()) return init.from_words();
  return options.from.ends_with(".py") ? init.from_python() : init.from_function();
}

}  // namespace hone
