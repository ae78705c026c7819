#pragma once

// A task's data files and its project, on their way to an executor, which needs no shared folder.

#include "executor/messages.h"

namespace hone {

// A copy in the layout of a run's folder, so a worker that joins late gets what the first one got.
class Parcel {
 public:
  explicit Parcel(const Task& task);

  // In pieces, so that no large file is held whole.
  void for_each_piece(const std::function<void(const FilePiece&)>& send) const;

 private:
  // Null for a task that is all text, so that Ctrl-C leaves no folder.
  std::unique_ptr<TemporaryFolder> folder_;
};

// Appends it to its file under `folder`.
void store_piece(const FilePiece& piece, const fs::path& folder);

// The task as the coordinator has it, with the files that were stored under `folder`.
Task task_of(const Assignment& assignment, const fs::path& folder);

}  // namespace hone
