#include "config/config.h"

#include "config/choices.h"
#include "search/example.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {
namespace {

class Config : public testing::Test {
 protected:
  fs::path file(const std::string& name, const std::string& text) {
    write_file(folder_.path() / name, text);
    return folder_.path() / name;
  }

  RunSettings settled(const std::string& name, const std::string& text, Choices choices = {}) {
    choices.config = file(name, text);
    return settle({}, choices, nullptr, progress_);
  }

  std::string refusal(const std::string& name, const std::string& text,
                      const Choices& choices = {}) {
    return error_of([&] { settled(name, text, choices); });
  }

 private:
  TemporaryFolder folder_;
  Progress progress_;
};

constexpr const char* kModels = R"(strategy = "agents"
max_calls = 40
constraints = ["No atomics."]
[[models]]
name = "anthropic:big"
roles = ["planner"]
[[models]]
name = "openai:small"
base_url = "http://127.0.0.1:1/v1"
key_variable = "LOCAL_KEY"
)";

TEST_F(Config, FlagsOverrideTheFile) {
  Choices choices;
  choices.flags.max_calls = 6;
  choices.given = {"/max_calls"};
  choices.roles = {"debugger=openai:other"};
  const RunSettings settings = settled("hone.toml", kModels, choices);
  EXPECT_EQ(settings.max_calls, 6);
  EXPECT_EQ(settings.strategy, "agents");
  EXPECT_THAT(settings.constraints, testing::ElementsAre("No atomics."));
  EXPECT_EQ(settings.model.name, "openai:small");
  EXPECT_EQ(settings.other_models.at(0).name, "anthropic:big");
  EXPECT_EQ(settings.other_models.at(1).base_url, settings.model.base_url);
}

TEST_F(Config, AnotherProviderInheritsNoServerAndNoKey) {
  for (const char* name : {"gemini:other", "inbox"}) {
    Choices choices;
    choices.flags.model.name = name;
    choices.given = {"/model/name"};
    const ModelSettings model = settled("hone.toml", kModels, choices).model;
    EXPECT_EQ(model.base_url + model.key_variable, "") << name;
  }
}

TEST_F(Config, MistakesAreNamed) {
  EXPECT_THAT(refusal("a.toml", "\nmax_cals = 3"),
              testing::AllOf(HasSubstr("a.toml:2"), HasSubstr("did you mean `max_calls`?")));
  EXPECT_THAT(refusal("a.toml", "width = 0"), HasSubstr("at least 1"));
  EXPECT_THAT(refusal("a.toml", "model = \"gpt\""), HasSubstr("openai:NAME"));
  EXPECT_THAT(refusal("a.toml", replace_all(kModels, "planner", "planer")), HasSubstr("`planner`"));
  EXPECT_THAT(
      refusal("a.toml", "max_usd = 1\n" + std::string(kModels) + "price_in = 0\nprice_out = 0"),
      HasSubstr("prices of anthropic:big"));
  EXPECT_THAT(refusal("a.yaml", "llm: [1"), HasSubstr("not valid YAML"));
  EXPECT_THAT(refusal("a.yaml", "\nmax_iterations: many"),
              HasSubstr("a.yaml:2: `max_iterations` must be a whole number"));
  EXPECT_THAT(refusal("a.yaml", std::string(100000, '[')), HasSubstr("not valid YAML"));
}

TEST_F(Config, ReadsOpenEvolvesAndListsWhatItIgnores) {
  RunSettings settings;
  const ConfigExtras extras = read_openevolve_config(file("config.yaml", R"(
max_iterations: 50
checkpoint_interval: 10
random_seed: null
diff_based_evolution: false
llm:
  primary_model: small
  primary_model_weight: 0.8
  secondary_model: big
  api_base: http://127.0.0.1:1/v1
  api_key: ${MY_KEY}
  temperature: 0.7
  top_p: null
  max_tokens: 4096
  retries: 3
prompt: {system_message: "You know CUDA."}
database: {population_size: 60, num_islands: 3, migration_interval: 5, archive_size: 25}
evaluator: {timeout: 60}
)"),
                                                     settings);
  EXPECT_EQ(settings.strategy, "evolve");
  EXPECT_EQ(settings.max_calls, 50);
  EXPECT_FALSE(settings.edits);
  EXPECT_EQ(settings.preface, "You know CUDA.");
  EXPECT_EQ(settings.islands, 3);
  ASSERT_EQ(extras.models.size(), 2);
  EXPECT_EQ(extras.models[0].weight, 0.8);
  const ModelSettings& second = extras.models[1];
  EXPECT_EQ(second.name + " " + second.key_variable, "openai:big MY_KEY");
  EXPECT_EQ(second.temperature, 0.7);
  EXPECT_EQ(second.top_p, std::nullopt);
  EXPECT_THAT(
      extras.warnings,
      testing::ElementsAre(
          HasSubstr("low for kernels"),
          testing::EndsWith(
              "checkpoint_interval, llm.retries, database.archive_size, evaluator.timeout")));
}

TEST_F(Config, AKeyInOpenEvolvesFileIsNotKept) {
  const RunSettings settings = settled(
      "config.yml",
      "llm:\n  api_key: planted-key\n  models: [{name: a, weight: 2}, {name: b, temperature: 1}]");
  EXPECT_EQ(settings.other_models.at(0).temperature, 1);
  EXPECT_THAT(to_text(settings), Not(HasSubstr("planted-key")));
}

TEST(Example, IsAnotherTasksBestAndNeverItsOwn) {
  Task task = load_task("tasks/science/matmul");
  const std::string own = *task.kernel_file("best");
  task.name = "renamed";
  task.files.erase("best.cu");
  EXPECT_FALSE(find_example(task, "tasks/science/matmul"));
  EXPECT_FALSE(contains(own, find_example(task, "tasks").value().source));
  task.description = "The acceleration of bodies, with softening.";
  EXPECT_THAT(find_example(task, "tasks").value().description, HasSubstr("gravitational"));
}

}  // namespace
}  // namespace hone::test
