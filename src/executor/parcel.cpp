#include "executor/parcel.h"

#include <fmt/format.h>

#include <fstream>

#include "project/run_files.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kPieceBytes = size_t{256} << 10;

void send_file(const fs::path& file, const std::string& name,
               const std::function<void(const FilePiece&)>& send) {
  FilePiece piece{name, "",
                  (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none,
                  std::chrono::nanoseconds(fs::last_write_time(file).time_since_epoch()).count()};
  std::ifstream stream(file, std::ios::binary);
  while (!stream.eof()) {
    piece.bytes.resize(kPieceBytes);
    stream.read(piece.bytes.data(), kPieceBytes);
    if (stream.fail() && !stream.eof()) throw MachineError("cannot read " + file.string());
    piece.bytes.resize(stream.gcount());
    send(piece);
  }
}

}  // namespace

Parcel::Parcel(const Task& task) {
  const auto has_files = [](const Case& at) { return !at.files.empty(); };
  if (!task.project && std::none_of(task.timed.begin(), task.timed.end(), has_files)) return;
  folder_ = std::make_unique<TemporaryFolder>();
  keep_files_in_run(task, folder_->path());
}

void Parcel::for_each_piece(const std::function<void(const FilePiece&)>& send) const {
  if (!folder_) return;
  for (const auto& entry : fs::recursive_directory_iterator(folder_->path())) {
    const std::string name = entry.path().lexically_relative(folder_->path());
    if (entry.is_directory()) {
      send({name + "/"});
    } else {
      send_file(entry, name, send);
    }
  }
}

void store_piece(const FilePiece& piece, const fs::path& folder) {
  if (fs::path(piece.path).is_absolute() || is_one_of("..", fs::path(piece.path)))
    throw UsageError(piece.path + " lies outside the task");
  const fs::path path = folder / piece.path;
  fs::create_directories(path.parent_path());
  if (piece.path.ends_with('/')) return;
  std::ofstream stream(path, std::ios::binary | std::ios::app);
  stream << piece.bytes;
  stream.close();
  if (!stream)
    throw MachineError(fmt::format("cannot write {}: {}", path.string(), system_reason()));
  if (piece.executable) fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  fs::last_write_time(path, fs::file_time_type(std::chrono::nanoseconds(piece.written_ns)));
}

Task task_of(const Assignment& assignment, const fs::path& folder) {
  Task task = task_from_files(assignment.files);
  task.precisions = assignment.precisions;
  use_files_of_run(task, folder);
  return task;
}

}  // namespace hone
