#include <sys/prctl.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "cli/commands.h"
#include "cli/completion.h"
#include "executor/server.h"
#include "util/process.h"
#include "util/stages.h"
#include "util/text.h"

namespace hone {
namespace {

const auto kTimers = CLI::IsMember({"cupti", "events"});

// CLI11's own message for a range prints the largest double in full.
CLI::Validator at_least(double least) {
  const auto check = [least](const std::string& text) {
    const auto value = parse_number(text);
    return value && *value >= least
               ? ""
               : "needs a number of at least " + CLI::detail::to_string(least) + ", not " + text;
  };
  return {check, ""};
}

void add_json_flag(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print one JSON object a line");
}

void add_timings_flag(CLI::App& command) {
  command.add_flag_callback("--timings", start_recording_stages, "Show where hone's own time went");
}

CLI::Option* add_filter(CLI::App& command, std::string& filter) {
  return command.add_option("--filter", filter,
                            "Of a suite, only the tasks that match: 'spm*,layers/soft*'");
}

void add_judging_options(CLI::App& command, JudgingOptions& options) {
  command.add_option("--precision", options.precision, "Only this one of the task's precisions");
  command.add_option("--timer", options.timer, "How GPU work is timed")->check(kTimers);
  command.add_option("--seed", options.seed, "Repeat the secret shapes and inputs")
      ->check(at_least(0));
  add_json_flag(command, options.json);
  add_timings_flag(command);
}

void add_placement_options(CLI::App& command, Placement& placement) {
  for (CLI::Option* option :
       {command.add_option(
            "--on", placement.places,
            "local, ssh:HOST, slurm, slurm:HOST or command:LAUNCHER; may be repeated"),
        command
            .add_option("--workers,--gpus", placement.workers,
                        "In each place, with a GPU each [a host's visible GPUs; one job]")
            ->check(CLI::Range(size_t{1}, kMostWorkers)),
        command.add_option("--partition", placement.partition, "Slurm's partition"),
        command.add_option("--account", placement.account, "Slurm's account"),
        command.add_option("--time", placement.time, "Slurm's time limit for each job"),
        command.add_option("--gres", placement.gres, "What each job asks for [gpu:1 for CUDA]"),
        command.add_option("--srun-arg", placement.srun_arguments, "A word for srun, after a ="),
        command.add_option("--ssh-arg", placement.ssh_arguments, "A word for ssh, after a ="),
        command.add_option("--remote-hone", placement.program, "The path of hone there"),
        command
            .add_option("--worker-silence", placement.silence_seconds,
                        "Seconds without a word after which a worker is replaced [120]")
            ->check(at_least(kLeastSilenceSeconds))}) {
    option->allow_extra_args(false)->group("Where to judge");
  }
}

// Notes each option that is given under its place in the stored settings.
struct SettingAdder {
  CLI::App& command;
  std::vector<std::string>& given;

