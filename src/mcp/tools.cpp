#include "mcp/tools.h"

#include <fmt/format.h>

#include "util/names.h"
#include "util/text.h"

namespace hone {
namespace {

// Clients give up on a request after a minute.
constexpr double kLongestWaitSeconds = 50;

enum class Type { string, strings, integer, number, boolean };
constexpr EnumNames<Type, 5> kTypeNames{{"string", "array", "integer", "number", "boolean"}};

struct Parameter {
  const char* name;
  Type type;
  const char* flag;  // "" for a positional; null for one that the command does not get
  const char* help;
  bool required = false;
};

struct Tool {
  const char* name;
  const char* command;  // null for one that starts none
  const char* help;
  double usual_wait;
  std::vector<Parameter> parameters;
};

const std::vector<Tool>& tools() {
  constexpr Parameter kTask{"task", Type::string, "",
                            "The task's folder, with task.toml and reference.cpp", true};
  constexpr Parameter kKernels{"kernels", Type::strings, "", "Paths of kernel files", true};
  constexpr Parameter kPrecision{"precision", Type::string, "--precision",
                                 "Only this one of the task's precisions"};
  constexpr Parameter kFrom{"kernel", Type::string, "--from",
                            "Start from this file, not the task's kernel"};
  constexpr Parameter kWait{"wait_seconds", Type::number, nullptr,
                            "How long to wait for the end before reporting, up to 50"};
  constexpr Parameter kJob{"job", Type::integer, nullptr, "As an earlier report gave it", true};
  static const std::vector<Tool> all = {
      {"check",
       "check",
       "Judge kernel files against the task's reference at secret shapes, and time them beside the "
       "start, the vendor library and the floor. If the state is `running`, ask `status`.",
       kLongestWaitSeconds,
       {kTask,
        kKernels,
        {"confirm", Type::boolean, "--confirm",
         "Add the sanitizers and paired timing; only this can make `faster` true"},
        kPrecision,
        kWait}},
      {"profile",
       "profile",
       "Say what limits each kernel, how far it is from the floor, and what to try. If the state "
       "is "
       "`running`, ask `status`.",
       kLongestWaitSeconds,
       {kTask, kKernels, kPrecision, kWait}},
      {"tune",
       "optimize",
       "Try the values of a kernel's `// tune:` knobs with no model, confirm the best, and write "
       "it "
       "to `out` as best.cu. If the state is `running`, ask `status`.",
       kLongestWaitSeconds,
       {kTask,
        {"out", Type::string, "--out", "A new folder for the run", true},
        kFrom,
        {"tune_budget", Type::integer, "--tune-budget", "Settings to try; 128 by default"},
        kPrecision,
        kWait}},
      {"start_search",
       "optimize",
       "Start a search in which language models write kernels: give `task` and `out`, or `resume`. "
       "It may cost the user money. With the model `inbox` the state becomes `waiting`: write each "
       "reply file, and call this again with `resume`.",
       2,
       {{"task", Type::string, "", kTask.help},
        {"out", Type::string, "--out", "A new folder for the run"},
        {"resume", Type::string, "--resume", "The folder of a run to go on with"},
        {"model", Type::string, "--model",
         "inbox, openai:NAME, anthropic:NAME or gemini:NAME; by default that of the server's "
         "--config"},
        {"strategy", Type::string, "--strategy", "mixed, refine, agents, evolve or sample"},
        {"max_calls", Type::integer, "--max-calls", "Model calls; 12 by default"},
        {"max_minutes", Type::number, "--max-minutes", "Then confirm and stop"},
        {"constraints", Type::strings, "--constraint", "Rules in words for every prompt"},
        kFrom,
        kPrecision,
        kWait}},
      {"status",
       nullptr,
       "Report a job's state and progress, and its results so far.",
       0,
       {kJob, kWait}},
      {"cancel",
       nullptr,
       "End a job. A search keeps all that it has, and can be resumed.",
       0,
       {kJob}}};
  return all;
}

const Tool* find_tool(const std::string& name) {
  const auto found = std::find_if(tools().begin(), tools().end(),
                                  [&](const Tool& tool) { return tool.name == name; });
  return found == tools().end() ? nullptr : &*found;
}

bool fits(const OrderedJson& value, Type type) {
  const auto is_text = [](const OrderedJson& one) {
    return one.is_string() && !one.get<std::string>().empty() &&
           one.get<std::string>().find('\0') == std::string::npos;
  };
  switch (type) {
    case Type::string:
      return is_text(value);
    case Type::strings:
      return value.is_array() && std::all_of(value.begin(), value.end(), is_text);
    case Type::integer:
      return value.is_number_integer();
    case Type::number:
      return value.is_number();
    default:
      return value.is_boolean();
  }
}

// Without the nulls that some clients send for what they leave out.
OrderedJson checked(const Tool& tool, const OrderedJson& arguments) {
  std::vector<std::string> names;
  OrderedJson given = OrderedJson::object();
  for (const Parameter& parameter : tool.parameters) {
    names.emplace_back(parameter.name);
    const OrderedJson value = arguments.value(parameter.name, OrderedJson());
    if (value.is_null() && !parameter.required) continue;
    if (!fits(value, parameter.type)) {
      throw UsageError(fmt::format("`{}` needs `{}` as {}: {}", tool.name, parameter.name,
                                   parameter.type == Type::strings
                                       ? "an array of strings"
                                       : "a JSON " + std::string(kTypeNames[parameter.type]),
                                   parameter.help));
    }
    given[parameter.name] = value;
  }
  for (const auto& [name, value] : arguments.items()) {
    if (!is_one_of(name, names))
      throw UsageError(fmt::format("unknown argument `{}`; {}", name, suggest(name, names)));
  }
  return given;
}

// No value can be taken for a flag: an option's is joined to it, and a path never starts with a
// dash.
std::vector<std::string> words_for(const Tool& tool, const OrderedJson& arguments) {
  std::vector<std::string> words = {tool.command};
  for (const Parameter& parameter : tool.parameters) {
    if (parameter.flag == nullptr || !arguments.contains(parameter.name)) continue;
    const OrderedJson& given = arguments[parameter.name];
    for (const OrderedJson& value : given.is_array() ? given : OrderedJson::array({given})) {
      const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
      if (*parameter.flag == '\0') {
        words.push_back(text.starts_with('-') ? "./" + text : text);
      } else if (value != false) {
        words.push_back(value == true ? parameter.flag
                                      : fmt::format("{}={}", parameter.flag, text));
      }
    }
  }
  words.emplace_back("--json");
  return words;
}

}  // namespace

OrderedJson Tools::descriptions() {
  OrderedJson list = OrderedJson::array();
  for (const Tool& tool : tools()) {
    OrderedJson schema = {
        {"type", "object"}, {"required", OrderedJson::array()}, {"additionalProperties", false}};
    for (const Parameter& parameter : tool.parameters) {
      OrderedJson& property = schema["properties"][parameter.name];
      property = {{"type", kTypeNames[parameter.type]}, {"description", parameter.help}};
      if (parameter.type == Type::strings) property["items"] = {{"type", "string"}};
      if (parameter.required) schema["required"].push_back(parameter.name);
    }
    list.push_back({{"name", tool.name}, {"description", tool.help}, {"inputSchema", schema}});
  }
  return list;
}

bool Tools::exists(const std::string& name) { return find_tool(name) != nullptr; }

int64_t Tools::start(const std::string& name, const OrderedJson& arguments) {
  std::vector<std::string> words = words_for(*find_tool(name), arguments);
  const bool searching = name == "start_search";
  const bool fresh_search = searching && !arguments.contains("resume");
  if (arguments.value("model", "").starts_with("command:")) {
    throw UsageError(
        "a tool may not name a command to run; the user can, in the file of `hone mcp --config`");
  }
  if (fresh_search && config_.empty() && !arguments.contains("model")) {
    throw UsageError("name a `model`: this server has no --config. `inbox` needs no key");
  }
  if (fresh_search && !config_.empty()) words.push_back("--config=" + config_);
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::make_shared<Job>(words, searching ? Job::Keys::passed : Job::Keys::withheld,
                                        arguments.value("resume", arguments.value("out", ""))));
  return std::ssize(jobs_);
}

std::shared_ptr<Job> Tools::job(int64_t number) {
  const std::lock_guard lock(mutex_);
  if (number < 1 || number > std::ssize(jobs_)) {
    throw UsageError(fmt::format(
        "there is no job {}; jobs end with their server, and a search goes on by `resume`",
        number));
  }
  return jobs_[number - 1];
}

OrderedJson Tools::call(const std::string& name, const OrderedJson& arguments,
                        const std::atomic<bool>& abandoned) {
  const Tool& tool = *find_tool(name);
  const OrderedJson given = checked(tool, arguments);
  const int64_t number = tool.command != nullptr ? start(name, given) : given["job"].get<int64_t>();
  const auto found = job(number);
  found->wait(Deadline(std::min(given.value("wait_seconds", tool.usual_wait), kLongestWaitSeconds)),
              abandoned);
  // Nobody will learn the number of a job whose request was abandoned.
  if (name == "cancel" || (abandoned && tool.command != nullptr)) found->cancel();
  OrderedJson report = {{"job", number}};
  report.update(found->report());
  return report;
}

}  // namespace hone
