#pragma once

#include <functional>
#include <list>

#include "task/outline.h"
#include "task/project.h"

namespace hone {

// A project's source files, with what each declares.
class Sources {
 public:
  struct File {
    std::string name;  // from the root
    std::string text;
    std::vector<Declaration> declarations;
  };
  struct Entry {
    const File* file;
    const Declaration* declaration;

    Region region() const { return {file->name, declaration->first_line, declaration->last_line}; }
  };

  explicit Sources(const Project& project);

  // Forgets other programs' files, where the build's output shows which ones it compiles.
  void keep_built(std::string_view build_log);

  const std::list<File>& files() const { return files_; }
  std::vector<Entry> where(const std::function<bool(const Declaration&)>& matches) const;
  // As `user` would see them: its own, if it has any.
  std::vector<Entry> named(const std::string& name, const File& user) const;

 private:
  std::list<File> files_;  // declarations point into them, so they must not move
};

}  // namespace hone