  template <typename T>
  CLI::Option* operator()(const char* flag, const char* pointer, T& value, const char* help) const {
    return command.add_option(flag, value, help)
        ->each([&list = given, pointer](const std::string&) { list.emplace_back(pointer); });
  }
};

void add_model_options(const SettingAdder& add, ModelSettings& model) {
  add("--model", "/model/name", model.name,
      "openai:NAME (any compatible server), anthropic:NAME, gemini:NAME, command:COMMAND or inbox");
  add("--base-url", "/model/base_url", model.base_url, "The server, with its /v1");
  add("--temperature", "/model/temperature", model.temperature, "Sent only if given")
      ->check(at_least(0));
  add("--top-p", "/model/top_p", model.top_p, "Sent only if given")->check(at_least(0));
  add("--pass-env", "/model/pass_env", model.pass_env, "A variable that a command: model may see")
      ->allow_extra_args(false);
  add("--max-tokens", "/model/max_tokens", model.max_tokens, "For one reply; sent only if given")
      ->check(at_least(1));
  add("--idle-seconds", "/model/idle_seconds", model.idle_seconds,
      "Retry a call after this much silence; a command's deadline [600]")
      ->check(at_least(1));
}

CLI::App* add_optimize(CLI::App& app, OptimizeOptions& options) {
  CLI::App* command = app.add_subcommand("optimize", "Search for a faster kernel");
  command->footer("Example: hone optimize science/matmul --out runs/matmul --model inbox");
  Choices& choices = options.choices;
  RunSettings& settings = choices.flags;
  const SettingAdder add{*command, choices.given};
  auto* resume =
      command->add_option("--resume", options.resume, "Go on with the run in this folder");
  for (CLI::Option* fixed_at_start :
       {command->add_option("task", options.task,
                            "A task or a suite: a folder, or a bundled one's name"),
        add_filter(*command, options.filter),
        command->add_option("--out", options.out, "A new folder for the run"),
        command->add_option("--from", options.from, "Start from this kernel, not the task's"),
        add("--strategy", "/strategy", settings.strategy, "How to search [mixed]")
            ->check(CLI::IsMember(kStrategyNames.all())),
        command->add_option("--prompts", choices.prompts, "A folder of replacements for prompts/"),
        command->add_option("--examples", choices.examples,
                            "Show the best kernel of the most alike other task in this folder"),
        command->add_option(
            "--card", options.card,
            "Write the first prompts without the device, from its `hone doctor --json`"),
        add("--precision", "/precision", settings.precision,
            "Only this one of the task's precisions"),
        add("--seed", "/seed", settings.seed, "Repeat the search's shapes, inputs and tuning")
            ->check(at_least(0))}) {
    fixed_at_start->excludes(resume);
  }
  command->add_option("--config", choices.config,
                      "Settings in TOML, or OpenEvolve's config.yaml; flags override it");
  add_model_options(add, settings.model);
  command
      ->add_option("--role", choices.roles,
                   "ROLE=MODEL, for the planner, coder, compiler or debugger")
      ->allow_extra_args(false);
  command->add_option("--mix", choices.mix, "WEIGHT=MODEL, drawn beside --model, which weighs 1")
      ->allow_extra_args(false);
  command
      ->add_option_function<std::string>(
          "--constraint",
          [&choices](const std::string& words) {
            choices.flags.constraints.push_back(words);
            choices.given.emplace_back("/constraints");
          },
          "A rule in words for every prompt; may be repeated")
      ->trigger_on_parse();
  add("--max-calls", "/max_calls", settings.max_calls, "Answered model calls [12]")
      ->check(at_least(0));
  add("--max-usd", "/max_usd", settings.max_usd, "Needs --price-in and --price-out")
      ->check(at_least(0));
  add("--max-minutes", "/max_minutes", settings.max_minutes, "Then confirm and stop")
      ->check(at_least(0));
  add("--price-in", "/price_in", settings.price_in, "Dollars for a million input tokens")
      ->check(at_least(0));
  add("--price-out", "/price_out", settings.price_out, "Dollars for a million output tokens")
      ->check(at_least(0));
  add("--width", "/width", settings.width, "Calls a round [3]")
      ->check(CLI::Range(int64_t{1}, kMostWidth));
  add("--plateau", "/plateau", settings.plateau,
      "Stop after this many calls without a gain; 0 never [15, or a quarter of --max-calls]")
      ->check(at_least(0));
  add("--near-floor", "/near_floor", settings.near_floor,
      "Stop within this factor of the memory floor; 0 never [1.03]")
      ->check(at_least(0));
  add("--islands", "/islands", settings.islands, "For evolve [1; 4 from 300 calls]")
      ->check(at_least(1));
  add("--tune-budget", "/tune_budget", settings.tune_budget,
      "Settings tried for a kernel [32; 128 with no model]")
      ->check(at_least(0));
  add("--timer", "/timer", settings.timer, "How GPU work is timed")->check(kTimers);
  add_json_flag(*command, options.json);
  add_timings_flag(*command);
  add_placement_options(*command, options.placement);
  return command;
}

CLI::App* add_check(CLI::App& app, CheckOptions& options) {
  CLI::App* command = app.add_subcommand("check", "Judge and time kernel files");
  command->footer("Example: hone check science/transpose mine.cu --confirm");
  command->add_option("task", options.task, "A task's folder, or a bundled one's name")->required();
  command->add_option("kernels", options.kernels, "The files to judge")->required();
  command->add_flag("--confirm", options.confirm, "Confirm each speedup in paired blocks");
  add_judging_options(*command, options.judging);
  add_placement_options(*command, options.placement);
  return command;
}

CLI::App* add_profile(CLI::App& app, ProfileOptions& options) {
  CLI::App* command = app.add_subcommand("profile", "Say what limits a kernel, and what to try");
  command->footer("Example: hone profile science/transpose mine.cu");
  command->add_option("task", options.task, "A task's folder, or a bundled one's name")->required();
  command->add_option("kernels", options.kernels, "The files to profile")->required();
  command->add_flag("--raw", options.raw, "Also give Nsight Compute's own output");
  add_judging_options(*command, options.judging);
  add_placement_options(*command, options.placement);
  return command;
}

CLI::App* add_bench(CLI::App& app, BenchOptions& options) {
  CLI::App* command = app.add_subcommand(
      "bench", "Time each best kernel beside its start, the vendor library and the floor");
  command->footer("Example: hone bench science");
  command->add_option("paths", options.paths, "Tasks or suites: folders, or bundled ones' names")
      ->required();
  add_filter(*command, options.filter);
  command->add_option("--out", options.out,
                      "A folder for JSON, CSV and Markdown; the same command again resumes");
  command->add_option("--jobs", options.jobs, "Tasks in hand at once [what cores and memory allow]")
      ->check(at_least(1));
  add_judging_options(*command, options.judging);
  return command;
}

CLI::App* add_answer(CLI::App& app, AnswerOptions& options, std::vector<std::string>& given) {
  CLI::App* command = app.add_subcommand("answer", "Have a model answer a run's inbox");
  command->footer("Example: hone answer runs/matmul --model openai:NAME");
  command->add_option("folder", options.folder, "The run's folder")->required();
  add_model_options({*command, given}, options.model);
  command->get_option("--model")->required();
  return command;
}

void add_project_options(CLI::App& command, InitOptions& options) {
  Project& project = options.project;
  auto* path = command.add_option("--project", options.project_path, "A whole program's folder");
  for (CLI::Option* option :
       {command.add_option("--build", project.build, "The command that builds it"),
        command.add_option("--run", project.runs,
                           "A command that runs it; of several, the last is kept for confirmation"),
        command.add_option("--check", project.check,
                           "A command that exits with 0 after a right run, whose output it reads"),
        command.add_option("--expect", project.expected, "A pattern that a right run prints"),
        command.add_option("--mask", project.masked, "A pattern of lines not to compare"),
        command.add_option("--region", options.regions, "FILE:FIRST-LAST, lines that may change"),
        command.add_option("--also", options.also, "Another path that the commands need")}) {
    option->needs(path)->allow_extra_args(false)->group("A whole program");
  }
}

void add_function_options(CLI::App& command, CLI::Option* from, InitOptions& options) {
  Hints& hints = options.hints;
  for (CLI::Option* option :
       {command.add_option("-I", options.include_folders, "A folder of headers or Fortran modules"),
        command.add_option("-D", options.definitions, "NAME or NAME=VALUE, a macro"),
        command.add_option("--with", options.other_files, "Another source file that it needs"),
        command.add_option("--size", hints.sizes, "NAME=VALUE, a scalar of the timed case"),
        command.add_option("--shape", hints.shapes, "NAME=ROWS,COLS, in the code's own order"),
        command.add_option("--role", hints.roles, "NAME=in, out or inout"),
        command.add_option("--range", hints.ranges, "NAME=LOWEST,HIGHEST, of an array's values"),
        command.add_option("--domain", hints.domains, "NAME=LOWEST,HIGHEST, of a scalar"),
        command.add_option("--require", hints.requirements, "A condition on the sizes"),
        command.add_option("--data", hints.data, "NAME=FILE.npy, an input of the timed case"),
        command.add_option("--leave", options.left_alone, "A global that is not to be an argument"),
        command.add_option("--flops", hints.flops, "The work, as an expression in the sizes"),
        command.add_option("--tolerance", hints.tolerance, "A relative RMS error [calibrated]"),
        command.add_flag("--own-precision", hints.own_precision,
                         "Build the reference only as it is written")}) {
    option->needs(from)->allow_extra_args(false)->group("One function");
  }
}

CLI::App* add_init(CLI::App& app, InitOptions& options, std::vector<std::string>& given) {
  CLI::App* command =
      app.add_subcommand("init", "Make a task from a program, a function or a description");
  command->footer(R"(Example: hone init my_task --project app --build make --run "./app in.dat")");
  command->add_option("folder", options.folder, "A new folder for the task")->required();
  command->add_option("--target", options.target, "Where the kernels are to run")
      ->check(CLI::IsMember(kTargetNames.all()));
  auto* from =
      command->add_option("--from", options.from, "A CUDA, C, C++, Fortran or PyTorch file");
  command->add_option("--function,--kernel", options.functions, "The function or kernel to improve")
      ->allow_extra_args(false);
  auto* describe = command->add_option("--describe", options.describe,
                                       "What to compute, in words; needs --model");
  describe->excludes(from);
  command->add_flag("--approve", options.approve, "Accept a model-written task that you have read")
      ->excludes(from, describe);
  command->add_flag("--on-cpu", options.on_cpu, "Try the task without the GPU");
  add_model_options({*command, given}, options.model);
  command->add_option("--max-calls", options.max_calls, "Model calls, with the repairs [4]")
      ->check(at_least(1));
  add_function_options(*command, from, options);
  add_project_options(*command, options);
  return command;
}

CLI::App* add_export(CLI::App& app, ExportOptions& options) {
  CLI::App* command = app.add_subcommand("export", "Take a run's best kernel home");
  command->footer("Example: hone export runs/matmul --as cuda --name fast_matmul");
  command->add_option("source", options.folder, "A finished run, or a task with a best kernel")
      ->required();
  command->add_option("--as", options.format, "The form")
      ->required()
      ->check(CLI::IsMember({"patch", "cuda", "torch", "gpumode"}));
  command->add_option("--out", options.out,
                      "Where to write it [in its export/; ./export for a bundled task]");
  command->add_option("--name", options.name, "The function's name [the task's]");
  command->add_option("--kernel", options.kernel, "A file to export in place of the best kernel");
  return command;
}

CLI::App* add_report(CLI::App& app, ReportOptions& options) {
  CLI::App* command = app.add_subcommand("report", "Write a run's or a bench's page, as HTML");
  command->footer("Example: hone report runs/matmul");
  command->add_option("folder", options.folder, "The --out of a run or a bench")->required();
  command->add_option("--out", options.out, "Where to write it [report.html in the folder]");
  return command;
}

CLI::App* add_completion(CLI::App& app, std::string& shell) {
  CLI::App* command = app.add_subcommand("completion", "Print a shell's completion script");
  command->footer("Example: source <(hone completion bash)");
  command->add_option("shell", shell, "Its name")
      ->required()
      ->check(CLI::IsMember({"bash", "zsh", "fish"}));
  return command;
}

int dispatch(int argument_count, char** arguments) {
  CLI::App app("Makes CUDA and CPU kernels faster, with evidence that they are right and faster.",
               "hone");
  app.set_version_flag("--version", "hone " HONE_VERSION);
  app.require_subcommand(0, 1);
  OptimizeOptions optimize;
  CheckOptions check;
  ProfileOptions profile;
  BenchOptions bench;
  AnswerOptions answer;
  InitOptions init;
  ExportOptions exported;
  std::vector<std::string> model_flags;
  bool doctor_json = false;
  const CLI::App* init_command = add_init(app, init, model_flags);
  const CLI::App* optimize_command = add_optimize(app, optimize);
  const CLI::App* check_command = add_check(app, check);
  const CLI::App* profile_command = add_profile(app, profile);
  const CLI::App* bench_command = add_bench(app, bench);
  const CLI::App* answer_command = add_answer(app, answer, model_flags);
  const CLI::App* export_command = add_export(app, exported);
  CLI::App* doctor_command = app.add_subcommand(
      "doctor", "Show the toolchain, the GPU, its measured ceilings and what is missing");
  doctor_command->footer("Example: hone doctor --json > card.json");
  add_json_flag(*doctor_command, doctor_json);
  std::string mcp_config;
  CLI::App* mcp_command = app.add_subcommand(
      "mcp", "Serve hone's commands to a coding agent, over standard input and output");
  mcp_command->footer("Example: hone mcp --config hone.toml");
  mcp_command->add_option("--config", mcp_config, "Settings for the searches that it starts");
  ReportOptions report;
  const CLI::App* report_command = add_report(app, report);
  std::string shell;
  const CLI::App* completion_command = add_completion(app, shell);
  CLI::App* executor_command = app.add_subcommand(
      "executor", "Judge for another hone, which starts this itself when it is given --on");
  executor_command->footer("Example: hone check science/transpose mine.cu --on ssh:HOST");
  try {
    app.parse(argument_count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadUsage;
  }
  if (init_command->parsed())
    return init.project_path.empty() ? run_init(init) : run_init_project(init);
  if (export_command->parsed()) return run_export(exported);
  if (optimize_command->parsed()) return run_optimize(optimize);
  if (check_command->parsed()) return run_check(check);
  if (profile_command->parsed()) return run_profile(profile);
  if (bench_command->parsed()) return run_bench(bench);
  if (answer_command->parsed()) return run_answer(answer);
  if (mcp_command->parsed()) return run_mcp(HONE_VERSION, mcp_config);
  if (doctor_command->parsed()) return run_doctor(doctor_json);
  if (executor_command->parsed()) return run_executor();
  if (report_command->parsed()) return run_report(report);
  if (completion_command->parsed()) return run_completion(app, shell);
  std::cerr << app.help();
  return kBadUsage;
}

}  // namespace
}  // namespace hone

int main(int argument_count, char** arguments) {
  // This process holds the API key, and its children run generated code as the same user.
  prctl(PR_SET_DUMPABLE, 0);

  hone::kill_children_on_signals();
  // A file that outgrows its limit is an error to report, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = hone::dispatch(argument_count, arguments);
    std::cerr << hone::describe_stages();
    return status;
  } catch (const std::exception& error) {
    std::cerr << "hone: " << hone::printable(error.what()) << '\n';
    return hone::status_for(error);
  }
}
