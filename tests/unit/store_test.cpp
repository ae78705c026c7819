#include "search/settings.h"
#include "store/run_store.h"
#include "support/support.h"

namespace hone::test {
namespace {

TEST(RunStore, KeepsAnyTextAndTimesByDevice) {
  const TemporaryFolder folder;
  const std::string awkward("'); DROP TABLE calls; --\0\xFF", 26);
  {
    RunStore store(folder.path(), {{"task.toml", awkward}}, "{}",
                   Candidate{.origin = Origin::start});
    store.add_calls({{0, 1, Purpose::improve, 1, awkward}});
    store.add_reply({1}, {awkward, Ending::complete, "m", 7},
                    {Candidate{0, Origin::model, 1, 1, "idea", awkward}});
    store.set_verdict(2, "card", {Status::pass, "", {{12.5, 1e-7}}});
  }
  RunStore store(folder.path());
  EXPECT_EQ(store.task_files().at("task.toml"), awkward);
  const ModelCall call = store.history().call(1);
  EXPECT_EQ(call.prompt, awkward);
  EXPECT_EQ(call.reply->text, awkward);
  EXPECT_EQ(call.reply->input_tokens, 7);
  EXPECT_EQ(call.reply->output_tokens, std::nullopt);
  const Candidate child = store.history("card").candidate(2);
  EXPECT_EQ(child.source, awkward);
  EXPECT_EQ(child.parent, 1);
  EXPECT_EQ(child.verdict->measurements.at(0).us, 12.5);
  EXPECT_FALSE(store.history("another card").candidate(2).verdict);
}

TEST(RunStore, RefusesWhatItCannotSafelyOpen) {
  const TemporaryFolder folder;
  const auto open = [&] { const RunStore store(folder.path()); };
  EXPECT_THAT(error_of(open), HasSubstr("holds no run.db"));
  {
    const RunStore first(folder.path(), {}, "{}", std::nullopt);
    EXPECT_THAT(error_of(open), HasSubstr("another hone"));
  }
  Database(folder.path() / "run.db").run_script("PRAGMA user_version = 99");
  EXPECT_THAT(error_of(open), HasSubstr("schema version 99"));
  write_file(folder.path() / "run.db", std::string(1000, 'x'));
  EXPECT_THAT(error_of(open), HasSubstr("not a database"));
}

TEST(RunSettings, AMissingSettingKeepsItsDefault) {
  const RunSettings settings =
      settings_from_text(R"({"model": {"name": "inbox"}, "max_calls": 6})");
  EXPECT_EQ(settings.max_calls, 6);
  EXPECT_EQ(settings.model.idle_seconds, ModelSettings().idle_seconds);
}

}  // namespace
}  // namespace hone::test
