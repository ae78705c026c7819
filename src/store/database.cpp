#include "store/database.h"

#include <fcntl.h>
#include <sqlite3.h>

#include <cerrno>

#include "util/unique_fd.h"

namespace hone {
namespace {

constexpr int kBusyMilliseconds = 30000;

int bind_value(sqlite3_stmt* statement, int index, const Value& value) {
  if (const auto integer = value.as<int64_t>())
    return sqlite3_bind_int64(statement, index, *integer);
  if (const auto number = value.as<double>()) return sqlite3_bind_double(statement, index, *number);
  if (const auto text = value.as<std::string>()) {
    return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_TRANSIENT,
                               SQLITE_UTF8);
  }
  return sqlite3_bind_null(statement, index);
}

Value column_value(sqlite3_stmt* statement, int index) {
  switch (sqlite3_column_type(statement, index)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return static_cast<int64_t>(sqlite3_column_int64(statement, index));
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, index);
    default: {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, index));
      return std::string_view(text, sqlite3_column_bytes(statement, index));
    }
  }
}

// Lustre without `flock`, and NFS without its lock daemon, refuse every lock. This asks about the
// folder's own lock file, since closing a descriptor of the database would drop the locks that this
// process has.
bool has_locks(const fs::path& folder) {
  const UniqueFd file(open((folder / ".lock").c_str(), O_RDONLY | O_CLOEXEC));
  struct flock probe {};
  probe.l_type = F_RDLCK;
  return !file.valid() || fcntl(file.get(), F_GETLK, &probe) == 0 ||
         (errno != ENOLCK && errno != ENOSYS && errno != EOPNOTSUPP);
}

}  // namespace

// The default rollback journal leaves one file to move, and needs no shared memory, which a
// network file system cannot give.
Database::Database(const fs::path& path, std::function<void()> guard)
    : path_(path), guard_(std::move(guard)), connection_(nullptr, sqlite3_close) {
  sqlite3* connection = nullptr;
  const fs::path file = fs::absolute(path);
  const int code =
      sqlite3_open_v2(file.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                      has_locks(file.parent_path()) ? nullptr : "unix-dotfile");
  connection_.reset(connection);
  check(code);
  sqlite3_busy_timeout(connection, kBusyMilliseconds);
}

void Database::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_DONE) return;
  const std::string message = path_ + ": " + sqlite3_errmsg(connection_.get());
  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) throw UsageError(message);
  throw MachineError(message);
}

std::vector<Record> Database::query(std::string_view statement, const std::vector<Value>& values) {
  const std::lock_guard lock(mutex_);
  guard_();
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), statement.data(), static_cast<int>(statement.size()),
                           &prepared, nullptr));
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owned(prepared,
                                                                         &sqlite3_finalize);
  int index = 0;
  for (const Value& value : values) check(bind_value(prepared, ++index, value));
  std::vector<Record> records;
  int code = sqlite3_step(prepared);
  for (; code == SQLITE_ROW; code = sqlite3_step(prepared)) {
    Record& record = records.emplace_back();
    for (int i = 0; i < sqlite3_column_count(prepared); ++i)
      record.push_back(column_value(prepared, i));
  }
  check(code);
  return records;
}

void Database::run_script(const std::string& statements) {
  const std::lock_guard lock(mutex_);
  guard_();
  check(sqlite3_exec(connection_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

// Fails harmlessly where SQLite has rolled back by itself, as on a full disk.
void Database::roll_back() {
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace hone
