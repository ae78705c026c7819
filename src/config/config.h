#pragma once

// A search's settings from a file: hone's own TOML, or OpenEvolve's config.yaml.

#include "search/settings.h"
#include "util/files.h"

namespace hone {

// What a file gives beside plain settings.
struct ConfigExtras {
  std::vector<ModelSettings> models = {};
  fs::path prompts = {};
  fs::path examples = {};
  std::vector<std::string> warnings = {};
};

// Each overwrites the settings that the file names. An error names the line.
ConfigExtras read_toml_config(const fs::path& path, RunSettings& settings);
ConfigExtras read_openevolve_config(const fs::path& path, RunSettings& settings);

}  // namespace hone
